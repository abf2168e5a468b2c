"""A match at the terminal: the turns, the commands, and keeping it saved."""

import io
import itertools
import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

import teendo
from teendo import Action, Phase
from teendo_cli.commands.review import mistakes_report, review_report
from teendo_cli.commands.score import outlook, score_sheet
from teendo_cli.display import hands_table, plural
from teendo_cli.play import screen
from teendo_cli.service.table import claimed_card, claimer, last_choice
from teendo_cli.terminal import bold, dim, safe, show, styled

# Where matches are saved. A saved game is an ordinary record, with two comments that say who plays which part.

_NOTE = re.compile(r"^# (you|bots): (.+)$", re.MULTILINE)
_MOST_BYTES = 100_000_000


class Saved(NamedTuple):
    state: teendo.GameState
    you: str | None
    bots: str | None
    text: str | None  #: If the file is just as teendo play left it, so that writing over it loses nothing.


def game_text(state: teendo.GameState, you: str, bots: str) -> str:
    return f"{teendo.format_record(state)}\n# you: {you}\n# bots: {' '.join(bots.split())}\n"


def read(file: Path, seed: int) -> Saved:
    """Open a saved game or any other record. `seed` deals the next hands of a record that has none."""
    contents = b""
    with suppress(OSError), open(file, "rb") if file.is_file() else io.BytesIO() as stream:
        contents = stream.read(_MOST_BYTES)  # Once, as another teendo may be saving there.
    state = teendo.read_record(io.BytesIO(contents) if contents else file, seed=seed)
    notes = dict(_NOTE.findall(text := contents.decode(errors="replace").replace("\r\n", "\n")))
    you, bots = notes.get("you"), notes.get("bots")
    return Saved(state, you, bots, text if text == game_text(state, you or "", bots or "") else None)


def new_file() -> teendo.MatchFile:
    """Return a file in the user's own folder, under a name that no other game has."""
    folder, stem = _folder(), time.strftime("%Y-%m-%d-%H%M")
    names = (f"{stem}-{count}.txt" if count > 1 else f"{stem}.txt" for count in itertools.count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (file := folder / next(names)).touch(exist_ok=False)
                return teendo.MatchFile(file, holds="")
    except OSError as error:
        raise teendo.InputError(f"cannot save in {folder}: {error.strerror}. Name a file with --save") from error


def latest_file() -> Path:
    files = [file for file in _folder().glob("*.txt") if file.stat().st_size]
    if not files:
        raise teendo.InputError(f"there is no saved game in {_folder()}: name its file, as in --resume sunday.txt")
    return max(files, key=lambda file: file.stat().st_mtime_ns)


def _folder() -> Path:
    return Path(click.get_app_dir("teendo")) / "games"


COMMANDS = {
    "hint": "what the solver would do, from what you can see",
    "why": "the reason for the hint; or name a choice, as in why 9S",
    "claim": "finish a hand in which somebody is sure of all the rest",
    "undo": "take back your last choice",
    "played": "what has happened in this hand",
    "score": "the score sheet",
    "review": "the last finished hand, card by card",
    "rules": "the rules of this game",
    "save FILE": "keep a copy of the match as it stands",
    "quit": "stop here: the match is saved after every move",
}
_WORST = 3  # Mistakes, after each hand.
_BETWEEN_HANDS = (Phase.DEAL, Phase.OVER)


class _Leaving(Exception):
    """The player has had enough."""


@dataclass
class GameLoop:
    state: teendo.GameState
    you: int  #: A player's number, not a seat.
    bots: Sequence[teendo.Bot | None]  #: By player.
    bot_names: str
    file: teendo.MatchFile  #: It is closed when the player leaves.
    reviews: bool = True
    _unsaved: bool = False

    def run(self) -> None:
        """Play until the player leaves. However that happens, say where the match is."""
        try:
            self.file.write(self._text())
            self._play()
        finally:
            self.file.close()

    def _play(self) -> None:
        try:
            self._welcome()
            while True:
                self._take_turn()
        except _Leaving:
            pass
        except EOFError:
            print()
        except KeyboardInterrupt:
            print()
            raise
        finally:
            self._farewell()

    def _view(self) -> teendo.View:
        return self.state.view(self.state.standing.seating.index(self.you))

    def _take_turn(self) -> None:
        state = self.state
        if state.phase in _BETWEEN_HANDS:
            self._between_hands()
        elif bot := self.bots[state.player]:
            self._apply(teendo.bot_action(state, bot))
        elif state.legal == (teendo.Action("pass"),):
            self._apply(state.legal[0])
        else:
            self._your_turn()

    def _your_turn(self) -> None:
        state, view = self.state, self._view()
        show("\n" + screen.board(view))
        if len(view.hand) > 1 and (seat := claimer(self.state)) is not None:
            sure = "You are" if seat == view.seat else f"{screen.name(view, seat)} is"
            show(dim(f"{sure} sure of all the rest. Type claim to finish the hand."))
        while self.state is state:
            if (text := self._ask(screen.question(view))) is not None:
                try:
                    self._apply(action_from(text, view).blind)
                except teendo.InputError as error:
                    self._complain(error)

    def _between_hands(self) -> None:
        state, over = self.state, self.state.phase == Phase.OVER
        next_step = "leave" if over else "deal"
        text = self._ask(f"\nPress Enter to {next_step}, or type review, undo or quit.")
        if text is not None and text.lower() in ("", "y", "yes", next_step):
            if over:
                raise _Leaving
            self._move_to(state.apply("deal"))
            self._open_hand()

    def _ask(self, question: str) -> str | None:
        """Return the player's answer, or None if it was a command, which has then been carried out."""
        show(bold(question))
        text = read_line("> ")
        word, _, rest = text.partition(" ")
        commands: dict[str, Callable[[], object]] = {
            "hint": lambda: screen.print_hint(self._view()),
            "why": lambda: self._why(rest),
            "claim": self._claim,
            "undo": self._undo,
            "played": lambda: show("\n".join(screen.story(self._view())) or "Nothing has happened in this hand yet."),
            "score": lambda: show(score_sheet(self.state.standing, self.state.standing.hands)),
            "review": lambda: show(*review_report(screen.reviewed(self.state))),
            "rules": self._rules,
            "save": lambda: self._save_copy(rest),
            **dict.fromkeys(["help", "?"], self._help),
        }
        if word.lower() in ("quit", "exit"):
            raise _Leaving
        if word.lower() not in commands:
            return text
        with self._aside():
            commands[word.lower()]()
        return None

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """Do something that is no part of the match, so that neither its failure nor Ctrl-C ends it."""
        try:
            yield
        except teendo.TeendoError as error:
            self._complain(error)
        except KeyboardInterrupt:
            show("\nSkipped.")

    def _complain(self, error: Exception) -> None:
        message = safe(error)
        show(styled(message[:1].upper() + message[1:], "yellow"))

    def _apply(self, action: teendo.Action) -> None:
        before, number = self._view(), self.state.standing.number
        self._move_to(self.state.apply(action))
        for line in screen.news(before, action, self._view()):
            show(line)
        if self.state.standing.number > number:
            self._close_hand(before.seat)

    def _open_hand(self) -> None:
        standing = self.state.standing
        sentences = (sentence.removeprefix(f"Hand {standing.number}: ") for sentence in outlook(standing))
        show("\n".join([dim(f"\n──────── Hand {standing.number} ────────"), *sentences, *screen.story(self._view())]))

    def _close_hand(self, seat: int) -> None:
        standing = self.state.standing
        hand = standing.hands[-1]
        up = hand.up[seat]
        outcome = f"{abs(up)} {'up' if up > 0 else 'down'}" if up else "level"
        summary = f"\nYou took {plural(hand.tricks[seat], 'trick')}, and are {outcome} on the hand.\n"
        show(styled(summary, "bold", "green" if up >= 0 else "red"))
        if self.reviews:
            with self._aside():
                show(*mistakes_report(screen.reviewed(self.state, seat), most=_WORST))
            print()
        self._show_score()
        if self.reviews and standing.winners:
            print()
            with self._aside():
                screen.print_habits(self.state, self.you)

    def _show_score(self) -> None:
        standing = self.state.standing
        show(score_sheet(standing, standing.hands[-1:]))
        if standing.winners:
            show(bold("\n".join(["", *outlook(standing)])))

    def _why(self, text: str) -> None:
        view = self._view()
        text = text.removeprefix("not").strip() if text.startswith("not ") else text
        screen.print_why(view, action_from(text, view) if text and view.legal else None)

    def _claim(self) -> None:
        if (seat := claimer(self.state)) is None:
            claim, names = teendo.claim(view := self._view()), list(map(safe, view.players))
            show(str(claim), *([hands_table(claim.layout, names)] if claim.layout else []))
        while seat is not None and self.state.phase == Phase.PLAY:
            self._apply(claimed_card(self.state.view(), seat))

    def _undo(self) -> None:
        self._move_to(last_choice(self.state, self.you))
        show(f"Taken back to your last choice, in hand {self.state.standing.number}.")

    def _rules(self) -> None:
        for heading, paragraph in teendo.describe_rules(self.state.rules).items():
            show(f"{bold(heading)}. {paragraph}")
        show(f"You have seat {self._view().seat}.")

    def _help(self) -> None:
        show("Type a card like AS, 10h or 7d, or just its rank if only one fits. Or type:")
        for command, meaning in COMMANDS.items():
            show(bold(f"  {command:11}") + meaning)

    def _welcome(self) -> None:
        players = [safe(name) for name in self.state.standing.players]
        you = players.pop(self.you)
        show(bold(f"{self.state.rules.heading}, seed {self.state.seed}"))
        show(f"You are {you}, against {' and '.join(players)} ({safe(self.bot_names)}).")
        show(dim("At any time, type hint, why, undo, quit or help."))
        if self.state.rules.piles:
            show(dim("On a pile, (?) marks a card with another face down beneath it."))
        if self.state.standing.hands:
            print()
            self._show_score()
        if self.state.phase not in _BETWEEN_HANDS:
            self._open_hand()

    def _farewell(self) -> None:
        self._move_to(self.state)  # Ctrl-C may have cut the last saving short.
        if self._unsaved:
            show("The match could not be saved. To keep it, copy this record into a file:\n")
            print(teendo.format_record(self.state))
            return
        file = shlex.quote(os.fspath(self.file.path))
        if self.state.phase == Phase.OVER:
            line = f"The match is saved. To go over it: teendo review {file} --all"
        else:
            own_bots = f" --bots {shlex.quote(self.bot_names)}" if ":" in self.bot_names else ""
            line = f"The match is saved. To go on: teendo play --resume {file}{own_bots}"
        print(safe(line))  # Not folded, since it is a command to copy.

    def _move_to(self, state: teendo.GameState) -> None:
        self.state = state
        try:
            self.file.write(self._text())
        except teendo.InputError as error:
            if not self._unsaved:
                self._complain(teendo.InputError(f"{error}. Type save FILE to save somewhere else."))
            self._unsaved = True
        else:
            self._unsaved = False

    def _save_copy(self, name: str) -> None:
        if safe(name) != name:
            raise teendo.InputError("a file's name cannot contain control characters")
        path = Path(os.path.expanduser(name.strip("\"'"))) if name else self.file.path
        if path == self.file.path:
            self.file.write(self._text())
        elif os.path.lexists(path):
            raise teendo.InputError(f"there is already a file {name}: choose another name")
        else:
            copy = teendo.MatchFile(path)
            try:
                copy.write(self._text())
                if self._unsaved:  # The match moves to where it can be saved.
                    self.file, copy = copy, self.file
            finally:
                copy.close()
        self._unsaved = False
        show(f"Saved in {safe(path)}.")

    def _text(self) -> str:
        return game_text(self.state, self.state.standing.players[self.you], self.bot_names)


# From what a player types to an action.

LONGEST_LINE = 1_000
_YES = {Phase.REDEAL: "redeal", Phase.OWE: "owe", Phase.SAND: "take", Phase.PULL: "pull"}


def read_line(prompt: str) -> str:
    """Return the next line, with its spaces tidied. Raise EOFError if there is none."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives input() the arrow keys.
        line = input(prompt)
    else:
        line = sys.stdin.readline(LONGEST_LINE + 1)
        if not line:
            raise EOFError
        if len(line) > LONGEST_LINE:
            raise teendo.InputError(f"a line of input may have at most {LONGEST_LINE:,} characters")
        print(prompt + safe(line.strip()))
    return " ".join(line.split())


def action_from(text: str, view: teendo.View) -> Action:
    """Return the action meant, legal or not. The verb may be left out, and so may a suit that is not in doubt."""
    word = text.lower()
    if word in ("n", "no") and Action("pass") in view.legal:
        return Action("pass")
    if word in ("y", "yes") and view.phase in _YES:
        return Action(_YES[view.phase])
    if not text and (len(view.legal) == 1 or view.phase == Phase.PULL):
        return view.legal[0]
    rank = word.upper().replace("10", "T")
    of_rank = [action for action in view.legal if len(action.cards) == 1 and action.card[0] == rank]
    if len(of_rank) > 1:
        raise teendo.InputError(f"which one: {' or '.join(action.card.symbol for action in of_rank)}?")
    if of_rank:
        return of_rank[0]

    verb = view.legal[0].verb
    with suppress(teendo.InputError):
        return Action.parse(f"{verb} {text}" if text else text)
    with suppress(teendo.InputError):
        if (action := Action.parse(text)).verb != "play" or verb == "play":
            return action
    opening = f"{text[:40]!r} is not a move here. " if text else ""
    raise teendo.InputError(f"{opening}Answer the question, or type help. Cards are typed like AS, 10h or 7d.")
