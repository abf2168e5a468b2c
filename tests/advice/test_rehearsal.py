"""The playouts have a fast copy of the referee, which rehearsals use too. Here the referee takes the same steps."""

import random
from itertools import product

import pytest

import teendo
from teendo import GameState, Hand, Phase, Rules, Standing
from teendo.advice.evaluators import rehearsed
from teendo.advice.plans import plans_by_policy
from teendo.advice.policy import PHASES, action_of, fast_hand, move_of
from teendo.advice.sampler import Sample
from teendo.core.rules import OPTIONS
from teendo.solving.engine import Ending

#: The options that change only the score or the play. Any other is tried with each of its values.
AFTER_THE_LEAD = {"quotas", "ten_trick_bonus", "reverse_deal", "target", "rounds", "winning_tricks", "turn_at_once"}
VALUES = {"keep_in_suit": (0, 1, 2), "top_seven": "HS", "exchange_order": ("last_quota", "overtricks", "this_quota")}
UPS = [(2, -2, 0), (-1, -2, 3), (1, 2, -3), (-3, 1, 2), (3, -1, -2), (0, 0, 0)]
LUCK = 3**150


def every_mix(game):
    names = [name for name in OPTIONS if name in Rules(game).option_names and name not in AFTER_THE_LEAD]
    for values in product(*(VALUES.get(name, (False, True)) for name in names)):
        yield Rules(game, **dict(zip(names, values, strict=True)))


def true_sample(state):
    piled = [card for own in state.deal.piles for pile in own for card in pile]
    hands = tuple(hand.bits for hand in state._table.hands)
    return Sample(hands, tuple(card.bit for card in piled or state.deal.kitty), LUCK)


def check(state, plan):
    """Hold the rehearsal to `quick` bots under the referee, unless a blind card or a new deal parts the two."""
    view, by_chance = state.view(), False
    rehearsal = rehearsed(view, fast_hand(view), true_sample(state), plan)
    plan = list(plan)
    while state.phase != Phase.PLAY:
        action = plan.pop(0) if plan else teendo.bot_action(state, teendo.BOTS["quick"])
        by_chance |= action.verb in ("pull", "defer", "redeal")
        state = state.apply(action)
    hands = [Hand.from_bits(word) for word in rehearsal.ending.hands]
    assert [len(hand) for hand in hands] == [view.rules.tricks] * view.rules.seats
    assert len({card for hand in hands for card in hand}) == view.rules.tricks * view.rules.seats
    if not by_chance:
        assert rehearsal.ending == Ending.of(state.position), view
        assert rehearsal.caught == state.view().caught
        assert rehearsal.caught is not None or rehearsal.needs == state.view().needs


def decisions(rules, seed):
    """Yield each state before the first lead of a hand in which everyone chooses at random."""
    rng, up = random.Random(seed), UPS[seed % len(UPS)] if rules.seats == 3 else None
    state = GameState(Standing.start(rules, up=up), seed).apply("deal")
    while state.phase not in (Phase.PLAY, Phase.DEAL):
        yield state
        state = state.apply(rng.choice(state.legal))


@pytest.mark.parametrize("game", teendo.GAMES)
def test_every_plan_ends_where_the_referee_ends_under_every_mix_of_options(game):
    mixes, verbs = list(every_mix(game)), set()
    for seed in range(max(len(mixes), 12)):
        for state in decisions(mixes[seed % len(mixes)], seed + seed // len(UPS)):
            plans = list(plans_by_policy(state.view(), fast_hand(state.view())))
            for plan in dict.fromkeys([plans[0], plans[len(plans) // 2], plans[-1]]):
                check(state, plan)
                verbs.add(plan[0].verb)
    assert verbs >= {
        "3-2-5": {"trump", "defer", "owe", "pass", "pull", "return"},
        "532": {"trump", "caught", "pass", "take", "discard"},
        "7-8": {"trump"},
    }.get(game, {"give", "pass", "trump", "discard"})


@pytest.mark.parametrize("game", teendo.GAMES)
def test_whole_hands_go_and_pay_as_under_the_referee(game):
    mixes = [rules for rules in every_mix(game) if not rules.no_trump_no_deal]
    if game == "7-8":
        mixes.append(Rules(game, turn_at_once=True))
    for seed in range(max(len(mixes), 12)):
        state, rng = next(decisions(mixes[seed % len(mixes)], seed)), random.Random(seed)
        sample, rules = true_sample(state), state.rules
        hand = fast_hand(state.view()).dealt(sample.hands, sum(sample.aside), seed)
        if rules.piles:  # The copy lays its own piles, so read them off by playing every top.
            state = with_the_piles_of(hand, state)
        while state.standing.number == 1:
            view, held = state.view(), (state.position or state._table).hands
            assert (PHASES[hand.now[0]], hand.now[1]) == (view.phase, view.seat)
            assert hand.hands[view.seat] == held[view.seat].bits
            assert {action_of(view.phase, move) for move, _ in hand.options()} <= set(view.legal)
            action = rng.choice(view.legal if rng.random() < 0.3 else view.legal[-1:] + view.legal[:1])
            state = state.apply(action)
            hand.apply(move_of(state._hands()[-1].table.actions[-1]))
        result = state.standing.hands[-1]
        carried = state.standing.up
        assert hand.result == [
            (won, carried[player]) for won, player in zip(result.tricks, result.seating, strict=True)
        ]


def with_the_piles_of(hand, state):
    """Return the referee's state with the piles that the copy has laid, found by playing each top in turn."""
    held, piles = state.deal.hands, ([], [])
    start = hand.copy()
    start.apply(1)
    for seat in range(2):
        for top in Hand.from_bits(start.hands[seat]) - held[seat]:
            trial = start.copy()
            trick = [next(iter(held[0])), next(iter(held[1]))]
            trick[seat] = top
            for card in trick:
                trial.apply(card.bit)
            piles[seat].append(teendo.Pile(top, *Hand.from_bits(trial.hands[seat] & ~start.hands[seat])))
    deal = teendo.Deal(state.rules, held, piles=tuple(map(tuple, piles)))
    return GameState(state.standing).with_deal(deal)
