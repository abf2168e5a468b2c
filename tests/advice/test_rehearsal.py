"""A rehearsal is a fast copy of the referee's steps before play. Here the referee takes the same steps."""

import random
from itertools import product

import pytest

import teendo
from teendo import Action, GameState, Hand, Phase, Rules, Standing
from teendo.advice.sampling.sampler import Sample
from teendo.advice.weighing import rules_of_thumb
from teendo.advice.weighing.plans import plans_for
from teendo.advice.weighing.rehearsal import Rehearsal
from teendo.core.options import OPTIONS
from teendo.core.tricks import lowest_first
from teendo.deals.dealing import lay_out, shuffled
from teendo.game.actions import Verb, cards_moved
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


class Understudy:
    """Plays a hand on through the referee, with the rehearsal's luck and its rules of thumb."""

    def __init__(self, state):
        self.state, self.luck = state, LUCK

    def blind(self, cards):
        self.luck, place = divmod(self.luck, len(cards))
        return sorted(cards, key=lambda card: card.bit)[place]

    def do(self, action):
        state, rules = self.state, self.state.rules
        if action.verb == "pull":
            victim = state.view(state.view().debts[0].debtor)
            action = Action("pull", Hand([self.blind(victim.hand)]))
        elif action.verb == "defer":
            turned, first = Hand(), state.view().hand
            for _ in range(3):
                turned |= self.blind(state.deal.hands[rules.caller] - first - turned)
            # With no seed behind the deal, the referee takes the turned cards as named.
            state, action = GameState(state.standing).with_deal(state.deal, first=first), Action("defer", turned)
        self.state = state.apply(action)
        if action.verb == "redeal":
            order = shuffled(rules.pack, self.luck)
            self.state = self.state.with_deal(lay_out(rules, order), first=order[: rules.call_cards])

    def to_the_lead(self):
        while self.state.phase != Phase.PLAY:
            for action in self.by_rule_of_thumb(self.state.view()):
                self.do(action)
        return self.state

    @staticmethod
    def by_rule_of_thumb(view):
        hand, rules = view.hand.bits, view.rules
        match view.phase:
            case Phase.GIVE:
                given = cards_moved(view.events, Verb.GIVE, view.seat).bits
                gifts = rules_of_thumb.gifts(hand, given, view.debts[0].tricks, rules)[0]
                return [Action("give", Hand([card])) for card in Hand.from_bits(gifts)]
            case Phase.TRUMP:
                allowed = tuple(action.suit for action in view.legal if action.suit)
                return [Action("trump", suit=rules_of_thumb.trumps(hand, rules, allowed)[0])]
            case Phase.RETURN:
                return [Action("return", Hand(lowest_first(Hand(a.card for a in view.legal), view.ranking)[:1]))]
            case Phase.DISCARD:
                return [Action("discard", Hand.from_bits(rules_of_thumb.discards(hand, rules, view.trump)[0]))]
        return [Action({Phase.PULL: "pull", Phase.SAND: "take"}.get(view.phase, "pass"))]


def true_sample(state):
    piled = [card for own in state.deal.piles for pile in own for card in pile]
    hands = tuple(hand.bits for hand in state._table.hands)
    return Sample(hands, tuple(card.bit for card in piled or state.deal.kitty), LUCK)


def check(state, plan):
    view, understudy = state.view(), Understudy(state)
    rehearsal = Rehearsal(view, true_sample(state))
    ending = rehearsal.ending(plan)
    for action in plan:
        understudy.do(action)
    lead = understudy.to_the_lead()
    assert ending == Ending.of(lead.position), (view, plan)
    assert rehearsal.caught == lead.view().caught
    if rehearsal.caught is None and plan[0].verb != "redeal":
        assert view.needs[view.seat] + rehearsal.tricks_owed == lead.view().needs[view.seat]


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
            plans = plans_for(state.view())
            for plan in dict.fromkeys([plans[0], plans[len(plans) // 2], plans[-1]]):
                check(state, plan)
                verbs.add(plan[0].verb)
    assert verbs >= {
        "3-2-5": {"trump", "defer", "owe", "pass", "pull", "return"},
        "532": {"trump", "caught", "pass", "take", "discard"},
        "7-8": {"trump"},
    }.get(game, {"give", "pass", "trump", "discard"})


@pytest.mark.parametrize("up", UPS)
def test_a_redeal_is_a_new_deal_in_which_the_debts_stand(up):
    state = GameState(Standing.start(Rules(no_trump_no_deal=True), up=up), seed=1)
    state = state.with_deal("Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.").apply("trump D").apply("pass")
    check(state, [Action("redeal")])
