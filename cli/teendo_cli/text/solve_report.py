"""An answer in tables and plain words, for someone who plays the game and knows nothing of solvers."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.solving import Solved
from teendo_cli.text import display, wording
from teendo_cli.text.discard_report import discard_rule, discard_text, full_caught_text
from teendo_cli.text.selfish_report import line_report, rivals_sentence, selfish_card_table, spread_table


def report(answer: Solved, told: teendo.ToldHand) -> Iterator[RenderableType]:
    """Yield the paragraphs and tables of the report, in order."""
    deal, names = answer.deal, wording.player_names(told)
    yield _heading(answer, told, names)
    yield display.hands_table(deal, names)
    if answer.position and told.played:
        yield _tricks_so_far(answer.position, names)
    yield _trump_table(answer, told.needs, names)
    if answer.best_trump is not None:
        yield _best_trump(answer, answer.best_trump, names)
    if answer.full_caught:
        yield full_caught_text(deal, answer.full_caught, names)
    if answer.cards:  # There are none once the hand is over.
        yield Text(f"{names[answer.cards.position.to_play]} to play. Guaranteed tricks after each card:", "bold")
        yield _card_table(answer.cards, told.needs, names)
    if answer.selfish_cards:
        yield from selfish_card_table(answer.selfish_cards, told.needs, names)
    if answer.spread:
        yield from spread_table(answer.spread, names)
    if answer.line:
        yield from line_report(answer.line, names)
    yield Text("\n".join(_explanation(answer, told, names)))


def _heading(answer: Solved, told: teendo.ToldHand, names: Sequence[str]) -> Text:
    deal = answer.deal
    heading = Text.assemble((deal.rules.heading, "bold"), ". ")
    if not deal.is_whole:
        heading.append(f"An ending of {wording.plural(deal.tricks, 'trick')}. ")
    heading.append(f"{names[told.leader]} leads.")
    if _has_discard(answer):
        heading.append(f"\n{discard_rule(deal.rules, names[deal.rules.caller])}")
        heading.append(" The discard is the one given." if answer.discard_named else " The best discard is shown.")
    return heading


def _tricks_so_far(position: teendo.Position, names: Sequence[str]) -> Text:
    lines, seats = [], len(names)
    for number, first in enumerate(range(0, len(position.played), seats), start=1):
        cards = display.cards_text(position.played[first : first + seats])
        won = f", won by {names[position.leaders[number]]}" if number < len(position.leaders) else ""
        lines.append(Text.assemble(f"Trick {number}, led by {names[position.seat_of(first)]}: ", cards, won))
    return Text("\n").join(lines)


def _trump_table(answer: Solved, needs: Sequence[int | None], names: Sequence[str]) -> Table:
    deal = answer.deal
    discard_header = ["Discard"] if _has_discard(answer) else []
    table = display.table("Trump", "Tricks", *display.seat_headers(needs, names), *discard_header)
    for trump, result in answer.results.items():
        if table.row_count and _has_bystander(deal):
            table.add_section()
        discard = [discard_text(deal, result.discard)] if result.discard else []
        table.add_row(display.suit_text(trump), "guaranteed", *display.seat_tricks(needs, result.guaranteed), *discard)
        if _has_bystander(deal):
            table.add_row("", "at most", *map(str, result.at_most))
            table.add_row("", "share", *(f"{share:.1f}" for share in result.share))
        if trump in answer.selfish:
            table.add_row("", "selfish", *display.seat_tricks(needs, answer.selfish[trump].tricks))
    return table


def _best_trump(answer: Solved, best: teendo.Suit, names: Sequence[str]) -> Text:
    deal = answer.deal
    caller = deal.rules.caller
    worth = {trump: (result.guaranteed[caller], result.share[caller]) for trump, result in answer.results.items()}
    guaranteed, share = worth[best]
    detail = f"{wording.plural(guaranteed, 'trick')} guaranteed"
    if _has_bystander(deal):
        detail = f"the largest share, {share:.1f}; {detail}"
    level = [trump.word for trump in worth if worth[trump] == worth[best] and trump != best]
    also = f" Just as good: {', '.join(level)}." if level else ""
    quota = deal.rules.quotas[caller]
    safe = [trump.word for trump, (sure, _) in worth.items() if deal.is_whole and guaranteed < quota <= sure]
    if safe:
        also += f"\nBut to be sure of the {quota} needed, call {' or '.join(safe)}."
    return Text.assemble((f"Best trump for {names[caller]}: ", "bold"), display.suit_text(best), f" ({detail}).{also}")


def _card_table(values: teendo.CardValues, needs: Sequence[int | None], names: Sequence[str]) -> Table:
    deal, seat = values.position.deal, values.position.to_play
    share_header = [f"{names[seat]}'s\nshare"] if _has_bystander(deal) else []
    table = display.table("Card", *display.seat_headers(needs, names), *share_header, "")

    def worth(card: teendo.Card) -> tuple[int, float]:
        return values[card].guaranteed[seat], values[card].share[seat]

    best_first = sorted(values, key=worth, reverse=True)
    for card in best_first:
        share = [f"{values[card].share[seat]:.1f}"] if share_header else []
        verdict = Text("best", "bold") if worth(card) == worth(best_first[0]) else ""
        table.add_row(display.cards_text([card]), *display.seat_tricks(needs, values[card].guaranteed), *share, verdict)
    return table


def _explanation(answer: Solved, told: teendo.ToldHand, names: Sequence[str]) -> Iterator[str]:
    deal = answer.deal
    others = "even if the others gang up" if _has_bystander(deal) else "against the best play"
    yield f"Guaranteed: a player's own tricks, all cards open, {others}."
    if _has_bystander(deal):
        yield f"They need not add up to {deal.tricks}: who gets the rest depends on who helps whom."
        yield "At most: if the others take only theirs. Share: with the rest split evenly."
    if answer.rivals:
        yield "Selfish: each takes all they can for themselves, and these do add up."
        if _has_bystander(deal):
            yield rivals_sentence(answer.rivals, names)
    if deal.piles:
        yield "The cards under the piles count as known. Each can be played from the trick after it is uncovered."
    if deal.rules.sevens_high and told.trump != teendo.Suit.NO_TRUMP:
        yield "The two sevens are the top trumps, and belong to no other suit."
    if deal.is_whole:
        yield "(=) is exactly the quota, (+1) one trick over it, (-1) one short."
    if answer.position and not answer.position.legal:
        yield 'The hand is over. To solve it from the first lead, add --played "".'
    elif told.played:
        yield "Tricks already won are counted."
    elif _has_discard(answer) and told.trump:
        cards = " ".join(answer.results[told.trump].discard)
        yield f'To play on from here, give --discard "{cards}" with --played.'


def _has_discard(answer: Solved) -> bool:
    return any(result.discard for result in answer.results.values())


def _has_bystander(deal: teendo.Deal) -> bool:
    """With two players nobody can hand a trick to a third, so guaranteed, at most and share are one number."""
    return deal.rules.seats > 2
