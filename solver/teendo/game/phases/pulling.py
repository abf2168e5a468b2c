"""Pulling in 3-2-5: one blind card for each trick up and one handed back, unless a trick is owed instead."""

from teendo.core.cards import NO_CARDS, Hand, symbols
from teendo.core.errors import IllegalActionError
from teendo.core.rules import Rules
from teendo.core.tricks import Ranking
from teendo.game.actions import PASS, Action, Event, Phase, Verb, one_card_each
from teendo.game.table import HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.OWE: rules.owing_tricks, Phase.PULL: rules.pulling, Phase.RETURN: rules.pulling}


def begin(table: HandState) -> HandState:
    if not table.debts:
        return table
    debt = table.debts[0]
    return table.ask(debt.debtor, Phase.OWE) if table.rules.owing_tricks else table.ask(debt.creditor, Phase.PULL)


def legal(view: View) -> tuple[Action, ...]:
    if view.phase == Phase.OWE:
        return Action("owe"), PASS
    if view.phase == Phase.PULL:
        return Action("pull"), PASS
    drawn = next((event.cards for event in reversed(view.events) if event.verb == Verb.PULL), NO_CARDS)
    return one_card_each("return", returnable(view.hand, drawn, view.ranking, view.rules.keep_in_suit))


def returnable(hand: Hand, drawn: Hand, ranking: Ranking, keep_in_suit: int) -> Hand:
    """Return the cards that a puller may hand back. `hand` includes the card drawn."""
    suits = (hand & suit for suit in ranking.suits.values())
    return Hand.from_bits(sum(held.bits for held in suits if len(held) > keep_in_suit)) - drawn


def apply(table: HandState, action: Action) -> HandState:
    debtor, creditor, _ = table.debts[0]
    if action == PASS and table.phase == Phase.OWE and not table.dealt.settled:
        return table.ask(creditor, Phase.PULL)
    if action.verb == "pull":
        return table.after(Event(Verb.PULL, creditor, debtor, action.cards, 1)).ask(creditor, Phase.RETURN)
    if action.verb == "owe":
        table = table.after(Event(Verb.OWE, debtor, creditor))
    elif action.verb == "return":
        table = table.after(Event(Verb.RETURN, creditor, debtor, action.cards, 1))
    return begin(table.one_debt_less().done())


def pulled_card(table: HandState, named: Hand) -> Hand:
    """Return the card that a pull draws: the one `named` by a record, or the one that the seed picks."""
    held = table.hands[table.debts[0].debtor]
    if named and (len(named) != 1 or not named <= held):
        raise IllegalActionError(f"a pull draws one card out of {symbols(held)}")
    return named or table.draw(held)
