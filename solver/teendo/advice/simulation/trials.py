"""One deal of a simulation, played out by the policy or solved with open cards."""

from collections.abc import Sequence
from operator import add

from teendo.advice.policy.engine import FastHand
from teendo.advice.policy.state import fast_hand, move_of
from teendo.core.cards import NO_CARDS, SUIT_NUMBER, SUITS, Hand, Suit
from teendo.core.marks import all_named, named
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.dealing import shuffled
from teendo.deals.position import Position
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.engine import BySeat, Ending, search
from teendo.solving.limits import Limits
from teendo.told.fillings import Fillings
from teendo.told.hand import OpenHand


class Call:
    """A trump that the caller chose on cards that are not all known."""

    _CARELESS = 10  #: One call in so many is taken to be made by pure chance, as in advice.

    def __init__(self, rules: Rules, trump: Suit) -> None:
        self._rules, self._move = rules, move_of(Action("trump", suit=trump))

    @classmethod
    def made_in(cls, fillings: Fillings) -> "Call | None":
        told, rules = fillings.told, fillings.rules
        not_chosen = any(step.verb in ("defer", "caught") for step in told._steps) or told.trump not in SUITS
        held = told._hands[rules.caller].held
        is_known = (
            told._first
            or (len(held) == rules.call_cards and all_named(held))
            or fillings.remembers(rules.caller)
            or fillings.total == 1
        )
        return None if not_chosen or is_known or told.trump is None else cls(rules, told.trump)

    def is_made(self, deal: Deal, luck: int) -> bool:
        """Tell whether the caller, with these cards and this luck, calls that suit."""
        if luck % self._CARELESS == 0:
            return luck // self._CARELESS % len(SUITS) == 0
        rules = self._rules
        first = Hand(shuffled(deal.hands[rules.caller], luck)[: rules.call_cards])
        view = View(rules=rules, seat=rules.caller, phase=Phase.TRUMP, to_act=rules.caller, hand=first)
        return max(fast_hand(view).options(), key=lambda option: option[1])[0] == self._move


class Trials:
    """Each method returns the tricks by seat: for each trump, with a free choice and then after each of `leads`."""

    def __init__(self, fillings: Fillings, trumps: Sequence[Suit], example: OpenHand) -> None:
        rules, told = fillings.rules, fillings.told
        self._rules, self._leader, self._trumps = rules, told.leader, trumps
        self._blank = fast_hand(
            View(rules=rules, seat=rules.caller, phase=Phase.TRUMP, to_act=rules.caller, hand=NO_CARDS)
        )
        self.discards = fillings.awaits_discard
        hand = self._at_the_table(example, trumps[0])
        self.to_play = hand.now[1]
        by_lead = len(trumps) == 1 and len(told.played) < rules.seats * rules.tricks and self._choice_is_known(fillings)
        self.leads = hand.equal_cards() if by_lead else []  #: Each is a word of equal cards.

    def _choice_is_known(self, fillings: Fillings) -> bool:
        """Tell whether the seat to play has the same cards to choose from in every deal."""
        if not all_named(fillings.told._played) or (self.discards and self.to_play == self._rules.caller):
            return False
        held = fillings.replay.hands_now[self.to_play] if fillings.replay else NO_CARDS
        tops = named(top for top, _ in fillings.told._hands[self.to_play].piles)
        return len(held | tops) == self._rules.tricks - self._rules.piles or fillings.total == 1

    def _at_the_first_lead(self, deal: Deal, trump: Suit) -> FastHand:
        held = [hand.bits for hand in deal.hands]
        hand = self._blank.dealt(held, self._rules.pack.bits & ~sum(held))
        piles = [(top.bit, under.bit) for own in deal.piles for top, under in own]
        hand.start_play(SUIT_NUMBER[trump], self._leader, piles, self.discards)
        return hand

    def _at_the_table(self, filling: OpenHand, trump: Suit) -> FastHand:
        hand = self._at_the_first_lead(filling.deal, trump)
        for card in filling.played:
            hand.apply(card.bit)
        return hand

    def real(self, filling: OpenHand) -> list[BySeat]:
        found = []
        for trump in self._trumps:
            start = self._at_the_table(filling, trump)
            for cards in 0, *self.leads:
                hand = start.copy()
                if cards:
                    hand.apply(cards & -cards)
                hand.finish()
                found.append(tuple(won for won, _ in hand.result))
        return found

    def open(self, filling: OpenHand, limits: Limits) -> list[BySeat] | None:
        """Return None if the time ran out."""
        found = []
        for trump in self._trumps:
            deal = filling.deal
            if self.discards:
                deal = Deal(self._rules, tuple(map(Hand.from_bits, self._at_the_first_lead(deal, trump).hands)))
            position = Position.start(deal, trump, leader=self._leader, played=filling.played)
            with limits.searcher(self._rules, within=limits.time_left()) as searcher:
                (now, _), after = search(searcher, Ending.of(position), each_card=bool(self.leads))
                if searcher.stopped:
                    return None
            rows = [now, *(next(tricks for cards, tricks in after if cards & lead) for lead in self.leads)]
            found += [tuple(map(add, position.won, tricks)) for tricks in rows]
        return found
