"""What people and their programs put around the data: chat prefixes, bullets, bold marks, titles, numbering, totals.

The readers of deals, records, score sheets and batch files all ask here. None of them skips a line that
`could_be_data` without a word. A line may be 100,000 characters long, so every pattern is anchored or bounded.
"""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.core.rules import GAMES, Rules, split_options
from teendo.core.words import pattern
from teendo.deals.notation.card_text import DOTTED_HAND, card_word_runs, is_card_word, small_as_x, spaced_suits
from teendo.deals.notation.spelling import SUIT_WORDS, tidy

LONGEST_TITLE = 400  # Characters. A longer line is not looked into: it could be data.

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (  # A year of two digits is 20 or more, so that "3/2/11" is a hand.
    r"(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?/\d\d?/[2-9]\d|\d\d[.-]\d\d[.-][2-9]\d"
    rf"|{_DAY}[ -]{_MONTH}(?:,? \d{{4}}|-\d\d(?:\d\d)?)?|{_MONTH} {_DAY}(?:,? \d{{4}})?)"
)
_HALF_DAY = r"\s?[ap]\.?\s?m\b\.?"
_TIME = rf"(?:\d\d?:\d\d(?::\d\d)?(?:{_HALF_DAY})?|\d\d?(?:\.\d\d)?{_HALF_DAY})"
_WHEN = rf"(?:{_DATE},?[\sT]\d\d?\.\d\d|(?:(?:{_DATE}|today|yesterday),?(?: at)?[\sT])?{_TIME}(?:,? {_DATE})?)"
_STAMP = rf"(?:[\[(][\w/.,\s-]{{0,24}}\d[:.]\d\d(?::\d\d)?[\w/.,\s-]{{0,24}}[\])]|{_WHEN})"
_KEYWORDS = "trumps?|played|deal|game|players|options?|kitty|sand|tricks|dealer|leader|discard|first|score|up|total"
_SENDER = rf"(?!(?:{_KEYWORDS}) ?:)(?:~\s?)?([^:\[\]<>\t]{{1,60}}?)"
# The long patterns are left as text, to be compiled on first use: a plain deal needs none, and must start quickly.
_CHAT_FORMS = (
    rf"(?i){_STAMP}(?: [-–—])? (?:{_SENDER} ?:(?: |$)|<([^<>]{{1,60}})> )?",  # WhatsApp, IRC
    rf"(?i)(?=[^\W\d]){_SENDER}(?:,| [-–—])? {{1,4}}(?=[\[(]){_STAMP} ?:(?: |$)",  # Asha (9:40 PM): ...
    rf"(?i)(?=[^\W\d]){_SENDER}(?:,| [-–—])? {{1,4}}{_STAMP}$",  # Telegram, Discord, Slack: the message is below.
)
_HAS_TIME = pattern(r"\d[:.]\d\d|\d\s?[ap]\.?m", re.IGNORECASE)
_CHAT_NOTICE = (
    r"(?i)<?(?:media|image|video|audio|sticker|gif|document) omitted>?$|<attached: .*"
    r"|(?:this|you deleted this) message\b.*"
    r"|messages (?:and calls|to this \w+) are .*|\[?forwarded(?: message| many times)?\]?$|null$"
)
_EDITED = ("<This message was edited>", "(edited)")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2068\u2069\ufeff\x1a"))
_COLOUR = pattern(r"\x1b\[[\d;]{0,30}m")  # From a terminal.
_EMPHASIS = {
    mark: re.compile(rf"(?<![\w{mark}])([{mark}]{{1,3}})(?![\s{mark}])([^{mark}]{{1,999}})(?<!\s)\1(?![^\W\d])")
    for mark in "*_`"
}
_EMOJI = "\u2600-\u265f\u2668-\u2763\u2765-\u27bf\u2b50\U0001f0cf\U0001f300-\U0001faff"  # Not suits or card faces.
_BULLET = pattern(rf" *(?:(?:[>•◦‣⁃∙·▪▫●○■□►▶→\uf0b7{_EMOJI}]\ufe0f?|[-–—*+](?=\s)(?!\s*[/|;]))\s*)")
_NUMBERING = pattern(
    r" *(?:#? ?(\d{1,6})(?:\.?\)|\.(?=\s|[^\W\d][^\s.]{1,60}[\s:])|\ufe0f?\u20e3)|\((\d{1,6})\)|#(\d{1,6}):?\s)\s*"
)
_SUITS_BY_SPACES = pattern(r"[-–—](?:\s+(?:[\dAKQJTX?]{1,14}|[-–—])){3}\s*(?:$|[/|;,])", re.IGNORECASE)
_LAYOUT = pattern(r'[\s,;|"]*|(?=.*?[-=_*~─━═]{3})[-=_*~─-╿+|:\s]*|\s*```\w*\s*|[\s"]*sep=.?[\s",;]*')
_COMMENT = pattern(r'[\s"]*(?:#|//)')

_GAME = rf"(?<![\w/.-])(?:(?i:polish 3-5-8|nine[ -]five[ -]two)|{'|'.join(GAMES)}|5-3-2|2-3-5)(?![\w/-]|\.\d)"
_HEADING = pattern(rf"({_GAME}) \([A-Z][\w -]+\)((?:, (?!hand|seed|dup)[a-z_]+(?:=\([\d, ]+\)|=[\w,]*\w)?)*)")
_TITLE_WORDS = (
    r"(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|(?:to)?night|evening|morning|afternoon|week(?:end|ly)?"
    r"|january|february|march|july|september|october|november|december|diwali|holi|christmas|holiday|year"
    r"|games?|match|scores?(?:sheet|card|board)?|sheet|results?|deals|hands|cards?|records?|list|export|report|log"
    r"|club|league|tournament|cup|championship|finals?|party|family|friends|practice|puzzles?|examples?|problems?"
    r"|date|time|place|venue|location|event|title|subject|notes?|source|generated|of the|at|from|with"
    r"|teen do|sergeant|sath-aath)\b"
    r"|\b(?:deal|hand|board|round|table|page|part|day|no\.?) ?#?\d"
)
_NOT_COUNTS = (
    rf"(?i)(?<!\w)(?=\d|\w{{3,9}}[.,]? \w*\W?\d)(?:{_DATE}|{_TIME}|(?:19|20)\d\d|\d+(?:st|nd|rd|th))(?!\w)|{_GAME}"
    r"|three.two.five|five.three.two|three.five.eight|nine.five.two|seven.eight"
    r"|\b(?:deal|hand|board|round|table|page|part|day|week|game|match|night|sheet|no\.?) ?#?\d+(?: of \d+)?\b"
)
_SURE_CARDS = pattern(  # The last is for "♠ 9-5-2", which is no game.
    r"(?<![^\W\d])[\dAKQJTakqjtx?][♠♥♦♣]|[♠♥♦♣] ?(?:-|[\dAKQJTakqjt]+) [♠♥♦♣]"
    r"|\b[2-9TJQKA][SHDC][ ,/]+[2-9TJQKA][SHDC]\b"
    rf"|(?i:^(?=.*\w-\w)(?:(?:{'|'.join(SUIT_WORDS)}):? ?[\dAKQJTX]{{1,2}}(?:-[\dAKQJTX]{{1,2}})*+[ ,;]*+){{1,4}}$)"
)
# Even those that are words too, such as "as" and "ad".
_CARDS_AFTER_A_LABEL = pattern(r":(?:[ ,]+(?:10|[2-9TJQKAX?])[SHDC]){2,20}$|(?:[:=]| -) *\?+\.?$", re.IGNORECASE)
_NUMBER_WORD = pattern(r"\b(?:zero|nil|one|two|three|four|five|six|seven|eight|nine|ten)\b", re.IGNORECASE)
_SUIT = "|".join(word for word in SUIT_WORDS if word not in ("s", "d", "club"))
_INSTRUCTION = (
    rf"(?i)\b(?:trumps?|calls?|called)\b.{{0,12}}(?<!\w)(?:{_SUIT}|s|d|club|nt)(?!\w)|(?<!\w)(?:{_SUIT}).{{1,6}}\btrumps?\b"
    r"|\b(?:call(?:s|ed)?|contract)\W{1,3}mis[eè]re|^(?:mis[eè]re|nt)\W*$|must.give|turn.at.once|trick.bonus|caught.leads"
    r"|\bno.trump|\b(?:leads?|led|dealt|deals(?= first)|is (?:the )?dealer|caught)(?: first)?\W{0,3}$"
    r"|^(?:leader|dealer|caller|trumps?|played|kitty|sand|discard)\b\W*[:=-]"
    r"|sevens.high|owing.tricks|kitty.first|must.trump|reverse.deal|\b(?:quotas|target|rounds) ?[:= ] ?\d"
)
_NUMBER_HEADING = pattern(
    r"(?:hand|round|deal|game|board|row|index|serial|sr|sl|s)?[ ._]*(?:#|№|no\.?|nr\.?|num|number|id)?", re.IGNORECASE
)
_TOTAL = pattern(r"\W*(?:(?:grand|running|final|sub)[ -]?)?(?:totals?|sums?|scores?|final|overall|कुल)(?!\w)", re.I)


class Line(NamedTuple):
    text: str  #: Without its marks.
    sender: str | None = None  #: In a chat, who wrote it: "" if that is not said.
    number: int | None = None  #: In a numbered list.

    def as_text(self) -> str:
        """Return a line that `unmark` reads as having this text and sender."""
        return f"[0:00] {self.sender}: {self.text}" if self.sender and self.text else self.text


def unmark(line: str) -> Line:
    """Take off a line's chat prefix, bullet, numbering and bold marks. Spaces between its cells are kept."""
    text, sender = _without_bullet(_COLOUR.sub("", line).translate(_INVISIBLE)), None
    if _HAS_TIME.search(text, 0, 100):
        found = next(filter(None, (re.match(form, text.lstrip(" ")) for form in _CHAT_FORMS)), None)
        name = "".join(found.groups("")) if found else ""
        if found and (name.isalpha() or not holds_cards(name)):  # Raja is no king.
            text, sender = found.string[found.end() :].rstrip(), without_emphasis(name).strip()
            text = "" if re.match(_CHAT_NOTICE, text) else text.removesuffix(_EDITED[0]).removesuffix(_EDITED[1])
    text = _without_bullet(without_emphasis(text))
    numbered = _NUMBERING.match(text)
    if not numbered or not _is_numbering(numbered):
        return Line(text, sender)
    return Line(text[numbered.end() :], sender, int("".join(numbered.groups(""))))


def unmark_all(lines: Iterable[str]) -> Iterator[Line]:
    """Unmark each line. The later lines of a chat message are its sender's too."""
    sender = None
    for line in map(unmark, lines):
        sender = sender if line.sender is None else line.sender
        yield line._replace(sender=sender)


def without_emphasis(text: str) -> str:
    for mark, emphasis in _EMPHASIS.items():
        text = emphasis.sub(r"\2", text) if mark in text else text
    return text


def _without_bullet(text: str) -> str:
    for _ in range(9):  # A quotation may hold a quotation, or a list.
        bullet = _BULLET.match(text)
        if not bullet or bullet.end() == len(text) or _SUITS_BY_SPACES.match(text.lstrip()):  # Or a void.
            break
        text = text[bullet.end() :]
    return text


def _is_numbering(found: re.Match[str]) -> bool:
    line, rest = found.string, found.string[found.end() :]
    if re.match(r" *\d\)(?: {3}| \|)", line):  # The end of a heading that a narrow terminal folded.
        return False
    if line.lstrip().startswith("#"):  # Or it is a comment.
        return holds_cards(rest) or count_numbers(rest) > 1
    is_first_suit = "." in found[0] and re.fullmatch(r"(?:[-\s\dAKQJTX?]*\.){2}[-\s\dAKQJTX?]*(?:[/|;].*)?", rest, re.I)
    return bool(rest) and not is_first_suit  # As in "9. AK. Q. AKQJ98".


def is_layout(text: str) -> bool:
    """Tell whether a line is blank, a row of empty cells, a rule, a code fence or a spreadsheet's "sep=;"."""
    return _LAYOUT.fullmatch(text) is not None


def is_comment(text: str) -> bool:
    return _COMMENT.match(text) is not None


def holds_cards(text: str) -> bool:
    """Tell whether some of the text looks like cards, be they well written or not."""
    return len(text.strip()) > LONGEST_TITLE or _holds_cards(text.strip())


@lru_cache(maxsize=256)  # The readers ask of each line several times.
def _holds_cards(text: str) -> bool:
    text = small_as_x(tidy(text, "the line"))
    if is_layout(text) or DOTTED_HAND.search(text) or _SURE_CARDS.search(text):
        return not is_layout(text)
    if _CARDS_AFTER_A_LABEL.search(text):
        return True
    if spaced_suits(last_four := " ".join(re.split(r"[\s,;|:]+", text.strip(" ,;|"))[-4:])):
        return not re.search("1(?!0)|20", last_four) or bool(re.search("[a-zA-Z]", last_four))  # Not a date.
    text = re.sub(_NOT_COUNTS, " ; ", text)
    words = re.findall(r"[^\s,;/|:'()\[\]{}.!=]+", text)
    if all(word.isdigit() for word in words):
        return spaced_suits(text) is not None
    return all(map(is_card_word, words)) or card_word_runs(words)


def count_numbers(text: str) -> int:
    """Count the numbers that are not a date, a time, a game's name or the like of "week 3"."""
    text = re.sub(_NOT_COUNTS, " ", text)
    in_words = len(_NUMBER_WORD.findall(text))
    return len(re.findall(r"(?<!\w)\d+", text)) + (in_words if in_words > 1 else 0)


def could_be_data(text: str) -> bool:
    """Tell whether a line has cards, or says something of the trump, the lead or the rules."""
    return holds_cards(text) or re.search(_INSTRUCTION, text.strip()) is not None


def has_title_word(text: str) -> bool:
    """Tell whether a line has a date, a game's name, or a word that is common in titles and is nobody's name."""
    return any(re.search(words, text[:LONGEST_TITLE]) for words in (_TITLE_WORDS, _NOT_COUNTS))


def is_title(text: str) -> bool:
    """Tell whether a line is prose that can be left out. "Asha: ???" is a slip, but "Place: Pune" is a title."""
    label = re.match(r"([^:]{1,60}): *\S", re.sub(_NOT_COUNTS, "at", text[:100])) if ":" in text else None
    return not could_be_data(text) and (not label or has_title_word(label[1]))


def is_number_heading(cell: str) -> bool:
    """Tell whether a column's heading says that it only numbers the rows: "#", "Deal no.", "Round"."""
    return len(cell := cell.strip()) < 20 and cell.lower() not in ("", "s") and bool(_NUMBER_HEADING.fullmatch(cell))


def after_total(text: str) -> str | None:
    """Return what follows "Total" or the like at the start of a line or cell, or None if that is not there."""
    found = _TOTAL.match(text[:40])
    return text[found.end() :] if found else None


def delimiter_of(line: str) -> str | None:
    """Return what parts a row's cells: a tab, bar, semicolon or comma, or two spaces for aligned columns."""
    commonest = max("\t|│;,", key=line.count)
    return commonest if commonest in line else "  " if "  " in line.strip() else None


def cells_of(line: str, delimiter: str | None) -> list[str]:
    if delimiter in (None, "  "):
        return re.split(r"\s{2,}", line.strip()) if delimiter else [line.strip()]
    try:
        cells = next(csv.reader([line], delimiter=str(delimiter), skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"this is not a valid row of CSV: {error}") from None
    return [cell.strip() for cell in cells]


def names_in(line: str) -> list[str]:
    """Return the cells of a line that could head a table with names, or none if it reads as a title."""
    if len(line) > LONGEST_TITLE:
        return []
    delimiter = delimiter_of(line)
    if not delimiter and len(numbered := re.findall(r"[^\W\d]+ ?\d\b", line)) > 1:
        return numbered if " ".join(numbered) == line.strip() else []  # "Player 1 Player 2 Player 3"
    names = list(filter(None, cells_of(line, delimiter))) if delimiter else line.replace('"', " ").split()
    if delimiter:
        return names if 2 * sum(map(has_title_word, names)) < len(names) else []
    cases = {name[0].islower() for name in names if name[0].lower() != name[0].upper()}  # "Our little war" has both.
    is_prose = len(cases) > 1 or any(re.search(r"^\d|[:!?]|^\W+$|'s$", name) for name in names)
    return [] if is_prose or has_title_word(line) else names


def rules_in_heading(text: str) -> Rules | None:
    """Return the rules in a heading as teendo prints it: "3-2-5 (Teen Do Paanch), sevens_high"."""
    if found := _HEADING.match(text):
        with suppress(InputError):
            return Rules(found[1], **split_options([found[2].lstrip(", ")]))
    return None


def game_in_titles(titles: Iterable[str], likely: str | None = None) -> str | None:
    """Return the one game that the titles name, unless the cards make another `likely` and rule it out."""
    named = [Rules(name) for title in titles for name in re.findall(_GAME, title[:LONGEST_TITLE])]
    shapes = {(rules.pack, rules.seats) for rules in (*named, *([Rules(likely)] if likely else []))}
    return named[0].game if len(set(named)) == 1 == len(shapes) else likely


@lru_cache(maxsize=16)  # It is asked for each of the file's deals.
def game_line(title: str) -> str:
    """Return the line to put above a file's deals, for the game that its title names. 3-2-5 goes without saying."""
    return "" if (game := game_in_titles([title])) in (None, "3-2-5") else f"{game}\n"


def check_titles(titles: Iterable[str], rules: Rules) -> None:
    """Warn if a title names another game than the one that was read."""
    for title in titles:
        named = {Rules(name).game for name in re.findall(_GAME, title[:LONGEST_TITLE])}
        if named and rules.game not in named:
            warn(
                f"the title {quoted(title.strip())} says {min(named)}, but this is read as {rules.game}: name the game"
            )


def warn(message: str) -> None:
    """Tell the user of something that was read in spite of a doubt."""
    warnings.warn(message, UserWarning, stacklevel=2)


# A deal's lines without what surrounds them: chat prefixes, titles, comments and talk.

_SUIT_HEADINGS = pattern(
    r"\W*(?:player|name|seat)?\W*(?:♠|spades)\W+(?:♥|hearts)\W+(?:♦|diamonds)\W+(?:♣|clubs)\W*", re.I
)


def unmarked(text: str) -> list[str]:
    """Return the lines without marks. Where several people sent cards, each one's name stands above their hand."""
    lines = [line for line in unmark_all(text.split("\n")) if not _is_left_out(line.text)]
    with_cards = [line for line in lines if holds_cards(line.text)]
    numbers = [line.number for line in with_cards if line.number is not None]
    if numbers != sorted(numbers):
        raise InputError("the hands are numbered out of order: hands go in seat order, from the first leader")
    if len({line.sender for line in with_cards}) < 2:
        return [line.text for line in lines]
    texts: list[str] = []
    last = None
    for line in lines:
        if line.sender != last and holds_cards(line.text):
            texts.append(f"{line.sender}:")
            last = line.sender
        if line.sender is None or could_be_data(line.text) or line.text.endswith(":"):
            texts.append(line.text)
    return texts


def _is_left_out(line: str) -> bool:
    return is_comment(line) or (len(line) < 80 and _SUIT_HEADINGS.fullmatch(line) is not None)


def without_titles(lines: list[str]) -> tuple[list[str], list[str]]:
    """Return the lines from the first hand, or its name, to the last; and the titles above them."""
    lines = ["" if is_layout(line) else line for line in lines]
    places = [place for place, line in enumerate(lines) if line and not is_title(line)]
    if not places:
        return lines, []  # It is no deal, and reading it will name the first word that is wrong.
    first, last = places[0], places[-1]
    above, below = [line for line in lines[:first] if line], [line for line in lines[last + 1 :] if line]
    if slips := [line for line in below if count_numbers(line)]:
        return [*lines[first : last + 1], *slips], above
    names_stand_alone = any(line and is_title(line) for line in lines[first:last]) or lines[last].endswith(":")
    if above and (names_stand_alone or above[-1].rstrip().endswith(":") or len(lines[first].strip()) == 1):
        return [above[-1], *lines[first : last + 1]], above[:-1]
    return lines[first : last + 1], above


def check_not_data(lines: list[str]) -> None:
    """Refuse a line beside the hands that says something about the play, since a deal has no place for it."""
    for line in lines:
        if could_be_data(line):
            raise InputError(f"{quoted(line.strip())} is no part of a deal: give it apart, or start it with #")
