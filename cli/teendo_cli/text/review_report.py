"""A review in sentences and tables."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.review import Reviewed
from teendo_cli.text import display, mistakes_report, scoreboard
from teendo_cli.text.terminal import safe


def print_review(console: Console, answer: Reviewed) -> None:
    told, review, judgement, _ = answer
    if review is None:
        assert told.trump is not None
        hand = f", hand {told.number}" if told.hands_with_play else ""
        title = f"{told.rules.heading}{hand}, from memory. Trump: "
        console.print(Text.assemble(title, display.suit_text(told.trump), "\n", style="bold"))
        mistakes_report.print_mistakes(console, answer)
        return
    position, names = review.position, [safe(name) for name in review.players]
    title = f"{review.rules.heading}, hand {review.number}. Trump: "
    console.print(Text.assemble(title, display.suit_text(position.trump), style="bold"))
    if review.caught is not None:
        console.print(f"{names[review.caught]} went full caught, and {names[position.leaders[0]]} led.")

    console.print()
    worst = mistakes_report.costliest([review.call, review.discard, *review.cards])[: mistakes_report.MOST_MISTAKES]
    if judgement and (judgement.decisions or position.deal.is_whole):
        mistakes_report.print_mistakes(console, answer)
    else:
        costly = [mistakes_report.open_card_text(answer, verdict) for verdict in worst]
        console.print("What cost most, with all the cards in view", style="bold")
        console.print(mistakes_report.bullets(costly or [Text("Nobody gave up a sure trick.")]))
    console.print("", display.hands_table(position.deal, names), "")
    choices = [verdict for verdict in (review.call, review.discard) if verdict and verdict not in worst]
    if choices and not judgement:
        console.print(mistakes_report.bullets(Text(safe(review.explain(verdict))) for verdict in choices), "")
    mistakes = {each.action: each for each in judgement.mistakes if each.trick} if judgement else {}
    console.print(_cards_table(review, names, mistakes), "")
    if mistakes:
        console.print("Mistake: the tricks lost on average, on what the player knew, and the best card.", style="dim")
    console.print("Cost: sure tricks given up, with all cards in view; ! marks a quota thrown away.", style="dim")
    console.print(f"Sure: what {', '.join(names)} could then take whatever the others did.\n", style="dim")

    if review.standing:
        scoreboard.print_standing(console, review.standing, last_only=True)
    else:
        won = ", ".join(f"{name} {tricks}" for name, tricks in zip(names, position.won, strict=True))
        console.print(
            f"Tricks so far: {won}. {names[position.to_play]} is to play." if position.legal else f"Tricks: {won}."
        )


def _cards_table(review: teendo.Review, names: list[str], mistakes: dict[teendo.Action, teendo.Decision]) -> Table:
    rows = display.table("Trick", "Player", "Card", "Cost", "Better", "Helped", "Sure", *["Mistake"] * bool(mistakes))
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
                *([_mistake_cell(mistakes[verdict.action])] if verdict.action in mistakes else []),
            )
    return rows


def _mistake_cell(mistake: teendo.Decision) -> Text:
    return Text.assemble((f"{mistake.loss:.1f} ", "red"), display.cards_text(mistake.best.cards))


def _counts(result: teendo.Result) -> str:
    return " ".join(map(str, result.guaranteed))
