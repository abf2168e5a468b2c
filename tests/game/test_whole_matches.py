"""Seeded random matches over every game and many option mixes, with the laws that must hold throughout."""

import pickle
import random
from dataclasses import fields, replace

import pytest

import teendo
from teendo import Action, GameState, Hand, Phase, Rules

CHOICES = {
    "keep_in_suit": (0, 1, 2),
    "top_seven": ("H", "S"),
    "target": (None, 8, 20),
    "rounds": (None, 1),
    "exchange_order": ("last_quota", "overtricks", "this_quota"),
    "winning_tricks": (12, 16, None),
}
MATCHES = [(game, seed) for game in teendo.GAMES for seed in range(16 if game == "3-2-5" else 6)]


def mixed_rules(game, seed):
    rng, usual = random.Random(seed), Rules(game)
    cuts = [0, *sorted(rng.randint(0, usual.tricks) for _ in range(usual.seats - 1)), usual.tricks]
    choices = CHOICES | {"quotas": (usual.quotas, [cuts[at + 1] - cuts[at] for at in range(usual.seats)])}
    return Rules(game, **{name: rng.choice(choices.get(name, (True, False))) for name in usual.option_names})


def playout(game, seed, hands=4):
    rng, state = random.Random(seed), GameState.start(mixed_rules(game, seed), seed=seed)
    while state.phase != Phase.OVER and state.standing.number <= hands:
        yield state
        assert state.legal
        state = state.apply(rng.choice(state.legal))
    yield state


def cards_by_place(state):
    """Every group of cards on the table."""
    table, position = state._table, state.position
    taken = any(event.verb == "take" for event in table.events)
    discards = [event.cards for event in table.events if event.verb == "discard"]
    out_of_play = [*discards, () if taken else state.deal.kitty]
    if position:
        under = [pile.under for own in position.piles for pile in own]
        return [*position.hands, under, position.played, *out_of_play]
    return [*table.hands, *(pile for own in state.deal.piles for pile in own), *out_of_play]


@pytest.mark.parametrize(("game", "seed"), MATCHES)
def test_laws_hold_throughout(game, seed):
    for state in playout(game, seed):
        if state.deal is None:
            continue
        assert sorted(card for group in cards_by_place(state) for card in group) == sorted(state.rules.pack)
        views = [state.view(seat) for seat in range(state.rules.seats)]
        assert {view.hand_sizes for view in views} == {tuple(len(view.hand) for view in views)}
        assert all(bool(view.legal) == (view.seat == state.to_act) for view in views if state.phase != Phase.DISCARD)
        if state.position:
            assert Hand(action.card for action in views[state.to_act].legal) == state.position.legal
            assert views[0].won == state.position.won
            for seat, voids in enumerate(views[0].voids):
                assert not any(views[0].ranking.suit_of(card) in voids for card in views[seat].hand)
        if state.rules.exchange and state.phase == Phase.TRUMP and state.rules.call_cards == 16:
            for view, dealt in zip(views, state.deal.hands, strict=True):
                assert [card.suit for card in view.hand] == [card.suit for card in dealt]
    rules, standing = state.rules, state.standing
    assert sum(standing.up) == 0
    assert all(sum(hand.up) == 0 and sum(hand.tricks) == rules.tricks for hand in standing.hands)
    if not rules.point_a_trick:
        assert sum(standing.score) == rules.starting_points * rules.seats


@pytest.mark.parametrize(("game", "seed"), MATCHES)
def test_a_record_reads_back_to_the_same_state(game, seed):
    states = list(playout(game, seed, hands=3))
    early = [state for state in states if state.phase != Phase.PLAY]
    rng = random.Random(seed)
    for state in [*rng.sample(states, 2), *rng.sample(early, 2), states[-1]]:
        assert teendo.parse_record(teendo.format_record(state)) == state
    assert pickle.loads(pickle.dumps(state)) == state
    assert hash(pickle.loads(pickle.dumps(state))) == hash(state)


def swap(value, one, other):
    """Return a deal, or any part of one, with two cards exchanged."""
    if isinstance(value, teendo.Card):
        return {one: other, other: one}.get(value, value)
    if isinstance(value, Hand):
        return Hand(swap(card, one, other) for card in value)
    if isinstance(value, tuple):
        parts = [swap(part, one, other) for part in value]
        return teendo.Pile(*parts) if isinstance(value, teendo.Pile) else tuple(parts)
    if isinstance(value, teendo.Deal):
        return replace(value, **{name: swap(getattr(value, name), one, other) for name in ("hands", "kitty", "piles")})
    return value


def ever_seen(state, seat):
    """The cards that a seat has seen, worked out from the table and the rules, not from a view."""
    table, rules = state._table, state.rules
    called = state.trump or rules.call_cards == rules.tricks
    seen = state.deal.hands[seat] if called else table.dealt.first[seat]
    for event in table.events:
        if seat in (event.seat, event.other) or event.verb == "defer":
            seen |= event.cards
    if state.trump and rules.game in ("532", "polish-3-5-8") and state.phase != Phase.GIVE:
        seen |= state.deal.kitty
    if state.position:
        played = state.position.played
        finished = played if rules.turn_at_once else played[: len(played) - len(state.position.trick)]
        seen |= Hand(played)
        for top, under in (pile for own in state.deal.piles for pile in own):
            seen |= Hand([top, under] if top in finished else [top])
    return seen


@pytest.mark.parametrize(("game", "seed"), MATCHES[::2])
def test_hidden_cards_make_no_difference_to_a_view(game, seed):
    rng, compared = random.Random(seed), 0
    states = [state for state in playout(game, seed, hands=2) if state.deal]
    for state in [*rng.sample(states, 12), *(state for state in states if state.phase != Phase.PLAY)]:
        seat, table = rng.randrange(state.rules.seats), state._table
        hidden = list(state.rules.pack - ever_seen(state, seat))
        if len(hidden) < 2:
            continue
        pair, dealt = rng.sample(hidden, 2), table.dealt
        dealt = replace(dealt, **{name: swap(getattr(dealt, name), *pair) for name in ("deal", "first", "second")})
        twin = GameState(state.standing, seed + 1)._begin(dealt)
        try:
            for action in table.actions:
                twin = twin.apply(Action(action.verb, swap(action.cards, *pair), action.suit))
        except teendo.IllegalActionError:
            continue  # The swapped cards could not have been played this way.
        if ever_seen(twin, seat) == ever_seen(state, seat) and shown_to(twin, seat) == shown_to(state, seat):
            assert twin.view(seat) == state.view(seat)
            assert twin.view(seat).legal == state.view(seat).legal
            compared += 1
    assert compared >= 5


def shown_to(state, seat):
    return [event for event in state._table.events if event.verb in ("reply", "show") and event.other == seat]


@pytest.mark.parametrize("game", teendo.GAMES)
def test_a_view_is_plain_data_that_anyone_can_build(game):
    for state in list(playout(game, 1, hands=2))[::7]:
        view = state.view()
        rebuilt = teendo.View(**{field.name: getattr(view, field.name) for field in fields(view)})
        assert (rebuilt.legal, rebuilt.voids, rebuilt.hand_sizes) == (view.legal, view.voids, view.hand_sizes)
        stored = pickle.dumps(replace(view))
        assert not any(word in stored for word in (b"Position", b"Table", b"Deal", b"GameState", b"seed"))
