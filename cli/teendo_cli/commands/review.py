"""teendo review: what each choice in a played hand cost."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.commands.score import score_sheet
from teendo_cli.display import cards_text, hands_table, plural, suit_text
from teendo_cli.progress import answered
from teendo_cli.service.answers import Json, pick
from teendo_cli.service.review import Review, Reviewed, habits_json
from teendo_cli.terminal import bold, dim, safe, show, styled, table


@click.command(short_help="Review a hand that was played: its mistakes, and why.")
@arguments.asking(Review)
@click.option("--all", "every_hand", is_flag=True, help="Every hand of a record; with --json, one a line.")
def review(question: Review, resources: Json, every_hand: bool, as_json: bool) -> None:
    """Review a hand from the file of a record, or from a DEAL with its --trump and the cards --played.

    Every choice is judged on what its player knew, and the worst are listed with their reasons. Each card's cost with
    all the cards in view is shown too, to tell a mistake from bad luck. --all ends with each player's habits.

    The hand may be half remembered: x is a small card and ? an unknown one. One hand is enough, with its --seat.

    \b
    Examples:
      teendo review "K7.AKT8.AT8.8" --seat 0 --trump H --played "KS xS AS"
      teendo review sunday.txt --hand 3
      teendo review "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98." --trump C --played "AH 9H 7H TH JH 8H"
    """
    if every_hand and question.hand_number is not None:
        raise click.UsageError("Give --hand or --all, not both.")
    with teendo.Limits(None if every_hand else question.time_limit).heeded():
        numbers = question.told.hands_with_play
    judgements, hands = [], [question.told.hand(number) for number in numbers if every_hand] or [question.told]
    for done, told in enumerate(hands, 1):
        asked = Review(deal=told, **pick(question, "cards_only exact_only"), time_limit=question.time_limit)
        found = answered(asked, resources, "Reviewing")
        judgements += [found.judgement] if found.judgement else []
        habits = teendo.habits(judgements) if every_hand and done == len(hands) else ()
        if as_json:
            terminal.print_json(asked.json(found) | ({"habits": habits_json(habits)} if habits else {}))
            continue
        show(*review_report(found), *([habits_text(habits)] if habits else [""] * every_hand))
    if len(numbers) > 1 and not every_hand and question.hand_number is None:
        terminal.warn(f"This is the last of {len(numbers)} hands in the record: see the others with --hand N or --all.")


# The mistakes of a hand with their reasons, its bad luck, and the habits of a match.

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
    found = f"{bullets(points or [styled('None found.', 'green')])}\n{tally}"
    lines = [found if decisions else "There was no choice to judge.", *map(dim, map(safe, judgement.notes))]
    yield "\n".join([bold(f"{whose}, on what could be known at the time"), *lines])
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
        habit = f"{own.habit} ({own.habit_times} times, {own.habit_loss:.1f} tricks)" if own.habit else ""
        rows.append([safe(own.player), str(own.hands), str(own.mistakes), f"{own.lost_a_hand:.2f}", habit])
    headers = ["Player", "Hands", "Mistakes", "Tricks lost a hand", "Costliest habit"]
    return bold("The match: what each player's mistakes lost") + "\n" + table(headers, rows)


# A review in sentences and tables.


def review_report(answer: Reviewed) -> Iterator[str]:
    told, review, judgement, _ = answer
    assert told.trump is not None
    hand = f", hand {told.number}" * bool(review or told.hands_with_play) + ", from memory" * (review is None)
    title = bold(f"{told.rules.heading}{hand}. Trump: {suit_text(told.trump)}")
    if review is None:
        yield from (title, *mistakes_report(answer))
        return
    position, names = review.position, [safe(name) for name in review.players]
    if review.caught is not None:
        title += f"\n{names[review.caught]} went full caught, and {names[position.leaders[0]]} led."
    yield title
    worst = costliest([review.call, review.discard, *review.cards])[:MOST_MISTAKES]
    if judgement and (judgement.decisions or position.deal.is_whole):
        yield from mistakes_report(answer)
    else:
        costly = [open_card_text(answer, verdict) for verdict in worst] or ["Nobody gave up a sure trick."]
        yield f"{bold('What cost most, with all the cards in view')}\n{bullets(costly)}"
    yield hands_table(position.deal, names)
    choices = [verdict for verdict in (review.call, review.discard) if verdict and verdict not in worst]
    if choices and not judgement:
        yield bullets(safe(review.explain(verdict)) for verdict in choices)
    mistakes = {each.action: each for each in judgement.mistakes if each.trick} if judgement else {}
    yield _costs_table(review, names, mistakes)
    yield dim(
        "Mistake: the tricks lost on average, on what the player knew, and the best card.\n" * bool(mistakes)
        + "Cost: sure tricks given up, with all cards in view; ! marks a quota thrown away.\n"
        + f"Sure: what {', '.join(names)} could then take whatever the others did."
    )
    if review.standing:
        yield score_sheet(review.standing, review.standing.hands[-1:])
    else:
        won = ", ".join(f"{name} {tricks}" for name, tricks in zip(names, position.won, strict=True))
        yield f"Tricks so far: {won}. {names[position.to_play]} is to play." if position.legal else f"Tricks: {won}."


def _costs_table(review: teendo.Review, names: list[str], mistakes: dict[teendo.Action, teendo.Decision]) -> str:
    rows = [[""] * 6 + [" ".join(map(str, review.start.guaranteed))]]
    for place, verdict in enumerate(review.cards):
        sure = verdict.result.guaranteed if verdict.result and (verdict.cost or verdict.helped) else ()
        row = ["" if place % len(names) else str(verdict.trick), names[verdict.seat], verdict.card.symbol]
        row.append(styled(f"{verdict.cost}{' !' * verdict.threw_away_quota}" if verdict.cost else "", "red"))
        row.append(cards_text(action.card for action in verdict.better))
        row += [", ".join(names[seat] for seat in verdict.helped), " ".join(map(str, sure))]
        if mistake := mistakes.get(verdict.action):
            row.append(styled(f"{mistake.loss:.1f} ", "red") + cards_text(mistake.best.cards))
        rows.append(row)
    return table(["Trick", "Player", "Card", "Cost", "Better", "Helped", "Sure", *["Mistake"] * bool(mistakes)], rows)
