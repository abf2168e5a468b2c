"""What is written beside a deal's hands: lines like "trump - clubs", and the heading of teendo's own table."""

import re

import teendo
from teendo.deals.notation import markup
from teendo_cli.service.keys import Json

_KEYS = {"trumps": "trump", "trump suit": "trump", "option": "options", "lead": "leader", "names": "players"}
_NOTE = re.compile(
    r"(trump suit|trumps?|played|game|options?|players|names|leader|lead|discard|deal)\b"
    r"\s*(?:[:=]|[-–—]\s|(?:is|are|was)\s)?\s*(.*)",
    re.IGNORECASE,
)
_OTHER_WORDINGS = {
    "trump": re.compile(r"(\S{1,12}) (?:(?:is|are|was|were) )?trumps?\.?", re.IGNORECASE),
    "leader": re.compile(r"([^.:]{1,40}) (?:leads|led)(?: first)?\.?", re.IGNORECASE),
}
_OWN_LEADER = re.compile(r"\. (?:An ending of \d+ tricks?\. )?(.{1,40}?) leads\.")


def read_notes(text: str) -> Json:
    """Return the fields of a deal that runs over several lines."""
    lines = text.splitlines()
    if re.match(r"\s*teendo record \d", text):
        raise teendo.InputError("this is a whole record, not a deal: review it, or give only its deal")
    is_own_table = re.search(r"\(seat(?: 0\)| *\n)", text) is not None
    fields: Json = {}
    rest: list[str] = []
    last = None
    for line in lines:
        unmarked = markup.unmark(line)
        key, value = _note(unmarked.text.strip(), only_with_sign=is_own_table)
        if key is None and last == "played" and markup.holds_cards(value) and any(map(markup.holds_cards, rest)):
            fields["played"] += f" {value}"
        elif key in (None, "deal"):
            rest.append(unmarked._replace(text=value).as_text() if key else line)
        elif fields.setdefault(str(key), value) != value:
            raise teendo.InputError(f"the deal has two lines for {key}, and they disagree")
        last = key or last
    if is_own_table and (leader := _OWN_LEADER.search(" ".join(" ".join(lines[:9]).split()))):
        fields.setdefault("leader", leader[1])
    return {"deal": "\n".join(rest), **fields}


def _note(line: str, only_with_sign: bool) -> tuple[str | None, str]:
    if found := _NOTE.fullmatch(line):
        key, value = _KEYS.get(found[1].lower(), found[1].lower()), found[2]
        has_sign = line[: found.start(2)].strip() != found[1]
        is_title = markup.is_title(line) and (markup.has_title_word(value) or key == "game") and not _is_game(value)
        if has_sign or not (only_with_sign or is_title or key == "deal"):
            return key, value
    for key, wording in _OTHER_WORDINGS.items():
        if not only_with_sign and (found := wording.fullmatch(line)):
            return key, found[1]
    return None, line


def _is_game(name: str) -> bool:
    try:
        teendo.Rules(name)
    except teendo.InputError:
        return name.replace("-", "").isdigit() and len(name) > 2  # A slip for one, which will be reported.
    return True
