"""The tables are held to the referee, which is told only their deals and what chance picked."""

import random
import threading
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

import teendo
from teendo import Action, Debt, Event, Hand, Phase, Rules, Suit, VectorEnv
from teendo.advice.policy import PHASES
from teendo.game.actions import Verb
from teendo.learning.observations import number_of, observation_of

ACTIONS, FIELDS = VectorEnv.ACTIONS, VectorEnv.FIELDS
VERBS = ("give", "reply", "defer", "trump", "owe", "pull", "return", "caught", "take", "show", "discard")
OTHER_VALUES = {"target": ["1"], "rounds": ["1"], "winning_tricks": ["9"]}


def variants(game):
    """The game as it is usually played, with each value of each option, and with every switch thrown."""
    usual = Rules(game)
    values = OTHER_VALUES | {"quotas": [(0,) * (usual.seats - 1) + (usual.tricks,)]}
    alone = [{name: value} for name in usual.option_names for value in values.get(name) or usual.choices(name)]
    thrown = {name: not getattr(usual, name) for name in usual.option_names if "yes" in usual.choices(name)}
    together = (
        [thrown, thrown | {"top_seven": "S", "keep_in_suit": 1}] if "top_seven" in usual.option_names else [thrown]
    )
    return list(dict.fromkeys(Rules(game, **options) for options in [{}, *alone, *together]))


def at_random(seen, rng):
    return (rng.random(seen.mask.shape) + seen.mask).argmax(axis=1)


def cards_in(plane):
    return Hand(ACTIONS[number] for number in np.flatnonzero(plane))


def as_view(observation, rules):
    """Rebuild a view from the observation alone, by the manual's table of fields."""
    field = {name: observation[part] for name, part in FIELDS.items()}
    seat, seats, suits = int(field["seat"].argmax()), rules.seats, list(Suit)

    def who(place):
        return (seat + int(place)) % seats

    hands, played = ([cards_in(plane) for plane in field[name].reshape(3, -1)] for name in ("hands", "played"))
    hands, played = ([by_place[(other - seat) % seats] for other in range(seats)] for by_place in (hands, played))
    phase, face_up, covering = PHASES[field["phase"].argmax()], cards_in(field["face_up"]), cards_in(field["covering"])
    trump = suits[field["contract"].argmax()] if field["contract"].any() else None
    events = []
    rows = [row for row in field["events"].reshape(-1, 5).tolist() if row[0]]
    for (verb, actor, other), same in groupby(rows, lambda row: row[:3]):
        verb, same, parties = Verb(VERBS[verb - 1]), list(same), (who(actor - 1), who(other - 1) if other else None)
        for part in [[row] for row in same] if verb in ("give", "owe") else [same]:
            cards = Hand(ACTIONS[13 * (suit - 1) + rank - 2] for *_, suit, rank in part if rank)
            suit = suits[part[0][3] - 1] if verb in ("trump", "caught") else None
            events.append(Event(verb, *parties, cards, 0 if suit or verb == "owe" else len(part), suit))
    caught = who(field["caught"].argmax()) if field["caught"].any() else None
    on_table = range(seats if rules.piles and phase == Phase.PLAY else 0)
    taken = next((event.cards for event in events if event.verb == "take"), cards_in(field["aside"]))
    view = teendo.View(
        rules=rules,
        seat=seat,
        phase=phase,
        to_act=who(field["to_act"].argmax()),
        hand=hands[seat] - face_up,
        trump=trump,
        leader=caught if caught and rules.full_caught_leads and phase == Phase.PLAY else 0,
        events=tuple(events),
        sand=taken if rules.kitty_face_up else Hand(),
        face_up=tuple(hands[other] & face_up for other in on_table),
        covering=tuple((hands[other] | played[other]) & covering for other in on_table),
        spent=tuple(each for each, left in zip(suits, field["contracts_left"], strict=True) if not left)
        * rules.each_contract_once,
        debts=tuple(Debt(who(a - 1), who(b - 1), n) for a, b, n in field["debts"].reshape(2, 3).tolist() if n),
    )
    for place in range(np.count_nonzero(field["when"])):
        (card,) = played[view.seat_of(place)] & cards_in(field["when"] == place // seats + 1)
        view = replace(view, played=(*view.played, card))
    return view


def follow(rules, seed, hands):
    """Play one table at random. Yield what it shows at each step, the referee's state, and any cards put away."""
    tables, rng = VectorEnv(rules, 1, seed=seed), np.random.default_rng(seed)
    seen = tables.reset()
    state, put_away = tables.state(0), Hand()
    while hands:
        yield tables, seen, state, put_away
        (number,) = numbers = at_random(seen, rng)
        seen = tables.step(numbers)
        if state.phase == Phase.DISCARD:
            if len(put_away := put_away | Hand(ACTIONS[number])) < rules.kitty_size:
                continue
            action, put_away = Action("discard", put_away), Hand()
        else:
            action = next(action for action in state.legal if number_of(action) == number)
        if action.verb in ("pull", "defer"):
            action = tables.state(0)._table.actions[-1]
        state = state.apply(action)
        assert seen.done[0] == bool(state.standing.hands)
        if seen.done[0]:
            standing, hands = state.standing, hands - 1
            assert seen.reward[0].tolist() == [standing.up[player] for player in standing.hands[-1].seating]
            if max(map(abs, standing.up)) <= rules.tricks:
                assert tables.state(0).view().debts == replace(standing, winners=()).debts
        else:
            assert not seen.reward.any()
        if seen.done[0] or action.verb == "redeal":
            state = tables.state(0)
            assert not state._table.actions


@pytest.mark.parametrize("game", teendo.GAMES)
def test_every_option_is_played_as_the_referee_plays_it(game):
    phases = set()
    for seed, rules in enumerate(variants(game)):
        for _, seen, state, put_away in follow(rules, seed, hands=3):
            view = state.view()
            legal = view.hand - put_away if view.phase == Phase.DISCARD else [ACTIONS[number_of(a)] for a in view.legal]
            assert seen.seat[0] == view.seat
            assert {ACTIONS[number] for number in np.flatnonzero(seen.mask[0])} == set(legal)
            assert np.array_equal(seen.observation[0], observation_of(view, put_away)), view
            phases.add(view.phase)
    assert phases == {phase for rules in variants(game) for phase in teendo.game.phases.phases_of(rules)}


def test_an_observation_is_all_that_the_seat_knows_and_no_more():
    """For any seat, at any moment, the view gives the observation and the observation gives the view."""
    games = [*map(Rules, teendo.GAMES), *(variants(game)[-1] for game in teendo.GAMES)]
    verbs, observation = set(), np.empty(FIELDS["events"].stop, np.int8)
    for seed, rules in enumerate(games):
        for step, (tables, _, state, put_away) in enumerate(follow(rules, seed, hands=5)):
            for seat in range(rules.seats) if state.phase != Phase.PLAY or step % 7 == 0 else ():
                view = replace(state.view(seat), score=(), players=())
                observation[:] = -1  # Every byte must be written.
                tables._tables.observe(0, seat, observation)
                assert np.array_equal(observation, observation_of(view, put_away if seat == view.to_act else Hand()))
                assert as_view(observation_of(view), rules) == view
                verbs |= {event.verb for event in view.events}
    assert verbs >= set(VERBS) - {"show"}


def test_only_the_giver_is_shown_a_card_from_the_kitty():
    tables, rng = VectorEnv(Rules("3-5-8", must_give=True), 100, seed=1), np.random.default_rng(1)
    seen, observation = tables.reset(), np.empty(FIELDS["events"].stop, np.int8)
    for _ in range(90):
        seen = tables.step(at_random(seen, rng))
    shown = np.flatnonzero((seen.observation[:, FIELDS["events"]][:, ::5] == VERBS.index("show") + 1).any(axis=1))
    assert len(shown) >= 3
    for state, table in ((tables.state(table), table) for table in shown):
        for seat in range(3):
            tables._tables.observe(table, seat, observation)
            assert as_view(observation, tables.rules) == replace(state.view(seat), score=(), players=())


def test_the_cards_last_seen_with_another_seat():
    view = teendo.make_view("AKQJ.AK.AK.AK", trump="S", seat=0, events=["0: pull AH from 2", "0: return 8S"])
    hands = observation_of(view)[FIELDS["hands"]].reshape(3, -1)
    assert list(map(cards_in, hands)) == [view.hand, Hand(), Hand("8S")]


def test_a_new_deal_can_be_asked_for():
    tables = VectorEnv(Rules(no_trump_no_deal=True), 200, seed=1)
    tables.reset()
    seen = tables.step(np.full(200, ACTIONS.index("D")))
    asks = seen.mask[:, ACTIONS.index("yes")]
    assert asks.tolist() == [not tables.state(table).view().hand.of_suit("D") for table in range(200)]
    before = tables.state(table := asks.argmax())
    seen = tables.step(np.where(asks, ACTIONS.index("yes"), ACTIONS.index("pass")))
    assert not seen.done.any()
    assert tables.state(table).deal != before.deal
    assert np.array_equal(seen.observation[table], observation_of(tables.state(table).view()))


@pytest.mark.parametrize("game", teendo.GAMES)
def test_quick_seats_play_as_the_quick_bot_does(game):
    checked = 0
    for seed, rules in enumerate([Rules(game), variants(game)[-1]] * 2):
        agent = seed % rules.seats
        tables = VectorEnv(rules, 2, seed=seed, quick=set(range(rules.seats)) - {agent})
        seen, rng = tables.reset(), np.random.default_rng(seed)
        for _ in range(4 * rules.tricks):
            assert (seen.seat == agent).all()
            for table in np.flatnonzero(seen.observation[:, FIELDS["won"]].sum(axis=1) == rules.tricks - 1):
                for state, action in tables.state(table).history():
                    if state.to_act != agent:
                        wanted = teendo.bot_action(state, teendo.BOTS["quick"])
                        assert action == wanted or action.verb == wanted.verb in ("pull", "defer")
                        checked += 1
            seen = tables.step(at_random(seen, rng))
    assert checked > 100


@pytest.mark.parametrize("rules", [*map(Rules, teendo.GAMES), Rules(sevens_high=True)], ids=repr)
def test_the_teacher_gives_what_card_values_does(rules):
    tables, rng = VectorEnv(rules, 4, seed=3), np.random.default_rng(3)
    seen = tables.reset()
    assert (tables.values() == -1).all()
    while seen.observation[:, FIELDS["won"]].sum(axis=1).min() < rules.tricks - 6:
        seen = tables.step(at_random(seen, rng))
    for _ in range(3):
        values = tables.values()
        for table in range(4):
            after = teendo.card_values(tables.state(table).position)
            wanted = [list(after[name].guaranteed) if name in list(after) else [-1] * rules.seats for name in ACTIONS]
            assert values[table].tolist() == wanted
        seen = tables.step(at_random(seen, rng))


def run(tables, steps=60, **reset):
    seen = [tables.reset(**reset)]
    for step in range(steps):
        mask = seen[-1].mask
        seen.append(tables.step((mask * np.roll(np.arange(1, 61), 7 * step)).argmax(axis=1)))
    return [np.stack(arrays) for arrays in zip(*seen, strict=True)]


def test_a_seed_fixes_everything_on_any_number_of_threads():
    one = run(VectorEnv(tables=3100, seed=1, quick=[2]), 30)
    assert one[-1].any()
    assert all(map(np.array_equal, one, run(VectorEnv(tables=3100, seed=1, quick=[2], threads=3), 30)))
    used = VectorEnv(tables=5, seed=2, quick=[2])
    assert not np.array_equal(run(used, 30)[1], one[1][:, :5])
    assert all(map(np.array_equal, [array[:, :5] for array in one], run(used, 30, seed=1)))


def test_tables_and_hands_are_dealt_apart_and_evenly():
    tables = VectorEnv(tables=3000, seed=1)
    first, second = (tables.reset().observation[:, :52] for _ in range(2))
    assert len(np.unique(np.vstack([first, second]), axis=0)) > 5800  # Of 142,506 hands, some come twice.
    counts = first.sum(axis=0)[first.any(axis=0)]
    assert len(counts) == 30
    assert abs(counts - 500).max() < 90


def test_debts_can_be_left_out():
    pull = FIELDS["phase"].start + PHASES.index(Phase.PULL)
    assert [run(VectorEnv(tables=9, seed=1, debts=debts))[1][..., pull].any() for debts in (True, False)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([52, 59], r"table 1 cannot take action 59: the legal actions are 52 \(S\), 53 .* 58 \(yes\)$"),
        ([52, 56], "table 1 cannot take action 56"),
        ([52, 52 + 64], "cannot take action 116"),
        ([52, -8], "cannot take action -8"),
        (np.array([52, 2**63 + 52], np.uint64), "cannot take action 9223"),
        ([52], r"in the shape \(2,\), not int64 in the shape \(1,\)"),
        ([[52], [52]], "in the shape"),
        ([52, [52]], "in the shape"),
        ([52.0, 52.0], "not float64"),
        ([True, True], "not bool"),
        (None, "not object"),
    ],
)
def test_bad_actions_change_nothing(actions, message):
    tables, twin = (VectorEnv(tables=2, seed=1) for _ in range(2))
    tables.reset(), twin.reset()
    with pytest.raises(teendo.InputError, match=message):
        tables.step(actions)
    assert all(map(np.array_equal, tables.step(np.array([53, 0, 54], np.uint8)[::2]), twin.step([53, 54])))


@pytest.mark.parametrize(
    "settings",
    [
        {"tables": 0},
        {"tables": 10**9},
        {"quick": [0, 1, 2]},
        {"quick": [3]},
        {"quick": 1},
        {"debts": 1},
        {"threads": 0},
    ],
)
def test_bad_settings_are_named(settings):
    with pytest.raises(teendo.InputError, match=next(iter(settings))):
        VectorEnv(**settings)


def test_cards_must_be_dealt_first():
    tables = VectorEnv(tables=1)
    for call in (lambda: tables.step([52]), tables.values, lambda: tables.state(0)):
        with pytest.raises(teendo.InputError, match=r"call reset\(\) first"):
            call()


def test_a_second_thread_is_refused():
    tables, inside, refused = VectorEnv(tables=1, seed=1), threading.Event(), threading.Event()

    class Slow:
        def __array__(self, *_, **__):
            inside.set()
            refused.wait(10)
            return np.array([52])

    tables.reset()
    (thread := threading.Thread(target=tables.step, args=[Slow()])).start()
    inside.wait(10)
    with pytest.raises(teendo.InputError, match="in use"):
        tables.step([53])
    refused.set()
    thread.join()
    assert tables.state(0).trump == "S"


def by_its_sum(seen):
    """An agent whose every choice depends on all of the observation."""
    sums = seen.observation @ np.arange(seen.observation.shape[1])
    return (seen.mask * (1 + (sums[:, None] + seen.seat[:, None] + 7 * np.arange(60)) % 61)).argmax(axis=1)


@pytest.mark.parametrize("game", teendo.GAMES)
def test_a_bot_plays_as_its_agent_did_at_the_table(game):
    tables, bot, checked = VectorEnv(game, 1, seed=5), VectorEnv.bot(by_its_sum), 0
    seen = tables.reset()
    for _ in range(150):
        if np.count_nonzero(seen.observation[0, FIELDS["when"]]) == 4:
            for state, action in tables.state(0).history():
                chosen = bot(state.view(), random.Random())
                assert chosen == action or chosen.verb == action.verb in ("pull", "defer")
                checked += 1
        seen = tables.step(by_its_sum(seen))
    assert checked > 10
    assert teendo.play_duplicate(game, [bot, "beginner"], deals=2, seed=1).bots[0] == "by_its_sum"


def test_a_bot_names_an_agent_that_breaks_the_rules():
    with pytest.raises(teendo.IllegalActionError, match=r"the agent <lambda> chose \[0\]: the legal actions are 52"):
        teendo.play_match("3-2-5", VectorEnv.bot(lambda seen: [0]), seed=1)
    with pytest.raises(teendo.InputError, match="an agent is a function"):
        VectorEnv.bot("quick")
