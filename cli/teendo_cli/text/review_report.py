"""A review in sentences and tables."""

from collections.abc import Iterator

import teendo
from teendo_cli.service.review import Reviewed
from teendo_cli.text.display import cards_text, hands_table, suit_text
from teendo_cli.text.mistakes_report import MOST_MISTAKES, bullets, costliest, mistakes_report, open_card_text
from teendo_cli.text.scoreboard import standing_report
from teendo_cli.text.terminal import bold, dim, safe, styled, table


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
        yield from standing_report(review.standing, last_only=True)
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
