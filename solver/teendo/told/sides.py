"""One seat's side of a told hand: what it saw at each moment, in each of a few ways for the unnamed cards to fall."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from itertools import chain, islice

from teendo.core.cards import NO_CARDS, Hand, Suit, symbols
from teendo.core.errors import InputError
from teendo.core.marks import UNKNOWN, Mark, all_named, marks_of, named
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.placings import lacking
from teendo.game.actions import Action, Phase, Verb, happened
from teendo.game.table import HandState
from teendo.game.view import View
from teendo.told.fillings import Fillings
from teendo.told.hand import UNKNOWN_HAND, ToldHand
from teendo.told.replay import Replay

MOST_WAYS = 6
_TRIES = 24
_HIGHEST_DISCARD = 10  # A discard that is not told is taken to be side cards up to this rank,
_LOWEST_IN_MISERE = 9  # or in misère cards from this one.
_UNTOLD = {
    Phase.PULL: "The pulls are not told, so the hands are taken as they were played, with nothing known from a pull.",
    Phase.GIVE: "No gifts are told, so the hands are taken as they were played, with nothing known from the exchange.",
}


@dataclass(frozen=True, kw_only=True)
class HalfSeenView(View):
    """The first of the `ways` in which the unnamed cards can have fallen. Advice draws its deals from them all."""

    ways: tuple[View, ...]
    unnamed: Hand  #: The cards that any of the ways has made up.
    unsure: Hand  #: Those of the seat's own that may not have been there.
    forgotten: bool  #: Some of them were not even known to be small.
    note: str


class Side:
    """With `asks`, the seat is the one to decide next. Otherwise its earlier choices are to be judged."""

    def __init__(self, told: ToldHand, seat: int, *, asks: bool, replay: Replay | None = None) -> None:
        self.seat, self._asks = seat, asks
        self._told = told = told._seated(seat)
        replay = replay if replay and replay.told is told else self._replayed(told)
        self._named, self._small = told._named, NO_CARDS
        self.notes = [_UNTOLD[phase] for phase in _UNTOLD if phase in replay.untold]
        seen = (move for move in replay.moves if seat in move.seats or move.event.verb == Verb.DEFER)
        # Which cards came from the kitty matters only for knowing the hand, and a discard is made up only to judge by.
        is_whole = isinstance(told._cards, Deal)
        spared = {Verb.TAKE} if not replay.as_dealt else set()
        spared |= {Verb.DISCARD} if asks and Phase.DISCARD in replay.untold and not is_whole else set()
        self._moves = [
            (event.verb, marks) for event, marks in seen if event.verb not in spared and not all_named(marks)
        ]
        own = [*told._hands[seat].held, *(mark for _, marks in self._moves for mark in marks)]
        if not asks and told._played and len(told._hands[seat].held) == told.rules.call_cards < told.tricks:
            own += [UNKNOWN] * (not told._is_as_now(seat) and not told.rules.piles)
        self.replays = [replay]
        if not all_named([*own, *told._played]):
            self._fill_in(own, Phase.DISCARD in replay.untold and any(verb == Verb.DISCARD for verb, _ in self._moves))

    def _replayed(self, told: ToldHand) -> Replay:
        if self._asks:
            return _up_to_the_question(told)
        replay = Replay(told)
        with suppress(InputError):  # Then only what came before is judged.
            replay.go_on()
        return replay

    def _fill_in(self, own: Sequence[Mark], discard_untold: bool) -> None:
        told = self._with_own_small_cards(self._told)
        if not told._played and (all_named(own) or (not self._moves and all(mark.is_remembered for mark in own))):
            self.replays = [self._replayed(told)]
            return
        fillings = self._fillings(told, discard_untold)
        if whole := (None if told._face_up else fillings.worked_out()):
            self._named, self.replays = told.rules.pack - self._small, [self._replayed(whole)]
            return
        if self._moves or not all_named(told._hands[self.seat].held) or UNKNOWN in own:
            tellings: Iterator[ToldHand] = map(self._as_seen, fillings.namings())
        else:
            tellings = (told._with_played(marks_of(fillings.course(number).played)) for number in range(_TRIES))
        found: dict[object, Replay] = {}
        for way in islice(tellings, _TRIES):
            found.setdefault((way._played, way._hands[self.seat], *way._moved.values()), self._replayed(way))
            if len(found) == MOST_WAYS:
                break
        self.replays = list(found.values())
        if discard_untold:
            cards = "high cards" if told.trump == Suit.MISERE else "low side cards"
            self.notes.append(f"{told._names[self.seat]}'s discard is not told, so it is taken to be {cards}.")

    def _fillings(self, told: ToldHand, discard_untold: bool) -> Fillings:
        to_play = self.seat if self._asks and told._played else None
        if discard_untold:
            order = ranking(told.rules, told.trump or Suit.NO_TRUMP)
            kept = order.trumps | Hand(card for card in told.rules.pack if card.rank > _HIGHEST_DISCARD)
            if told.trump == Suit.MISERE:
                kept = Hand(card for card in told.rules.pack if card.rank < _LOWEST_IN_MISERE)
            with suppress(InputError):
                return Fillings(told, [lacking(told.rules.seats, kept.bits, "")], to_play=to_play, explain=False)
        return Fillings(told, to_play=to_play)

    def _with_own_small_cards(self, told: ToldHand) -> ToldHand:
        """Give the seat's small cards the same names in every way: the lowest that are free, if that fits."""
        hand, rules = told._hands[self.seat], told._marking
        if not any(mark.small for mark in hand.held):
            return told

        def named_from(cards: Hand) -> ToldHand:
            self._small, held = NO_CARDS, []
            for mark in hand.held:
                if mark.small and not (free := Hand.from_bits(mark.could_be(rules)) & cards - self._small):
                    raise InputError(f"no card is left to be {mark.phrase} in your hand: x is a nine or lower")
                held.append(Mark(min(free)) if mark.small else mark)
                self._small |= min(free) if mark.small else NO_CARDS
            return told._with_hand(self.seat, tuple(held))

        if Mark(small=True) in hand.held:
            raise InputError("say which suit your small card is, as in xS")
        if not (told._played or self._moves) or told._is_as_now(self.seat) or rules.piles:
            return named_from(rules.pack - self._named)
        with suppress(InputError):
            lowest = named_from(rules.pack - self._named)
            Fillings(lowest, explain=False, to_play=self.seat if self._asks else None)
            return lowest
        way = next(self._fillings(told, False).namings())
        return named_from(named(way._hands[self.seat].held) - named(hand.held))

    def _as_seen(self, whole: ToldHand) -> ToldHand:
        """Forget the made-up cards that the seat did not see."""
        told = self._told
        own = {verb for verb, _ in self._moves}
        hands = tuple(whole._hands[at] if at == self.seat else hand for at, hand in enumerate(told._hands))
        kitty = whole._kitty if Verb.TAKE in own else told._kitty
        moved = {key: cards for key, cards in whole._moved.items() if key[0] in own}
        return replace(whole, _cards=hands, _kitty=kitty, _moved=moved)

    def view(self, number: int) -> View | None:
        """Return the seat's view at a moment. None if it may not have been its turn, or may have had other choices."""
        if any(replay.to_act(number) != self.seat for replay in self.replays):
            return None
        sure = self._named | self._small
        views = list(dict.fromkeys(replay.view(number) for replay in self.replays))
        first = views[0]
        ways = tuple(view for view in views if view.hand & self._small == first.hand & self._small)
        if len({_offered(view) & sure for view in ways}) > 1:
            return None
        in_sight = [card for view in ways for card in (*view.hand, *view.played)]
        in_sight += (card for view in ways for event in view.events for card in event.cards)
        if not (unnamed := Hand(in_sight) - self._named):
            return first
        places = [place for place, mark in enumerate(self._told._played[: len(first.played)]) if not mark.card]
        said = [f"Your small cards are taken to be {symbols(small)}."] if (small := first.hand & self._small) else []
        if guessed := first.hand - sure:
            said.append(f"Your cards that are not named are taken to be like {symbols(guessed)}.")
        if places:
            tried = "; ".join(dict.fromkeys(symbols(view.played[place] for place in places) for view in ways))
            said.append(f"The unnamed cards played are taken to be {'one of these: ' * (';' in tried)}{tried}.")
        return HalfSeenView(
            **{field.name: getattr(first, field.name) for field in fields(View)},
            ways=ways,
            unnamed=unnamed,
            unsure=Hand(card for view in ways for card in view.hand) - sure,
            forgotten=bool(guessed) or any(not self._told._played[place].small for place in places),
            note=" ".join(said),
        )

    def choices(self) -> Iterator[tuple[int, View, Action]]:
        """Yield the seat's choices that are known, as are the cards that they were made on, each with its moment."""
        first, rules = self.replays[0], self._told.rules
        leads_as_usual = first.table.to_act == self._told.leader or first.table.phase != Phase.PLAY
        for number, action in first.actions():
            place = number - len(first.moments)
            is_allowed = (place >= 0 or leads_as_usual) and action.suit in (None, *rules.contracts)
            if first.to_act(number) != self.seat or not is_allowed:
                continue
            mark = self._told._played[place] if place >= 0 and self._named | self._small != rules.pack else None
            if not (view := self.view(number)) or (mark and not mark.is_remembered):
                continue
            moved_since = view.phase != Phase.PLAY and (rules.kitty_size or view.phase != Phase.TRUMP)
            is_unknown = first.told._settled and moved_since
            if len(view.hand) == _size_due(view) and not is_unknown and action.blind.cards <= self._named | self._small:
                yield number, view, action


def _size_due(view: View) -> int:
    turned = sum(event.count for event in view.events if event.verb == Verb.DEFER)
    return view.rules.call_cards + turned if view.phase == Phase.TRUMP else view.hand_sizes[view.seat]


def _offered(view: View) -> Hand:
    if view.phase in (Phase.PLAY, Phase.RETURN):
        return Hand(card for action in view.legal for card in action.cards)
    return view.hand


def _is_asked(table: HandState, told: ToldHand) -> bool:
    """Tell whether this is the decision that somebody has in mind who tells only what they think matters."""
    phase, rules, seat = table.phase, told.rules, told.seat
    if seat not in (None, table.to_act):
        return False
    if told._phase:
        return phase == told._phase
    if phase in (Phase.GIVE, Phase.TRUMP, Phase.RETURN):
        return True
    hand = named(told._hands[0 if len(told._hands) == 1 else table.to_act].held)
    if phase == Phase.SAND:
        return bool(told._kitty) and not hand & named(told._kitty)
    if phase == Phase.DISCARD:
        return len(hand) > rules.tricks or bool(told._as_dealt) or seat not in (None, told.leader)
    return phase in (Phase.OWE, Phase.CAUGHT) and seat not in (None, told.leader)


def view_now(told: ToldHand) -> View:
    if told.tricks < told.rules.tricks:
        raise InputError(f"advice needs whole hands of {told.rules.tricks} cards: give the tricks so far as played")
    if len(told._played) >= told.rules.seats * told.tricks:
        raise InputError(f"all {told.tricks} tricks have been played: name an earlier card or action with at")
    seats, replay = list(range(told.rules.seats)) if told.seat is None else [told.seat], None
    if all_named(told._played) and (len(told._hands) > 1 or told.seat is None):
        seats = [_seat_to_act(replay := _up_to_the_question(told))]
    found, errors = [], []
    for seat in seats:
        try:
            found.append(_view_of(told, seat, replay))
        except InputError as error:
            errors.append(error)
    if len(found) > 1:
        raise InputError("the unnamed cards leave it open who is to play: say which seat you are")
    if not found:
        raise errors[_likeliest(told, seats)]
    return found[0]


def _likeliest(told: ToldHand, seats: Sequence[int]) -> int:
    """Return the place of the seat whose trouble is worth naming: the one to play, if the hands are left aside."""
    with suppress(InputError):
        if len(seats) > 1:
            hands = (UNKNOWN_HAND,) * told.rules.seats if len(told._hands) == 1 else told._cards
            return Fillings(replace(told, _cards=hands), explain=False).course(0).to_play
    return 0


def _up_to_the_question(told: ToldHand) -> Replay:
    replay = Replay(told)
    if told._phase or not told._in_full:
        replay.go_on(lambda table: _is_asked(table, told))
    return replay


def _seat_to_act(replay: Replay) -> int:
    told, phase, seat = replay.told, replay.table.phase, replay.to_act(replay.now)
    if phase is None:
        raise InputError("the hand was thrown in, so there is nothing to decide")
    if told._phase not in (None, phase):
        whose = "nobody has" if told.seat is None else f"seat {told.seat} does not have"
        raise InputError(f"{whose} the decision '{told._phase}' to make, after what is told and with those tricks up")
    if told.seat not in (None, seat):
        raise InputError(f"it is not seat {told.seat}'s turn at '{phase}', but seat {seat}'s")
    two_give = phase == Phase.GIVE and len({debt.creditor for debt in replay.table.debts}) > 1
    if told.seat is None and len(told._hands) == 1 and (two_give or phase in (Phase.REDEAL, Phase.OWE, Phase.CAUGHT)):
        raise InputError(f"say which seat you are, to be advised on '{phase}'")
    return seat


def _view_of(told: ToldHand, seat: int, replay: Replay | None) -> View:
    side = Side(told, seat, asks=True, replay=replay)
    if told._in_full and UNKNOWN in told._seated(seat)._hands[seat].held and side._named != told.rules.pack:
        raise InputError(f"{told._names[seat]} is to act then, but the record does not have all their cards")
    if (view := side.view(side.replays[0].now)) is None:
        if len(turns := {replay.to_act(replay.now) for replay in side.replays}) == 1 and seat not in turns:
            raise InputError(f"it is not seat {seat}'s turn, but seat {turns.pop()}'s")
        if any(not (mark.card or mark.suit) for mark in told._played[-(len(told._played) % told.rules.seats) :][:1]):
            raise InputError("your choice depends on the suit that was led: say which, as in ?H")
        raise InputError("your choice depends on cards of your own that are not named")
    if isinstance(view, HalfSeenView) and view.unsure and not (told._in_full and side._moves):
        raise InputError("name each of your own cards, or give its suit if it is small, as in xS")
    _check(view)
    return view


def _check(view: View) -> None:
    """Catch the slips that need no deal to be found."""
    rules, seat = view.rules, view.seat
    if view.phase in (Phase.CAUGHT, Phase.SAND) and not view.sand:
        raise InputError("say which two cards are the sand")
    for side, (shown, tops) in enumerate(zip(view.face_up, view.covering, strict=True)):
        if len(shown | tops) > rules.piles or not 0 <= view.hand_sizes[side] <= rules.tricks - 2 * rules.piles:
            advice = "list each, with (?) after it if a card lies under it"
            raise InputError(f"the face-up cards do not add up for seat {side}: {advice}")
        if rules.turn_at_once and (played := tops - shown):
            raise InputError(f"the card under {symbols(played)} is turned at once, so list that one in its place")
        if stale := tops - shown - Hand(card for at, card in enumerate(view.trick) if view.leaders[-1] + at == side):
            raise InputError(f"{symbols(stale)} has been played, so it is not on seat {side}'s piles")
    if len(view.hand) != (size := _size_due(view)):
        may_be_later = view.phase == Phase.TRUMP and len(view.hand) > size
        hint = ". If trump has been named, say which; if not, give the first cards" * may_be_later
        raise InputError(f"in {rules} seat {seat} should now hold {size} cards, not {len(view.hand)}{hint}")
    gone = view.discard | (view.sand if not happened(view.events, Verb.TAKE) else NO_CARDS)
    if twice := (view.hand | Hand(view.played)) & gone | view.hand & Hand(chain(*view.face_up)):
        raise InputError(f"{symbols(twice)} cannot be in two places")
    if not rules.piles:
        _check_following(view)
    elif revoked := [suit for suit in view.voids[seat] if view.hand & view.ranking.suits[suit]]:
        raise InputError(f"seat {seat} did not follow {revoked[0].word}, but holds some")


def _check_following(view: View) -> None:
    """Put each card to the rule of play, with all that its player is known to have held at the time."""
    held = [view.hand if seat == view.seat else NO_CARDS for seat in range(view.rules.seats)]
    seats, order, first_revoke = view.rules.seats, view.ranking, None
    for place in reversed(range(len(view.played))):
        (trick, turn), seat, card = divmod(place, seats), view.seat_of(place), view.played[place]
        held[seat] |= card
        if turn and card not in (legal := order.legal(held[seat], view.played[place - turn : place])):
            first_revoke = f"trick {trick + 1}: {card.symbol} is a revoke, as seat {seat} had {max(legal).symbol}"
    if first_revoke:
        raise InputError(first_revoke)


def before(told: ToldHand, action: str | Action) -> ToldHand:
    wanted = Action.parse(action) if action != "trump" else Action("trump")
    if told._played and len(told._hands) > 1 and not isinstance(told._cards, Deal) and not told.rules.piles:
        told = Fillings(told).worked_out() or told  # Later cards may be what shows the hands.
    if wanted.verb == "play" and Mark(wanted.card) in told._played:
        if told.seat is not None and told._is_as_now(told.seat):
            told = told._with_hand(told.seat, marks_of(Replay(told).hands_now[told.seat]))
        earlier = told._with_played(told._played[: told._played.index(Mark(wanted.card))])
        return replace(earlier, _phase=Phase.PLAY, seat=None if len(told._hands) > 1 and told._in_full else told.seat)
    replay = Replay(told if len(told._hands) > 1 or told.seat is None else told._seated(told.seat))
    for number, (table, made, _, steps) in enumerate(replay.moments):
        if wanted in (made, Action(made.verb)) or (wanted.verb, made.verb, wanted.suit) == ("trump", "defer", None):
            hands_then = () if replay.as_dealt or len(told._hands) == 1 else replay.table_at(number).hands
            for seat, hand in enumerate(hands_then):
                told = told._with_hand(seat, marks_of(hand)) if told._hands[seat] != UNKNOWN_HAND else told
            told = replace(told, _steps=told._steps[:steps], _plays=(), _face_up=(), _as_dealt=replay.as_dealt)
            return replace(told, trump=table.trump, leader=0, _phase=table.phase, seat=table.to_act)
    if wanted.verb == replay.table.phase and not wanted.cards:
        return told
    raise InputError(f"'{wanted}' is not in hand {told.number}")


def call_in(told: ToldHand) -> View:
    """Return the caller's view when trump was to be named."""
    rules, told = told.rules, told._seated(told.rules.caller)
    if told.trump:
        told = before(told, "trump")
    held = told._first or told._hands[rules.caller].held
    if not told._steps and len(held) != rules.call_cards:
        hint = ": say which with first" if len(held) > rules.call_cards else ""
        raise InputError(f"in {rules} trump is called on {rules.call_cards} cards, but here are {len(held)}{hint}")
    return view_now(replace(told, _phase=Phase.TRUMP, _later=None))
