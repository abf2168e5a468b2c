"""A record with cards that nobody remembers, as the matches that fit it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from teendo.core.cards import Hand
from teendo.core.errors import InputError
from teendo.game.records.entries import Entry
from teendo.game.records.filling_in import FilledHand, fill_in, needs_filling
from teendo.game.records.replay import replay_hand
from teendo.game.state import GameState


@dataclass(frozen=True)
class RememberedRecord:
    """A match with cards that nobody remembers. The mappings are by hand number, for the hands that have such cards."""

    #: Matches that fit the record. In those hands, every card that is not `named` is invented.
    examples: tuple[GameState, ...]
    seats: Mapping[int, tuple[int, ...]]  #: Those whose own cards are remembered, so that their choices can be judged.
    written: Mapping[int, tuple[str, ...]]  #: The cards played, such as "KS", "xS" or "?".
    named: Mapping[int, Hand]
    score_is_sure: bool  #: False if the last hand's tricks may turn on an unnamed card.


class HalfRememberedError(InputError):
    """A record is sound, but has cards that are not named, so it is no one `GameState`. See its `record`."""

    def __init__(self, message: str, record: RememberedRecord | None = None) -> None:
        super().__init__(message)
        self.record = record


class Matches:
    """The matches that fit a record, hand by hand."""

    def __init__(self, state: GameState, named: bool) -> None:
        self.states, self._named = [state], named
        self._filled: dict[int, FilledHand] = {}
        self._first_line = 0
        self._unsure: int | None = None  # The line of a hand whose tricks are not known.

    def replay(self, entries: Sequence[Entry]) -> None:
        state, ways, invented = self.states[0], [entries], False
        if self._unsure and state.deal is None:
            raise InputError(f"line {self._unsure}: unnamed cards may have won tricks here, so add a 'tricks' line")
        if needs_filling(entries):
            hand = fill_in(state, entries, self._named)
            ways, invented = list(hand.ways), not hand.certain
            if invented:
                self._filled[state.standing.number], self._first_line = hand, self._first_line or entries[0].line
                unnamed = any(mark[0] in "x?" for mark in hand.written)
                self._unsure = entries[0].line if unnamed and all(e.key != "tricks" for e in entries) else None
        self.states = [
            replay_hand(self.states[at % len(self.states)], ways[at % len(ways)], self._named, invented=invented)
            for at in range(max(len(self.states), len(ways)))
        ]

    def only_state(self) -> GameState:
        if not self._filled:
            return self.states[0]
        record = RememberedRecord(
            examples=tuple(self.states),
            seats={number: hand.seats for number, hand in self._filled.items()},
            written={number: hand.written for number, hand in self._filled.items()},
            named={number: hand.named for number, hand in self._filled.items()},
            score_is_sure=not (self._unsure and self.states[0].deal is None),
        )
        raise HalfRememberedError(
            f"line {self._first_line}: this hand has cards that are not named. "
            "Such a record can be reviewed, scored or advised on, but for this every card is needed",
            record,
        )
