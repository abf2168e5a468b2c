"""A *plan* is a legal action and the same seat's next steps, if they belong to it. A user may name some."""

from collections.abc import Iterable

from teendo.advice.policy import SCORE_UNIT, YES, FastHand, action_of, move_of, worth_later
from teendo.core.cards import Hand, Suit, symbols
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.core.tricks import lowest_first
from teendo.game.actions import PASS, VERBS, Action, Phase, one_card_each
from teendo.game.phases.play import still_out
from teendo.game.state import refusal
from teendo.game.view import View

Plan = tuple[Action, ...]

MOST_NAMED = 100
#: Where the plans are a shortlist, the verb that a choice of bare cards stands for.
SHORTLISTED = {Phase.GIVE: "give", Phase.SAND: "discard", Phase.DISCARD: "discard"}
TAKE = Action("take")


def price_of(view: View, plan: Plan) -> float:
    """Return what spending a call's contract costs over the rest of the match, beside the one that is missed least."""
    if not (contract := plan[0].suit) or not view.rules.each_contract_once:
        return 0.0
    left = {each for each in view.rules.contracts if each not in view.spent}
    return max(worth_later(left - {each}) for each in left) - worth_later(left - {contract})


def cards_of(plan: Plan) -> Hand:
    return Hand(card for action in plan for card in action.cards)


def gift_plan(view: View, cards: Hand) -> Plan:
    gifts = one_card_each("give", cards)
    return (*gifts, PASS) if len(gifts) < view.debts[0].tricks and PASS in view.legal else gifts


def named_plans(view: View, consider: str | Action | Iterable[str | Action]) -> list[Plan]:
    """Return the plans that a user names, as actions or as bare cards."""
    if isinstance(consider, str | Action):
        consider = [consider]
    if not isinstance(consider, list | tuple | set | frozenset) or len(consider) > MOST_NAMED:
        raise InputError(f"consider must be a choice, or a list of at most {MOST_NAMED}, not {quoted(consider)}")
    return [_plan_of(view, read_choice(view.phase, choice)) for choice in consider]


def read_choice(phase: Phase, choice: object) -> Action:
    """Return the action meant, where the verb may be left out: "S" is a call, and "2C 3C" a discard or a gift."""
    if isinstance(choice, Hand):
        choice = " ".join(choice)
    verb = {Phase.TRUMP: "trump", Phase.CAUGHT: "caught", Phase.RETURN: "return", **SHORTLISTED}.get(phase)
    if verb and isinstance(choice, str) and choice.strip().partition(" ")[0].lower() not in VERBS:
        choice = f"{verb} {choice}"
    return Action.parse(choice)  # type: ignore[arg-type]


def _plan_of(view: View, action: Action) -> Plan:
    if view.phase == Phase.GIVE and action.verb == "give":
        most = view.debts[0].tricks
        if len(action.cards) > most or not action.cards <= view.hand:
            raise IllegalActionError(f"cannot {action}: give at most {most} of {symbols(view.hand)}")
        return gift_plan(view, action.cards)
    if view.phase == Phase.SAND and action.verb == "discard":
        held, count = view.hand | view.sand, view.rules.kitty_size
        if len(action.cards) != count or not action.cards <= held:
            raise IllegalActionError(f"cannot {action}: discard {count} of {symbols(held)}")
        return TAKE, action
    if action not in view.legal:
        raise IllegalActionError(refusal(view, action))
    return (action,)


# The plans worth comparing. Gifts and discards have thousands, so only the likeliest are listed.

SHORTLIST = 10
TRICKS_A_UNIT = 0.02  #: Training ends with the policy's scores about this many tricks to the unit.
UNTHOUGHT = -0.5  #: The leaning for a plan that the policy does not even consider.


def _with_sand(view: View, discards: list[int]) -> list[Plan]:
    """Return a plan for each discard. To take the sand and put it straight back is to leave it."""
    plans = [(Action("discard", Hand.from_bits(cards)),) for cards in discards]
    if view.phase == Phase.DISCARD:
        return list(plans)
    return [*((TAKE, *plan) for plan in plans if plan[0].cards != view.sand), (PASS,)]


def plans_by_policy(view: View, hand: FastHand) -> dict[Plan, float]:
    """Return the plans, the policy's favourite first, each with its guess at their gap in tricks.

    Of equal cards only the lowest has a plan.
    """
    leanings = _leanings(hand)
    if view.phase == Phase.GIVE:
        found = _gifts(view, hand)
    elif view.phase in (Phase.SAND, Phase.DISCARD):
        leanings = _leanings(_after(hand, YES)) if view.phase == Phase.SAND else leanings
        plans = _with_sand(view, list(leanings)[:SHORTLIST])
        found = {plan: leanings.get((plan[-1].cards or view.sand).bits, UNTHOUGHT) for plan in plans}
    elif view.phase == Phase.PLAY:
        runs = {lowest_first(Hand.from_bits(run), view.ranking)[0].bit: run for run in hand.equal_cards()}
        liked = {low: lean for low, run in runs.items() for card, lean in leanings.items() if card & run}
        found = {(action_of(view.phase, low),): liked.get(low, UNTHOUGHT) for low in runs}
    else:
        unlisted = 0 if view.phase == Phase.CAUGHT else UNTHOUGHT  # The policy has no view on a doubtful full caught.
        found = {(action,): leanings.get(move_of(action), unlisted) for action in reversed(view.legal)}
    return dict(sorted(found.items(), key=lambda entry: -entry[1]))


def _leanings(hand: FastHand) -> dict[int, float]:
    options = sorted(hand.options(), key=lambda option: -option[1])
    return {move: (score - options[0][1]) * TRICKS_A_UNIT / SCORE_UNIT for move, score in options}


def _after(hand: FastHand, move: int) -> FastHand:
    copy = hand.copy()
    copy.apply(move)
    return copy


def _gifts(view: View, hand: FastHand) -> dict[Plan, float]:
    """Choose the cards one by one, keeping the likeliest few sets at each step."""
    ended: dict[int, float] = {}
    begun = {0: (0.0, hand)}
    for _ in range(view.debts[0].tricks):
        longer: dict[int, tuple[float, FastHand]] = {}
        for cards, (so_far, before) in begun.items():
            for card, leaning in _leanings(before).items():
                if not card:
                    ended[cards] = so_far + leaning
                elif cards | card not in longer or so_far + leaning > longer[cards | card][0]:
                    longer[cards | card] = so_far + leaning, _after(before, card)
        begun = dict(sorted(longer.items(), key=lambda entry: -entry[1][0])[:SHORTLIST])
    ended |= {cards: leaning for cards, (leaning, _) in begun.items()}
    kept = sorted(ended, key=lambda cards: -ended[cards])[:SHORTLIST]
    return {gift_plan(view, Hand.from_bits(cards)): ended[cards] for cards in ended if cards in kept or not cards}


def instinct(view: View, plan: Plan) -> tuple[int, ...]:
    """Return what a good player goes by between choices that do equally well. More is better.

    That is the stronger suit; a sure winner first, which gives the others a chance to go wrong; and the cheaper card.
    In misère it is the higher card.
    """
    order, cards = view.ranking, cards_of(plan)
    if order.trump == Suit.MISERE:
        return (sum(card.rank for card in cards),)
    if plan[0].suit:
        return len(held := view.hand.of_suit(plan[0].suit)), *(card.rank for card in held)
    trumps = order.trumps
    wins = False
    if view.phase == Phase.PLAY and not view.trick:
        wins = not any(order.winner([plan[0].card, other]) for other in still_out(view))
    return wins, -len(cards & trumps), -sum(map(order.rank_of, cards))
