"""The questions with all cards face up: the tricks, the discard, and where the cards lie."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

import teendo
from teendo_cli.service.answers import Json, deal_json, error_json, pick, plain, range_json, rules_json
from teendo_cli.service.hands import HandQuestion
from teendo_cli.service.keys import SWITCH, Key, Kind, Search, read_number, read_switch

STEPS = 100  # Of the progress of discards, which covers all the trumps.


def _read_seats(seats: Any) -> Any:
    listed = re.findall(r"[^\s,;()\[\]]+", seats) if isinstance(seats, str) else seats
    return tuple(map(read_number, listed)) if isinstance(listed, list) else listed


def _read_wish(value: object) -> bool | None:
    """An answer has its result under the key that asked for it, and so asks for it again."""
    is_a_result = isinstance(value, dict | list) or (isinstance(value, str) and bool(re.search("[= ]", value)))
    return is_a_result or read_switch(value)


_WISH = SWITCH._replace(read=_read_wish)
_COMPARE = "Also find the best beside a named one, and any full caught."
_RIVALS = "For the selfish result, whom each seat would hurt: 1,2,0 unless given."
_LINE = Key(_WISH, "Show the play behind the guarantee or selfish result.", ("--line-of-play", "--line"))
_SEAT = "Whose a lone hand is. In a whole deal, show the play behind this seat's guarantee."


@dataclass(eq=False, repr=False)
class Solved:
    """The guarantees, and whichever of the rest were asked for."""

    deal: teendo.Deal  #: Before any discard.
    results: Mapping[teendo.Suit, teendo.Result]  #: For the trump that was named, or else for each suit.
    position: teendo.Position | None = None  #: If a trump was named: after the discard and the cards played.
    best_trump: teendo.Suit | None = None  #: If none was.
    discard_named: bool = False
    cards: teendo.CardValues | None = None
    full_caught: "teendo.FullCaught | None" = None
    selfish: "Mapping[teendo.Suit, teendo.SelfishResult]" = field(default_factory=dict)
    selfish_cards: "teendo.SelfishCardValues | None" = None
    spread: "Mapping[teendo.Suit, teendo.SelfishSpread]" = field(default_factory=dict)
    line: "teendo.Line | None" = None  #: For the trump that was named, or else the best.
    #: Why the rest is missing, if only the guarantees, or only some of them, were in reach.
    stopped: teendo.SearchStopped | teendo.SearchInterrupted | None = None

    @property
    def rivals(self) -> tuple[int, ...] | None:
        """Those of the selfish results, if there are any."""
        return next((result.rivals for result in self.selfish.values()), None)

    @property
    def call(self) -> teendo.Suit:
        """The trump that was named, or else the one to recommend."""
        return self.results.call if isinstance(self.results, teendo.TrumpTable) else next(iter(self.results))

    def unsolved(self, told: teendo.ToldHand) -> list[teendo.Suit]:
        """Return the rows that a table lacks, as time ran out."""
        return [] if self.position else [each for each in told.contracts if each not in self.results]

    def verdict(self, told: teendo.ToldHand) -> tuple[str, ...]:
        """Return the answer in sentences, with one recommendation."""
        names = told.players or told.rules.roles
        if isinstance(self.results, teendo.TrumpTable):
            verdict, missing = self.results.verdict(names), ", ".join(each.word for each in self.unsolved(told))
            return (*verdict, f"That leaves out {missing}: not solved in time.") if missing else verdict
        first, *others = self.results[self.call].verdict(names, told.needs)
        said = [f"{'In' if self.call == teendo.Suit.MISERE else 'With'} {self.call.word}, {first}", *others]
        if self.cards and (card := self.cards.best):
            position = self.cards.position
            said.append(f"{names[position.to_play]} should {'play' if position.trick else 'lead'} {card.symbol}.")
        return tuple(said)


class Solve(Search, HandQuestion):
    """The tricks that each seat can be sure of.

    With no trump, it asks about each suit. With unnamed cards that matter, the answer is a range for each trump.
    """

    seat: Annotated[Any, HandQuestion.KEYS["seat"]._replace(meaning=_SEAT)] = None
    cards: Annotated[bool | None, Key(_WISH, "Also value each legal card, if there is a trump.")] = None
    selfish: Annotated[bool, Key(_WISH, "Also give the result when all play only for themselves.")] = False
    line_of_play: Annotated[bool, _LINE] = False
    rivals: Annotated[Any, Key(Kind(("array", "string"), "SEATS", _read_seats), _RIVALS, rare=True)] = None
    spread: Annotated[bool, Key(_WISH, "Also give the selfish result for every choice of rivals.", rare=True)] = False

    def answer(self, limits: teendo.Limits) -> "Solved | list[teendo.ResultRange]":
        told = self.told
        rivals = told.rules.check_rivals(self.rivals)  # Before a long search, not after it.
        if (hand := told.open(limits)) is None:
            for name in filter(vars(self).get, ("selfish", "rivals", "spread", "line_of_play")):
                advice = "without that, ask for the tricks alone"
                raise teendo.InputError(f"{name.replace('_', ' ')} needs every card named: {advice}")
            trumps = [told.trump] if told.trump else told.contracts
            return [teendo.solve_range(told, trump, within=limits) for trump in trumps]
        found = self._under(told.trump, hand, limits) if told.trump else self._every_trump(hand, limits)
        try:
            if hand.deal.kitty and may_go_full_caught(hand.deal) and not (hand.played or found.stopped):
                found.full_caught = teendo.full_caught(hand.deal, within=limits)
            if self.wants_more and not found.stopped:
                self._add_to(found, rivals, limits)
        except teendo.SearchStopped as stopped:
            found.stopped = stopped
        return found

    def _every_trump(self, hand: teendo.OpenHand, limits: teendo.Limits) -> Solved:
        if hand.discard:
            raise teendo.InputError("a discard is given, so name the trump too")
        try:
            table = teendo.trump_table(hand.deal, leader=self.told.leader, spent=self.told.spent, within=limits)
        except (teendo.SearchStopped, teendo.SearchInterrupted) as stopped:
            if not stopped.done:
                raise
            return Solved(hand.deal, stopped.done, best_trump=stopped.done.best, stopped=stopped)
        return Solved(hand.deal, table, best_trump=table.best)

    def _add_to(self, found: Solved, rivals: tuple[int, ...], limits: teendo.Limits) -> None:
        """Add the selfish results and the line, each as soon as it is found."""
        deal, leader = found.deal, self.told.leader
        starts = {suit: found.position or teendo.Position.start(deal, suit, leader=leader) for suit in found.results}
        if (self.selfish or self.rivals) and found.cards is not None:
            found.selfish_cards = teendo.selfish_card_values(found.position, rivals=rivals, within=limits)
            found.selfish = dict.fromkeys(starts, found.selfish_cards.now)
        elif self.selfish or self.rivals:
            found.selfish = {key: teendo.solve_selfish(at, rivals=rivals, within=limits) for key, at in starts.items()}
        if self.spread:
            found.spread = {suit: teendo.selfish_spread(at, within=limits) for suit, at in starts.items()}
        if self.line_of_play or self.seat is not None:
            whose: Json = {"rivals": found.rivals} if self.seat is None else {"seat": self.told.seat}
            found.line = teendo.line_of_play(starts[found.best_trump or found.call], within=limits, **whose)

    @property
    def wants_more(self) -> bool:
        return bool(self.selfish or self.rivals or self.spread or self.line_of_play or self.seat is not None)

    def _under(self, trump: teendo.Suit, hand: teendo.OpenHand, limits: teendo.Limits) -> Solved:
        leader, named = self.told.leader, bool(hand.discard)
        if (position := hand.position(trump, leader)).deal.kitty:
            hand = hand._replace(discard=tuple(teendo.best_discard(position, within=limits).cards))
            position = hand.position(trump, leader)
        each_card = self.cards or self.played is not None or hand.played
        cards = teendo.card_values(position, within=limits) if each_card else None
        result = teendo.solve(position, within=limits) if cards is None else cards.now
        results = {trump: replace(result, discard=teendo.Hand(hand.discard))}
        return Solved(hand.deal, results, position, None, named, cards)

    def json(self, found: "Solved | list[teendo.ResultRange]") -> Json:
        """The answer repeats the question, so it can be asked again."""
        told = self.told
        fields = rules_json(told.rules) | {"deal": told.deal, "quotas": told.rules.quotas_in(told.trump)}
        fields |= {"needs": told.needs, "leader": told.leader}
        return fields | (_ranges_json(found, told) if isinstance(found, list) else _solved_json(found, told))


def _solved_json(found: Solved, told: teendo.ToldHand) -> Json:
    fields = {"deal": str(found.deal), "verdict": found.verdict(told)} | (pick(found, "rivals") if found.rivals else {})
    if found.position is None:
        fields |= {"trumps": {trump: _trump_json(found, trump, told) for trump in found.results}}
        fields |= pick(found, "best_trump call")
    else:
        played = {} if found.cards is None else {"played": " ".join(found.position.played)}
        fields |= {"trump": found.position.trump} | played | _trump_json(found, found.position.trump, told)
    if notes := kitty_notes(found.deal) * (not found.discard_named):
        fields["notes"] = notes
    if found.cards is not None:
        cards = {card: result.guaranteed for card, result in found.cards.items()}
        fields |= {"to_play": found.cards.position.to_play, "cards": cards, "best_card": found.cards.best}
    if found.selfish_cards is not None:
        fields["selfish_cards"] = {card: result.tricks for card, result in found.selfish_cards.items()}
        fields["best_selfish_card"] = found.selfish_cards.best
    if found.full_caught:
        fields["full_caught"] = _full_caught_json(found.full_caught)
    if found.line:
        fields["line_of_play"] = _line_json(found.line)
    if unsolved := found.unsolved(told):
        fields["unsolved"] = unsolved
    if found.deal.is_whole and (unsolved or not found.stopped):
        fields["marks"] = _marks_json(found, told)
    if found.stopped:
        fields |= error_json(teendo.SearchStopped(str(found.stopped), found.stopped.lower, found.stopped.upper))
    return fields


def _result_json(result: teendo.Result, told: teendo.ToldHand) -> Json:
    return range_json(result) | {"share": result.share, "outlook": result.outlook_for(needs_under(result.trump, told))}


def _trump_json(found: Solved, trump: teendo.Suit, told: teendo.ToldHand) -> Json:
    fields = _result_json(result := found.results[trump], told)
    if result.discard:
        fields |= {"discard": " ".join(result.discard), "guarantee": result.guaranteed[result.rules.caller]}
    if trump in found.selfish:
        fields["tricks"] = found.selfish[trump].tricks
    if trump in found.spread:
        fields["spread"] = [pick(one, "rivals tricks") for one in found.spread[trump].values()]
    return fields


def _line_json(line: "teendo.Line") -> Json:
    return {
        "trump": line.end.trump,
        **pick(line, "seat tricks" if line.rivals is None else "rivals tricks"),
        "played": " ".join(line.played),
        "leaders": [trick.leader for trick in line],
        "winners": [trick.winner for trick in line],
    }


def _marks_json(found: Solved, told: teendo.ToldHand) -> Json:
    """Return each trump's and card's tricks against the needs: the selfish tricks if they were asked for."""
    if found.selfish:
        tricks = {key: one.tricks for key, one in (*found.selfish.items(), *(found.selfish_cards or {}).items())}
    else:
        tricks = {key: one.guaranteed for key, one in (*found.results.items(), *(found.cards or {}).items())}

    def marks(trump: teendo.Suit, by_seat: Sequence[int]) -> list[str]:
        pairs = zip(by_seat, needs_under(trump, told), strict=True)
        return [str(own) if need is None else teendo.quota_mark(own, need, trump) for own, need in pairs]

    return {key: marks(key if isinstance(key, teendo.Suit) else found.call, by_seat) for key, by_seat in tricks.items()}


def needs_under(trump: teendo.Suit, told: teendo.ToldHand) -> Sequence[int | None]:
    return teendo.tell(told, trump).needs if trump == teendo.Suit.MISERE else told.needs


def _ranges_json(by_trump: "list[teendo.ResultRange]", told: teendo.ToldHand) -> Json:
    def under(found: "teendo.ResultRange") -> Json:
        exact = _result_json(found.result, told) if found.result else {}
        return exact | pick(found, "lower upper settled_by cases fillings exhaustive")

    if told.trump is None:
        return {"trumps": {found.trump: under(found) for found in by_trump}}
    [found] = by_trump
    cards = {card: {"lower": lower, "upper": upper} for card, (lower, upper) in found.cards.items()}
    return pick(found, "trump to_play") | {"played": " ".join(found.played), "card_ranges": cards} | under(found)


class Discards(NamedTuple):
    deal: teendo.Deal
    #: For each trump: the discard that was named, or else the best; and the best, to compare a named one with.
    by_trump: list[tuple[teendo.Discard, teendo.Discard | None]]
    full_caught: "teendo.FullCaught | None"


class Discard(Search, HandQuestion):
    """The best discard, or the worth of one.

    With no trump, it asks about each suit.
    """

    compare: Annotated[bool, Key(SWITCH, _COMPARE, flags=None)] = False

    def answer(self, limits: teendo.Limits) -> Discards:
        told, named = self.told.at_the_discard()
        if (hand := told.open(limits)) is None:
            raise teendo.InputError("the best discard needs every card named: with x or ?, ask advise")
        parts_done = dict.fromkeys([told.trump] if told.trump else told.contracts, 0.0)

        def choose(trump: teendo.Suit, own: teendo.Limits) -> tuple[teendo.Discard, teendo.Discard | None]:
            def note(done: int, total: int) -> None:
                parts_done[trump] = done / total
                limits.report(int(STEPS * sum(parts_done.values()) / len(parts_done)), STEPS)

            start: Json = {"leader": told.leader, "progress": note, "within": own}
            made = teendo.best_discard(hand.deal, trump, discard=named or None, **start)  # First, as it may be refused.
            return made, teendo.best_discard(hand.deal, trump, **start) if named and self.compare else None

        if told.trump:
            by_trump = [choose(told.trump, limits)]
        else:
            with limits.in_order(choose, told.contracts) as chosen:
                by_trump = list(chosen)
        is_asked = self.compare and may_go_full_caught(hand.deal)
        return Discards(hand.deal, by_trump, teendo.full_caught(hand.deal, within=limits) if is_asked else None)

    def json(self, found: Discards) -> Json:
        def one(made: teendo.Discard) -> Json:
            return {"discard": " ".join(made.cards), "guarantee": made.guarantee, "after_discard": str(made.deal)}

        told = self.told
        trumps = {made.trump: one(made) | ({"best": one(best)} if best else {}) for made, best in found.by_trump}
        return {
            **deal_json(found.deal),
            "leader": told.leader,
            "caller": told.rules.caller,
            **({"notes": notes} if (notes := kitty_notes(found.deal)) else {}),
            **({"trump": told.trump, **trumps[told.trump]} if told.trump else {"trumps": trumps}),
            **({"full_caught": _full_caught_json(found.full_caught)} if found.full_caught else {}),
        }


def may_go_full_caught(deal: teendo.Deal) -> bool:
    return deal.rules.full_caught and deal.is_whole


def _full_caught_json(caught: "teendo.FullCaught") -> Json:
    sure = [pick(one, "seat trump") | {"discard": " ".join(one.cards)} for one in caught.sure]
    return {"leads": caught.leads, "sure": sure}


class Layout(HandQuestion):
    """Where the cards of a deal lie.

    It has as much detail as a page needs to know no rule.
    """

    def reply(self, limits: teendo.Limits) -> Json:
        told = self.told
        if (hand := told.open(limits)) is None:
            raise teendo.InputError("a position needs every card named, with no x or ?")
        deal, needs = hand.deal, told.needs if hand.deal.is_whole else None
        about = deal_json(deal) | {"players": self.names, "needs": needs, "leader": told.leader}
        if told.trump is None:
            piles, discardable = [list(map(list, own)) for own in deal.piles], list(deal.discardable(deal.rules.caller))
            return about | pick(deal, "hands kitty") | {"piles": piles, "discardable": discardable}
        position = hand.position(told.trump, told.leader)
        return {
            **about,
            **play_json(position),
            "hands": [[card for card in cards if card not in position.played] for cards in position.deal.hands],
            "piles": [[_pile(position, seat, pile) for pile in own] for seat, own in enumerate(deal.piles)],
            "kitty": plain(position.deal.kitty),
            "to_play": position.to_play if position.legal else None,
            "legal": plain(position.legal),
        }


def play_json(play: "teendo.Position | teendo.View") -> Json:
    return {
        "trump": play.trump,
        "high_sevens": play.ranking.high_sevens[::-1],
        "played": " ".join(play.played),
        "seats": [play.seat_of(place) for place in range(len(play.played))],
        "winners": play.leaders[1:],
        "tricks": play.won,
    }


def _pile(position: teendo.Position, seat: int, pile: teendo.Pile) -> tuple[teendo.Card | None, teendo.Card | None]:
    """Return the pile's face-up and face-down cards, as they are now."""
    face_up = next((card for card in pile if card in position.hands[seat]), None)
    return face_up, pile.under if pile in position.piles[seat] else None


def kitty_notes(deal: teendo.Deal) -> list[str]:
    """Return what must be said of a best discard."""
    note = "The discard is chosen with the kitty in view. At the table it is not, so the dealer may take fewer tricks."
    return [note] if deal.kitty and not deal.rules.kitty_first else []
