"""A review in sentences and tables."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.review import Answer
from teendo_cli.text import display, scoreboard, wording
from teendo_cli.text.terminal import safe

_WRONG = {"knew": "yes", "hindsight": "no", "unclear": "unclear"}


def print_review(console: Console, answer: Answer) -> None:
    review, explain, second = answer.review, answer.explain, {look.verdict: look for look in answer.looks}
    position, names = review.position, [safe(name) for name in review.players]
    title = f"{wording.game_title(review.rules)}, hand {review.number}. Trump: "
    console.print(Text.assemble(title, display.suit_text(position.trump), style="bold"))
    if review.caught is not None:
        console.print(f"{names[review.caught]} went full caught, and {names[position.leaders[0]]} led.")

    console.print("\nWhat decided the hand", style="bold")
    console.print(_bullets([explain(verdict) for verdict in review.moments] or ["Nobody gave up a sure trick."]))
    console.print("", display.hands_table(position.deal, names), "")
    if choices := [verdict for verdict in (review.call, review.discard) if verdict and verdict not in review.moments]:
        console.print(_bullets([explain(verdict) for verdict in choices]), "")
    console.print(_cards_table(review, names, second))
    console.print("\nCost: sure tricks given up, with all cards in view; ! marks a quota thrown away.", style="dim")
    if second:
        console.print("Foreseeable: wrong on what the player knew (yes), or only in hindsight (no).", style="dim")
    console.print(f"Sure: what {', '.join(names)} could then take whatever the others did.\n", style="dim")

    if review.standing:
        scoreboard.print_standing(console, review.standing, last_only=True)
    else:
        won = ", ".join(f"{name} {tricks}" for name, tricks in zip(names, position.won, strict=True))
        console.print(
            f"Tricks so far: {won}. {names[position.to_play]} is to play." if position.legal else f"Tricks: {won}."
        )


def _bullets(sentences: list[str]) -> Table:
    rows = Table.grid(padding=(0, 1))
    rows.add_column()
    rows.add_column(overflow="fold", max_width=100)
    for sentence in sentences:
        rows.add_row("-", safe(sentence))
    return rows


def _cards_table(review: teendo.Review, names: list[str], second: dict[teendo.Verdict, teendo.Hindsight]) -> Table:
    rows = display.table("Trick", "Player", "Card", "Cost", "Better", "Helped", "Sure", *["Foreseeable"] * bool(second))
    rows.add_row("", "", "", "", "", "", _counts(review.start))
    for trick, verdicts in groupby(review.cards, key=lambda verdict: verdict.trick):
        for place, verdict in enumerate(verdicts):
            rows.add_row(
                "" if place else str(trick),
                names[verdict.seat],
                display.cards_text([verdict.card]),
                Text(f"{verdict.cost}{' !' * verdict.threw_away_quota}" if verdict.cost else "", "red"),
                display.cards_text(action.card for action in verdict.better),
                ", ".join(names[seat] for seat in verdict.helped),
                _counts(verdict.result) if verdict.result and (verdict.cost or verdict.helped) else "",
                *([_WRONG[second[verdict].wrong]] if verdict in second else []),
            )
    return rows


def _counts(result: teendo.Result) -> str:
    return " ".join(map(str, result.guaranteed))
