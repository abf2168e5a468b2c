"""The mistakes of a hand with their reasons, its bad luck, and the habits of a match."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.review import Reviewed
from teendo_cli.text import display, wording
from teendo_cli.text.terminal import safe

MOST_MISTAKES = 6
MOST_UNLUCKY = 3


def print_mistakes(console: Console, answer: Reviewed, *, most: int = MOST_MISTAKES) -> None:
    judgement = answer.judgement
    assert judgement is not None
    mistakes, names = judgement.mistakes, [safe(name) for name in judgement.players]
    whose = f"{names[judgement.seats[0]]}'s mistakes" if len(judgement.seats) == 1 else "Mistakes"
    console.print(f"{whose}, on what could be known at the time", style="bold")
    points = [_mistake(answer, judgement, mistake) for mistake in mistakes[:most]]
    if smaller := mistakes[most:]:
        points.append(Text(f"And {wording.plural(len(smaller), 'smaller one')}."))
    if judgement.decisions:
        console.print(bullets(points or [Text("None found.", "green")]))
    console.print(_tally(judgement.decisions))
    for note in judgement.notes:
        console.print(safe(note), style="dim")

    if unlucky := costliest(made.verdict for made in judgement.decisions if made.unlucky):
        console.print("\nBad luck: sound choices that cost a trick as the cards lay", style="bold")
        console.print(bullets(open_card_text(answer, verdict) for verdict in unlucky[:MOST_UNLUCKY]))


def costliest(verdicts: Iterable[teendo.Verdict | None]) -> list[teendo.Verdict]:
    """Return those that cost anything: lost quotas first, then by the tricks lost."""
    costly = (verdict for verdict in verdicts if verdict and verdict.cost)
    return sorted(costly, key=lambda verdict: (verdict.threw_away_quota, verdict.cost), reverse=True)


def _tally(decisions: Sequence[teendo.Decision]) -> str:
    if not decisions:
        return "There was no choice to judge."
    sound, close = sum(it.sound for it in decisions), sum(not (it.sound or it.mistake) for it in decisions)
    return f"Sound: {sound} of {wording.plural(len(decisions), 'choice')}." + f" Too close to call: {close}." * bool(
        close
    )


def _mistake(answer: Reviewed, judgement: teendo.Judgement, mistake: teendo.Decision) -> Text:
    lines = [Text(safe(judgement.explain(mistake)))]
    if mistake.kind != "gain":  # Which would only repeat the loss.
        lines.append(Text(safe(mistake.why), "italic"))
    if (verdict := mistake.verdict) and verdict.trick:
        tricks = "a sure trick" if verdict.cost == 1 else f"{verdict.cost} sure tricks"
        lines.append(Text.assemble(f"As the cards lay, it cost {tricks}.", _punishment(answer, verdict)))
    return Text("\n").join(lines)


def open_card_text(answer: Reviewed, verdict: teendo.Verdict) -> Text:
    assert answer.review is not None
    return Text.assemble(safe(answer.review.explain(verdict)), _punishment(answer, verdict))


def _punishment(answer: Reviewed, verdict: teendo.Verdict) -> Text:
    cards, review = answer.punishments.get(verdict), answer.review
    if not (cards and review):
        return Text()
    end, seats = review.position, review.rules.seats
    before = end.played[: end.played.index(verdict.card) + 1]
    line = teendo.Position.start(end.deal, end.trump, leader=end.leaders[0], played=(*before, *cards))
    tricks = []
    for _, places in groupby(range(len(before), len(line.played)), key=lambda place: place // seats):
        plays = (
            (safe(review.players[line.seat_of(place)]), display.cards_text([line.played[place]])) for place in places
        )
        tricks.append(Text(", ").join(Text.assemble(name, " ", card) for name, card in plays))
    return Text.assemble(" It is punished by: ", Text("; then ").join(tricks), ".")


def bullets(points: Iterable[Text]) -> Table:
    rows = Table.grid(padding=(0, 1))
    rows.add_column()
    rows.add_column(overflow="fold", max_width=100)
    for point in points:
        rows.add_row("-", point)
    return rows


def print_habits(console: Console, players: Sequence[teendo.PlayerHabits]) -> None:
    console.print("The match: what each player's mistakes lost", style="bold")
    rows = display.table("Player", "Hands", "Mistakes", "Tricks lost a hand", "Costliest habit")
    for own in players:
        times = "once" if own.habit_times == 1 else f"{own.habit_times} times"
        habit = f"{own.habit} ({times}, {own.habit_loss:.1f} tricks)" if own.habit else ""
        rows.add_row(safe(own.player), str(own.hands), str(own.mistakes), f"{own.lost_a_hand:.2f}", habit)
    console.print(rows)
