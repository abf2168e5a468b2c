"""The mistakes of a hand with their reasons, its bad luck, and the habits of a match."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import teendo
from teendo_cli.service.review import Reviewed
from teendo_cli.text.display import plural
from teendo_cli.text.terminal import bold, dim, safe, styled, table

MOST_MISTAKES = 6
MOST_UNLUCKY = 3


def mistakes_report(answer: Reviewed, *, most: int = MOST_MISTAKES) -> Iterator[str]:
    judgement = answer.judgement
    assert judgement is not None
    mistakes, decisions = judgement.mistakes, judgement.decisions
    whose = f"{safe(judgement.players[judgement.seats[0]])}'s mistakes" if len(judgement.seats) == 1 else "Mistakes"
    points = [_mistake_text(answer, judgement, mistake) for mistake in mistakes[:most]]
    points += [f"And {plural(len(mistakes) - most, 'smaller one')}."] * (len(mistakes) > most)
    sound, close = sum(it.sound for it in decisions), sum(not (it.sound or it.mistake) for it in decisions)
    tally = f"Sound: {sound} of {plural(len(decisions), 'choice')}." + f" Too close to call: {close}." * bool(close)
    lines = (
        [bullets(points or [styled("None found.", "green")]), tally] if decisions else ["There was no choice to judge."]
    )
    yield "\n".join(
        [bold(f"{whose}, on what could be known at the time"), *lines, *(dim(safe(note)) for note in judgement.notes)]
    )
    if unlucky := costliest(made.verdict for made in decisions if made.unlucky)[:MOST_UNLUCKY]:
        heading = bold("Bad luck: sound choices that cost a trick as the cards lay")
        yield f"{heading}\n{bullets(open_card_text(answer, verdict) for verdict in unlucky)}"


def costliest(verdicts: Iterable[teendo.Verdict | None]) -> list[teendo.Verdict]:
    """Return those that cost anything: lost quotas first, then by the tricks lost."""
    costly = (verdict for verdict in verdicts if verdict and verdict.cost)
    return sorted(costly, key=lambda verdict: (verdict.threw_away_quota, verdict.cost), reverse=True)


def _mistake_text(answer: Reviewed, judgement: teendo.Judgement, mistake: teendo.Decision) -> str:
    lines = [safe(judgement.explain(mistake))]
    if mistake.kind != "gain":  # Which would only repeat the loss.
        lines.append(styled(safe(mistake.why), "italic"))
    if (verdict := mistake.verdict) and verdict.trick:
        tricks = "a sure trick" if verdict.cost == 1 else f"{verdict.cost} sure tricks"
        lines.append(f"As the cards lay, it cost {tricks}.{_punishment(answer, verdict)}")
    return "\n".join(lines)


def open_card_text(answer: Reviewed, verdict: teendo.Verdict) -> str:
    assert answer.review is not None
    return safe(answer.review.explain(verdict)) + _punishment(answer, verdict)


def _punishment(answer: Reviewed, verdict: teendo.Verdict) -> str:
    cards, review = answer.punishments.get(verdict), answer.review
    if not (cards and review):
        return ""
    end, seats = review.position, review.rules.seats
    before = end.played[: end.played.index(verdict.card) + 1]
    line = teendo.Position.start(end.deal, end.trump, leader=end.leaders[0], played=(*before, *cards))
    tricks = (
        ", ".join(f"{safe(review.players[line.seat_of(place)])} {line.played[place].symbol}" for place in places)
        for _, places in groupby(range(len(before), len(line.played)), key=lambda place: place // seats)
    )
    return f" It is punished by: {'; then '.join(tricks)}."


def bullets(points: Iterable[str]) -> str:
    return table([], (["-", point] for point in points), gap=1)


def habits_text(players: Sequence[teendo.PlayerHabits]) -> str:
    rows = []
    for own in players:
        times = "once" if own.habit_times == 1 else f"{own.habit_times} times"
        habit = f"{own.habit} ({times}, {own.habit_loss:.1f} tricks)" if own.habit else ""
        rows.append([safe(own.player), str(own.hands), str(own.mistakes), f"{own.lost_a_hand:.2f}", habit])
    headers = ["Player", "Hands", "Mistakes", "Tricks lost a hand", "Costliest habit"]
    return bold("The match: what each player's mistakes lost") + "\n" + table(headers, rows)
