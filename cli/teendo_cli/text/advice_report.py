"""Advice in a sentence and a table."""

import math

from rich.bar import Bar
from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.advice import Answer, AnyAdvice
from teendo_cli.text import display, wording

_BAR_WIDTH = 12
_QUESTIONS = {
    "give": "which cards to give",
    "trump": "which trump to call",
    "redeal": "whether to ask for a new deal",
    "owe": "whether to owe a trick",
    "pull": "the pull",
    "return": "which card to hand back",
    "caught": "whether to go full caught",
    "sand": "whether to take the sand",
    "discard": "what to discard",
    "play": "which card to play",
}
_PASSES = {"give": "give no more", "redeal": "play on", "owe": "be pulled from", "sand": "leave the sand"}
_VERBS = {"redeal": "ask for a new deal", "owe": "owe a trick", "take": "take the sand", "caught": "full caught"}
_MOST_NAMED = 4


def print_advice(console: Console, answer: Answer) -> None:
    advice, hand, trump, needs = answer
    rules, seat = advice.rules, advice.seat
    quota = rules.quotas[seat]
    aim = f"quota {quota}" if needs == quota else "no quota in this hand" if needs is None else f"needs {needs}"
    console.print(f"{wording.game_title(rules)}: {_QUESTIONS[advice.phase]}", style="bold")
    holding = Text("  ").join(display.holding_text(hand, suit) for suit in teendo.SUITS)
    called = Text.assemble(". Trump: ", display.suit_text(trump)) if trump else ""
    console.print(Text.assemble(f"Seat {seat}, {aim}, holds ", holding, called), "", sep="\n")
    console.print(verdict_text(advice), "", sep="\n")
    console.print(choices_table(advice), "")
    deals = wording.plural(advice.samples, "deal")
    source = f"From every deal that fits: {deals}." if advice.exhaustive else f"From {deals}, seed {advice.seed}."
    legend = "Safe: the quota is made whatever the others do. In reach: their own sure tricks leave room for it."
    for line in (legend, f"{source} {advice.CAUTION}", *advice.notes):
        console.print(line, style="dim")


def verdict_text(advice: AnyAdvice) -> Text:
    """Return the advice in a sentence or two."""
    best, *others = advice.choices
    verdict = Text.assemble("Best: " if others else "The only choice: ", _name(best, advice), ".", style="bold")
    if best.action.verb == "defer":
        suit = next(choice for choice in others if choice.action.suit)
        verdict += Text.assemble(" The best suit to name is ", _name(suit, advice), ".")
    if close := [_name(choice, advice) for choice in others if choice.close]:
        more = f" and {len(close) - _MOST_NAMED} more" if len(close) > _MOST_NAMED else ""
        opening = " Just as good: " if advice.exhaustive else " It cannot be told apart from "
        verdict += Text.assemble(opening, Text("; ").join(close[:_MOST_NAMED]), more, ".")
    return verdict


def choices_table(advice: AnyAdvice) -> Table:
    # Points are tricks less the quota, and not worth a column, unless a payment or an owed trick comes into it.
    offsets = [choice.points - choice.tricks for choice in advice.choices]
    with_points = max(offsets) - min(offsets) > 0.05 or advice.phase in ("caught", "owe")
    rows = display.table("Choice", "Tricks", "", "95% interval", "Safe", "In reach", *["Points"] * with_points)
    for column in (1, *range(4, len(rows.columns))):
        rows.columns[column].justify = "right"
    per_trick = _BAR_WIDTH / advice.rules.tricks
    width = max(math.ceil(per_trick * max(choice.tricks for choice in advice.choices)), 1)
    for choice in advice.choices:
        rows.add_row(
            _name(choice, advice),
            f"{choice.tricks:.2f}",
            Bar(width / per_trick, 0, choice.tricks, width=width, color="green" if choice.close else "bright_black"),
            "{:.2f} to {:.2f}".format(*choice.interval),
            f"{choice.safe:.0%}",
            f"{choice.within_reach:.0%}",
            *[f"{choice.points:+.2f}"] * with_points,
        )
    return rows


def _name(choice: teendo.Choice, advice: AnyAdvice) -> Text:
    action = choice.action
    if action.verb == "pass":
        return Text(_PASSES.get(advice.phase, "pass"))
    verb = "take, discard" if action.verb == "take" and choice.then else _VERBS.get(action.verb, action.verb)
    what = display.suit_text(action.suit) if action.suit else display.cards_text(choice.cards)
    if action.verb in ("play", "trump"):
        return what
    return Text.assemble(verb, " ", what) if what else Text(verb)
