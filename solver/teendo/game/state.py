"""The referee: one immutable state for a whole match of any game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from teendo.core.cards import NO_CARDS, Card, Hand, Suit, symbols
from teendo.core.errors import IllegalActionError, InputError
from teendo.core.rules import OfAGame, Rules
from teendo.deals.deal import Deal
from teendo.deals.dealing import chance, fresh_seed
from teendo.deals.notation.any_form import seated
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.position import Position
from teendo.game import table as dealing
from teendo.game.actions import CHANCE_VERBS, Action, Phase, one_card_each
from teendo.game.phases import calling, carry_out, open_hand, pulling
from teendo.game.phases.play import playable
from teendo.game.standing import Debt, Standing
from teendo.game.table import Dealt, HandState, view_in_hand
from teendo.game.view import View


@dataclass(frozen=True)
class PastHand:
    """A hand that is over or was thrown in. It has no table if only its tricks are known."""

    before: Standing  #: Without its `hands`, which would make a stored match grow as the square of its length.
    table: HandState | None


@dataclass(frozen=True, repr=False)
class GameState(OfAGame):
    """A match at one moment. It knows every card, so hand a player or a bot its `view`, never the state.

    `GameState.start` deals the first hand. `GameState(standing, seed)` waits for it to be dealt.
    Seats are those of the hand in play or, between hands, of the next one: `standing.seating` has their players.
    """

    standing: Standing  #: As it was before the hand in play.
    seed: int | None = None
    _table: HandState | None = None
    _past: tuple[PastHand, ...] = ()

    @classmethod
    def start(
        cls,
        game: str | Rules = "3-2-5",
        *,
        seed: int | None = None,
        players: Sequence[str] | None = None,
        dealer: int | str | None = None,
    ) -> "GameState":
        """Deal the first hand. The first `dealer`, a player's name or number, is drawn by lot unless given.

        What each seat is dealt in each hand depends on the game and `seed` alone, so another `dealer` gives
        the same cards to other players.
        """
        rules, seed = Rules(game), fresh_seed(seed)
        dealer = chance("dealer", seed) % rules.seats if dealer is None else dealer
        return cls(Standing.start(rules, players=players, dealer=dealer), seed).apply(Action("deal"))

    @property
    def rules(self) -> Rules:
        return self.standing.rules

    @property
    def phase(self) -> Phase:
        if self._table and self._table.phase:
            return self._table.phase
        return Phase.OVER if self.standing.winners else Phase.DEAL

    @property
    def to_act(self) -> int:
        """The seat whose turn it is. Between hands, the next dealer's."""
        return self._table.to_act if self._table else self.rules.dealer

    @property
    def player(self) -> int:
        """The player whose turn it is."""
        return self.standing.seating[self.to_act]

    @property
    def legal(self) -> tuple[Action, ...]:
        """What the player to act may do. It is empty only when the match is over."""
        return self.view(self.to_act).legal

    @property
    def deal(self) -> Deal | None:
        """The hand in play as it was dealt."""
        return self._table.dealt.deal if self._table else None

    @property
    def trump(self) -> Suit | None:
        return self._table.trump if self._table else None

    @property
    def position(self) -> Position | None:
        """The play of the cards, from the first lead until the last card."""
        return self._table.position if self._table else None

    @property
    def hands_with_play(self) -> tuple[int, ...]:
        """The numbers of the hands whose cards are known up to the first lead at least, and so can be reviewed."""
        return tuple(hand.before.number for hand in self._hands() if hand.table and hand.table.position)

    def view(self, seat: int | None = None) -> View:
        """Return what a seat knows; by default, the seat to act."""
        seat = self.to_act if seat is None else self.rules.check_seat(seat)
        standing, rules, score = self.standing, self.rules, self.standing.by_seat(self.standing.score)
        if self._table:
            return view_in_hand(self._table, seat, standing.names, score)
        view = View(rules=rules, seat=seat, phase=self.phase, to_act=rules.dealer, hand=NO_CARDS, debts=standing.debts)
        return replace(view, score=score, players=standing.names, spent=standing.spent_by_caller)

    def apply(self, action: str | Action) -> "GameState":
        """Return the state after an action, or raise `IllegalActionError` naming the player and what is legal.

        A blind pull and a deferred call may name their cards, as in `pull 9H`. Otherwise the seed picks them.
        """
        action = Action.parse(action)
        if not self._allows(action):
            raise IllegalActionError(refusal(self.view(), action))
        table = self._table
        if table is None:
            if self.seed is None:
                raise InputError("there is no seed to deal by, so the cards must be given")
            return self._begin(dealing.from_seed(self.rules, self._key()))
        if action.verb in CHANCE_VERBS:
            pick = pulling.pulled_card if action.verb == "pull" else calling.turned_cards
            try:
                action = replace(action, cards=pick(table, action.cards))
            except IllegalActionError as error:
                raise IllegalActionError(f"{cannot(self.view(), action)}: {error}") from None
        table = carry_out(table.but(actions=(*table.actions, action)), action)
        return self._at(table)

    def _with_play(self, cards: tuple[Card, ...]) -> "GameState":
        """Do what `apply` does for each of the cards that finish the hand."""
        assert self._table is not None
        assert self.position is not None
        position, actions = self.position._after(cards), self._table.actions + one_card_each("play", cards)
        return self._at(self._table.but(actions=actions, position=position, to_act=position.to_play, phase=None))

    def _at(self, table: HandState) -> "GameState":
        if table.phase:
            return GameState(self.standing, self.seed, table, self._past)
        standing, position = self.standing, table.position
        if position:
            standing = standing.after(position.won, caught=table.caught, owed=table.owed, contract=table.trump)
        return self._after_hand(standing, table)

    def with_deal(self, deal: str | Deal, *, first: str | Iterable[str] = (), settled: bool = False) -> "GameState":
        """Before anyone has acted in a hand, deal these cards instead. Hands that bear the players' names go to them.

        `first` is the five cards on which trump is called. Without it the seed picks them, and with no seed the
        caller is shown the whole hand.
        `settled` says that these are the hands at the first lead, so no card is pulled, given or discarded.
        """
        state = replace(self, _table=None) if self._table and not self._table.actions else self
        if (deal := parse_deal(deal, self.rules)).players:
            deal = seated(deal, self.standing.names)
        if self.seed is not None and not (first or settled) and deal.is_whole:
            first = dealing.first_packet(deal, self.rules.caller, state._key())
        return state._with_cards(deal, first, settled)

    def _with_cards(self, deal: Deal, first: str | Iterable[str], settled: bool) -> "GameState":
        if self.phase != Phase.DEAL:
            raise IllegalActionError(refusal(self.view(), Action("deal")))
        return self._begin(dealing.from_memory(self.rules, self._key(), deal, first, settled))

    def with_tricks(
        self,
        tricks: Sequence[int],
        *,
        caught: int | None = None,
        owed: Iterable[Debt] = (),
        contract: Suit | None = None,
    ) -> "GameState":
        """Score a hand from its tricks, by seat, when its cards, or the last of them, are not known.

        The keywords are as in `Standing.after`. A hand that has been dealt knows them itself.
        """
        table = self._table
        if table:
            caught, owed, contract = table.caught, table.owed, table.trump
        standing = self.standing.after(tricks, caught=caught, owed=owed, contract=contract)
        for seat, won in enumerate(self.position.won if self.position else ()):
            if tricks[seat] < won:
                name = self.standing.names[seat]
                raise InputError(f"{name} (seat {seat}) cannot end on {tricks[seat]}, having already won {won}")
        return self._after_hand(standing, table)

    def history(self, number: int | None = None) -> Iterator[tuple["GameState", Action]]:
        """Yield each action of hand `number` with the state before it; by default, of the last hand dealt.

        To undo, go back to one of these states.
        """
        if (place := self._place_of(number)) is None:
            return
        hand = self._hands()[place]
        assert hand.table is not None
        results = tuple(result for result in self.standing.hands if result.number < hand.before.number)
        state = GameState(replace(hand.before, hands=results), self.seed, None, self._past[:place])
        state = state._begin(hand.table.dealt)
        for action in hand.table.actions:
            yield state, action
            state = state.apply(action)

    def _hands(self) -> tuple[PastHand, ...]:
        """Return every hand so far, the one in play included."""
        return (*self._past, PastHand(replace(self.standing, hands=()), self._table)) if self._table else self._past

    def _moment(self) -> tuple[int, int]:
        """Return a pair that no other moment of the match shares."""
        return len(self._past), len(self._table.actions) if self._table else -1

    def _place_of(self, number: int | None) -> int | None:
        """Return where in `_hands()` the last deal of hand `number` is, or the last deal of all."""
        hands = enumerate(self._hands())
        return max((at for at, hand in hands if hand.table and number in (None, hand.before.number)), default=None)

    def _allows(self, action: Action) -> bool:
        table = self._table
        # The two shortcuts spare building a view for every card, and listing thousands of discards.
        if table and table.position:
            return action.verb == "play" and len(action.cards) == 1 and action.cards <= table.position.legal
        if table and table.phase == Phase.DISCARD and action.verb == "discard":
            return len(action.cards) == self.rules.kitty_size and action.cards <= table.hands[table.to_act]
        return action.blind in self.legal

    def _key(self) -> tuple[int, ...]:
        """Return what fixes the next deal: the seed, the hand's number and how often it was thrown in."""
        if self.seed is None:
            return ()
        last = self._past[-1] if self._past else None
        again = last.table.dealt.key if last and last.table and last.before.number == self.standing.number else ()
        return self.seed, self.standing.number, again[-1] + 1 if again else 0

    def _begin(self, dealt: Dealt) -> "GameState":
        return replace(self, _table=open_hand(dealt, self.standing.debts, self.standing.spent_by_caller))

    def _after_hand(self, standing: Standing, table: HandState | None) -> "GameState":
        return GameState(standing, self.seed, None, (*self._past, PastHand(replace(self.standing, hands=()), table)))

    def __repr__(self) -> str:
        turn = "" if self.phase == Phase.OVER else f", seat {self.to_act} to act"
        return f"<GameState {self.game}, hand {self.standing.number}: {self.phase}{turn}>"


# Why an action is not allowed. Worded from the player's view, so a refusal gives no hidden card away.


def refusal(view: View, action: Action) -> str:
    if view.phase == Phase.OVER:
        return "the match is over"
    reason = _reason(view, action)
    return f"{cannot(view, action)}{f': {reason}' if reason else ' now'}. Legal: {choices(view)}"


def cannot(view: View, action: Action) -> str:
    where = f"trick {len(view.leaders)}: " if view.phase == Phase.PLAY else ""
    who = f"{view.players[view.seat]} (seat {view.seat})"
    return f"{where}{who} cannot {action.verb} {action.subject}".strip()


def _reason(view: View, action: Action) -> str | None:
    if action.verb == "pass" and view.phase == Phase.GIVE:
        return "with must_give, a card is given for every trick up"
    if action.verb == view.phase and action.suit in view.spent:
        return "each contract is named once in a match"
    if action.verb != view.phase or not action.cards:
        return None
    wanted = view.rules.kitty_size if view.phase == Phase.DISCARD else 1
    if len(action.cards) != wanted:
        return f"it takes {wanted} card{'s' if wanted > 1 else ''}, not {len(action.cards)}"
    for card in action.cards - playable(view):
        if card in view.played:
            return f"it was played in trick {view.played.index(card) // view.rules.seats + 1}"
        return f"{card.symbol} is not in their hand{' or face up before them' if view.face_up else ''}"
    if view.phase == Phase.PLAY:
        return f"that is a revoke, as they can {view.ranking.duty(Hand(one.card for one in view.legal), view.trick)}"
    if action.cards == view.events[-1].cards:
        return "that is the card just pulled"
    return f"a puller must keep {view.rules.keep_in_suit} of the suit returned"


def choices(view: View) -> str:
    if view.phase == Phase.DISCARD:
        return f"discard {view.rules.kitty_size} of {symbols(view.hand)}"
    cards = [action.card for action in view.legal if action.cards]
    others = [str(action) for action in view.legal if not action.cards]
    if cards:
        others.insert(0, f"{view.phase} {'one of ' if len(cards) > 1 else ''}{symbols(cards)}")
    return ", ".join(others)
