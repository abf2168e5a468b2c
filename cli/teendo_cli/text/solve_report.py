"""An answer in tables and plain words, for someone who plays the game and knows nothing of solvers."""

from collections.abc import Iterator, Sequence

import teendo
from teendo_cli.service.solving import Solved
from teendo_cli.text.discard_report import discard_rule, discard_text, full_caught_text
from teendo_cli.text.display import cards_text, hands_table, player_names, plural, seat_headers, seat_tricks, suit_text
from teendo_cli.text.selfish_report import line_report, rivals_sentence, selfish_card_table, spread_table
from teendo_cli.text.terminal import bold, table


def solve_report(answer: Solved, told: teendo.ToldHand) -> Iterator[str]:
    deal, names = answer.deal, player_names(told)
    ending = "" if deal.is_whole else f"An ending of {plural(deal.tricks, 'trick')}. "
    heading = f"{bold(deal.rules.heading)}. {ending}{names[told.leader]} leads."
    if _has_discard(answer):
        which = "The discard is the one given." if answer.discard_named else "The best discard is shown."
        heading += f"\n{discard_rule(deal.rules, names[deal.rules.caller])} {which}"
    yield heading
    yield hands_table(deal, names)
    if answer.position and told.played:
        yield "\n".join(_tricks_so_far(answer.position, names))
    yield _trump_table(answer, told.needs, names)
    if answer.best_trump is not None:
        yield _best_trump(answer, answer.best_trump, names)
    if answer.full_caught:
        yield full_caught_text(deal, answer.full_caught, names)
    if answer.cards:  # There are none once the hand is over.
        yield bold(f"{names[answer.cards.position.to_play]} to play. Guaranteed tricks after each card:")
        yield _card_table(answer.cards, told.needs, names)
    if answer.selfish_cards:
        yield bold("Tricks after each card, if all then play for themselves:")
        yield selfish_card_table(answer.selfish_cards, told.needs, names)
    if answer.spread:
        yield bold(f"Selfish tricks ({' - '.join(names)}) for every choice of rivals:")
        yield spread_table(answer.spread, names)
    if answer.line:
        yield from line_report(answer.line, names)
    yield "\n".join(_explanation(answer, told, names))


def _tricks_so_far(position: teendo.Position, names: Sequence[str]) -> Iterator[str]:
    for number, first in enumerate(range(0, len(position.played), len(names)), start=1):
        cards = cards_text(position.played[first : first + len(names)])
        won = f", won by {names[position.leaders[number]]}" if number < len(position.leaders) else ""
        yield f"Trick {number}, led by {names[position.seat_of(first)]}: {cards}{won}"


def _trump_table(answer: Solved, needs: Sequence[int | None], names: Sequence[str]) -> str:
    deal, rows = answer.deal, list[list[str]]()
    for trump, result in answer.results.items():
        rows += [[]] if rows and _has_bystander(deal) else []
        discard = [discard_text(deal, result.discard)] if result.discard else []
        rows.append([suit_text(trump), "guaranteed", *seat_tricks(needs, result.guaranteed), *discard])
        if _has_bystander(deal):
            rows += ["", "at most", *map(str, result.at_most)], ["", "share", *(f"{one:.1f}" for one in result.share)]
        if trump in answer.selfish:
            rows.append(["", "selfish", *seat_tricks(needs, answer.selfish[trump].tricks)])
    return table(["Trump", "Tricks", *seat_headers(needs, names), *["Discard"] * _has_discard(answer)], rows)


def _best_trump(answer: Solved, best: teendo.Suit, names: Sequence[str]) -> str:
    deal = answer.deal
    caller = deal.rules.caller
    worth = {trump: (result.guaranteed[caller], result.share[caller]) for trump, result in answer.results.items()}
    guaranteed, share = worth[best]
    detail = f"{plural(guaranteed, 'trick')} guaranteed"
    if _has_bystander(deal):
        detail = f"the largest share, {share:.1f}; {detail}"
    level = [trump.word for trump in worth if worth[trump] == worth[best] and trump != best]
    also = f" Just as good: {', '.join(level)}." if level else ""
    quota = deal.rules.quotas[caller]
    safe = [trump.word for trump, (sure, _) in worth.items() if deal.is_whole and guaranteed < quota <= sure]
    if safe:
        also += f"\nBut to be sure of the {quota} needed, call {' or '.join(safe)}."
    return f"{bold(f'Best trump for {names[caller]}:')} {suit_text(best)} ({detail}).{also}"


def _card_table(values: teendo.CardValues, needs: Sequence[int | None], names: Sequence[str]) -> str:
    seat, has_share = values.position.to_play, _has_bystander(values.position.deal)
    worth = {card: (result.guaranteed[seat], result.share[seat]) for card, result in values.items()}
    rows = []
    for card in sorted(worth, key=worth.__getitem__, reverse=True):
        share, best = [f"{worth[card][1]:.1f}"] * has_share, bold("best") * (worth[card] == max(worth.values()))
        rows.append([card.symbol, *seat_tricks(needs, values[card].guaranteed), *share, best])
    return table(["Card", *seat_headers(needs, names), *[f"{names[seat]}'s\nshare"] * has_share, ""], rows)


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
