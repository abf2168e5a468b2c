"""teendo solve and teendo discard: one deal, with all cards face up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.display import (
    cards_text,
    hands_table,
    player_names,
    plural,
    seat_headers,
    seat_tricks,
    suit_text,
    tricks_text,
)
from teendo_cli.progress import answered, report
from teendo_cli.service.answers import Json
from teendo_cli.service.solving import Discard, Discards, Solve, Solved, kitty_notes, needs_under
from teendo_cli.terminal import bold, dim, safe, styled, table


@click.command()
@click.option("--details", is_flag=True, help="Also show the most that each can take, their shares, and a legend.")
@arguments.asking(Solve, without=["cards"])
@arguments.as_svg
def solve(question: Solve, resources: Json, as_json: bool, as_svg: bool, details: bool) -> None:
    """Say who can make their quota, and what to call or play.

    DEAL lists the hands in playing order, the dealer last. Write a hand as spades.hearts.diamonds.clubs, or card
    by card with / between hands. With no DEAL, it is read from standard input. The cards tell which game it is,
    unless you give --game.

    Without --trump you get every trump side by side. With it, you also get the value of each legal card.

    Write x for a small card and ? for an unknown card or hand. You get the exact answer if it is the same whichever
    they are, and otherwise its range and the cards that would settle it.

    A deal with its kitty or sand gets the best discard first, or the one named by --discard. With --played,
    name the discard, or add --settled if the hands are as they were played.

    \b
    Examples:
      teendo solve "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
      teendo solve "KS QH / AS QS / AH KH" --trump clubs --players Asha,Bala,Chitra
      teendo solve "Qx.AKT.T.AKTx AKJxx.Jx..QJx T.Qxx.AKQJxx."
      teendo solve --file deal.txt --trump S --played "AH 9H"
      teendo solve --file deal.txt --trump H --selfish --line
      teendo solve --file deal.txt --svg > table.svg
      teendo deal --game 532 | teendo solve --json
    """
    question = replace(question, cards=True)
    if as_svg and any((as_json, question.told.trump, question.wants_more)):
        advice = "leave out --trump, --json and further answers"
        raise click.UsageError(f"--svg draws all four trumps' guarantees: {advice}.")
    if not as_svg:
        found = report(question, resources, as_json, "Solving", lambda found: _report(found, question.told, details))
    elif isinstance(found := answered(question, resources, "Solving"), list):
        raise click.UsageError("--svg needs every card named.")
    else:
        terminal.use_utf8()
        print(teendo.to_svg(found.results, players=player_names(question.told)))
    if not isinstance(found, list) and found.stopped:
        raise found.stopped


@click.command()
@arguments.asking(Discard)
def discard(question: Discard, resources: Json, as_json: bool) -> None:
    """Find the discard that guarantees most, in a game with a kitty.

    DEAL lists the hands in playing order, then the kitty or sand. Without --trump you get the best discard for
    each suit. With --discard you see how your own choice compares. In 532 it also says whether anyone is sure of
    a full caught. All cards are taken as known, the kitty too.

    \b
    Examples:
      teendo discard "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
      teendo discard "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J." --trump C --discard "9S 8C"
      teendo deal --game 9-5-2 --json | teendo discard --trump H
    """
    question = replace(question, compare=True)
    report(question, resources, as_json, "Trying discards", lambda found: discard_report(found, question.told))


# An answer in tables and plain words, for someone who plays the game and knows nothing of solvers.


def _report(answer: "Solved | list[teendo.ResultRange]", told: teendo.ToldHand, details: bool) -> Iterator[str]:
    return range_report(answer, told) if isinstance(answer, list) else solve_report(answer, told, details)


def solve_report(answer: Solved, told: teendo.ToldHand, details: bool) -> Iterator[str]:
    deal, names = answer.deal, player_names(told)
    shares = details and deal.rules.seats > 2  # With two players, guaranteed, at most and share are one number.
    ending = "" if deal.is_whole else f"An ending of {plural(deal.tricks, 'trick')}. "
    heading = f"{bold(deal.rules.heading)}. {ending}{names[told.leader]} leads."
    if _has_discard(answer):
        which = "The discard is the one given." if answer.discard_named else "The best discard is shown."
        heading += f"\n{discard_rule(deal.rules, names[deal.rules.caller])} {which}"
        heading = "\n".join([heading, *kitty_notes(deal) * (not answer.discard_named)])
    first, *others = map(safe, answer.verdict(told))
    yield "\n".join([bold(first), *others])
    yield heading
    yield hands_table(deal, names)
    if answer.position and told.played:
        yield "\n".join(tricks_text(answer.position, names))
    yield _trump_table(answer, told, names, shares)
    if answer.full_caught:
        yield full_caught_text(deal, answer.full_caught, names)
    if answer.cards:  # There are none once the hand is over.
        yield bold(f"{names[answer.cards.position.to_play]} to play. Guaranteed tricks after each card:")
        yield _card_table(answer.cards, told.needs, names, shares)
    if answer.selfish_cards:
        yield bold("Tricks after each card, if all then play for themselves:")
        yield selfish_card_table(answer.selfish_cards, told.needs, names)
    if answer.spread:
        yield bold(f"Selfish tricks ({' - '.join(names)}) for every choice of rivals:")
        yield spread_table(answer.spread, names)
    if answer.line:
        yield from line_report(answer.line, names)
    yield "\n".join(_explanation(answer, told, names, details))


def _trump_table(answer: Solved, told: teendo.ToldHand, names: Sequence[str], details: bool) -> str:
    deal, rows, labelled = answer.deal, list[list[str]](), details or bool(answer.selfish)
    for trump, result in answer.results.items():
        rows, needs = rows + [[]] * bool(rows and details), needs_under(trump, told)
        discard = [discard_text(deal, result.discard)] if result.discard else []
        suit = styled(suit_text(trump), "bold" * (trump == answer.call))
        rows.append([suit, *["guaranteed"] * labelled, *seat_tricks(needs, result.guaranteed, trump), *discard])
        if details:
            end, tricks = ("at most", result.at_most) if trump.sign > 0 else ("at least", result.at_least)
            rows += ["", end, *map(str, tricks)], ["", "share", *(f"{one:.1f}" for one in result.share)]
        if trump in answer.selfish:
            rows.append(["", "selfish", *seat_tricks(needs, answer.selfish[trump].tricks)])
    first = ["Trump", "Tricks"] if labelled else ["Guaranteed\ntricks with"]
    return table([*first, *seat_headers(told.needs, names, told.trump), *["Discard"] * _has_discard(answer)], rows)


def _card_table(values: teendo.CardValues, needs: Sequence[int | None], names: Sequence[str], has_share: bool) -> str:
    seat, trump = values.position.to_play, values.position.trump
    worth = {card: (trump.sign * it.guaranteed[seat], trump.sign * it.share[seat]) for card, it in values.items()}
    rows = []
    for card in sorted(worth, key=worth.__getitem__, reverse=True):
        share = [f"{values[card].share[seat]:.1f}"] * has_share
        best = bold("best") * (worth[card] == max(worth.values()))
        rows.append([card.symbol, *seat_tricks(needs, values[card].guaranteed, trump), *share, best])
    return table(["Card", *seat_headers(needs, names, trump), *[f"{names[seat]}'s\nshare"] * has_share, ""], rows)


def _legend(deal: teendo.Deal, told: teendo.ToldHand) -> Iterator[str]:
    others = "even if the others gang up" if deal.rules.seats > 2 else "against the best play"
    yield f"Guaranteed: a player's own tricks, all cards open, {others}."
    if deal.rules.seats > 2:
        yield f"They need not add up to {deal.tricks}: who gets the rest depends on who helps whom."
        yield "At most: if the others take only theirs. Share: with the rest split evenly."
    if deal.piles:
        yield "The cards under the piles count as known. Each can be played from the trick after it is uncovered."
    if deal.rules.sevens_high and told.trump != teendo.Suit.NO_TRUMP:
        yield "The two sevens are the top trumps, and belong to no other suit."
    if deal.is_whole:
        yield "(=) is exactly the quota, (+1) one trick up, (-1) one down."


def _explanation(answer: Solved, told: teendo.ToldHand, names: Sequence[str], details: bool) -> Iterator[str]:
    yield from _legend(answer.deal, told) if details else [dim("This is with all cards open. For more, add --details.")]
    if teendo.Suit.MISERE in answer.results:
        limits = f" The limits are {', '.join(map(str, answer.deal.rules.quotas_in(teendo.Suit.MISERE)))}."
        yield f"In misère, the figure is the most that a player can be made to take.{limits * answer.deal.is_whole}"
    if answer.rivals:
        yield "Selfish: each takes all they can for themselves, and these do add up."
        if answer.deal.rules.seats > 2:
            pairs = (f"{name} against {names[rival]}" for name, rival in zip(names, answer.rivals, strict=True))
            yield f"Rivals, when it costs nothing: {', '.join(pairs)}."
    if answer.position and not answer.position.legal:
        yield 'The hand is over. To solve it from the first lead, add --played "".'
    elif told.played:
        yield "Tricks already won are counted."
    elif _has_discard(answer) and told.trump:
        cards = " ".join(answer.results[told.trump].discard)
        yield f'To play on from here, give --discard "{cards}" with --played.'


def _has_discard(answer: Solved) -> bool:
    return any(result.discard for result in answer.results.values())


# The answer for a deal with unnamed cards: exact where they do not matter, and otherwise a range.

_MOST_CASES = 9


def range_report(by_trump: "Sequence[teendo.ResultRange]", told: teendo.ToldHand) -> Iterator[str]:
    first, names = by_trump[0], player_names(told)
    played = f"\nPlayed: {' '.join(first.played)}" if first.played else ""
    yield f"{bold(first.rules.heading)}. {names[told.leader]} leads.\nDeal: {first.deal}{played}"
    rows = []
    for found in by_trump:
        verdict = "exact" if found.result else "or wider"
        verdict = f"turns on {cards_text(found.settled_by)}" if found.settled_by else verdict
        rows.append([suit_text(found.trump), *_spans(found.lower, found.upper), verdict])
    yield table(["Trump", *names, ""], rows)
    for found in (found for found in by_trump if 0 < len(found.cases) <= _MOST_CASES):
        yield table([f"With {found.trump.word}, if", *names], (_case_row(case, names) for case in found.cases))
    if told.trump and first.cards and (seat := first.to_play) is not None:
        yield bold(f"{names[seat]} to play. Guaranteed tricks after each card:")
        cards = sorted(first.cards.items(), key=lambda card: [-first.trump.sign * end[seat] for end in card[1]])
        rows = [[name[0].replace("T", "10") + teendo.Suit(name[1]).symbol, *_spans(*ends)] for name, ends in cards]
        yield table(["Card", *names], rows)
    yield "\n".join(_range_legend(by_trump))


def _spans(lower: Sequence[int], upper: Sequence[int]) -> list[str]:
    return [str(low) if low == high else f"{low} to {high}" for low, high in zip(lower, upper, strict=True)]


def _case_row(case: "teendo.Case", names: Sequence[str]) -> list[str]:
    clues = [f"{'nobody' if seat is None else names[seat]} had {card.symbol}" for card, seat in case.holders.items()]
    clues += [f"{card.symbol} {f'fell in trick {at}' if at else 'is unplayed'}" for card, at in case.tricks.items()]
    return [", ".join(clues), *map(str, case.guaranteed)]


def _range_legend(by_trump: "Sequence[teendo.ResultRange]") -> Iterator[str]:
    yield "These are guaranteed tricks: a player's own, all cards open, even if the others gang up."
    fillings = plural(by_trump[0].fillings, "way")
    if all(found.exhaustive for found in by_trump):
        yield f"x is a nine or lower, and ? any card. They can be filled in {fillings}, and each was solved."
    else:
        yield f"The unnamed cards can lie in too many ways to solve each, so {fillings} were tried."
        yield "For the chance of each result, use teendo simulate."


# Selfish results and lines of play, as tables.


def selfish_card_table(values: "teendo.SelfishCardValues", needs: Sequence[int | None], names: Sequence[str]) -> str:
    seat, now = values.position.to_play, values.now
    ranked = sorted(values.items(), key=lambda entry: (-entry[1].tricks[seat], entry[1].tricks[now.rivals[seat]]))
    rows = ([card.symbol, *seat_tricks(needs, it.tricks), bold("best") * (it == now)] for card, it in ranked)
    return table(["Card", *seat_headers(needs, names), ""], rows)


def spread_table(spreads: "Mapping[teendo.Suit, teendo.SelfishSpread]", names: Sequence[str]) -> str:
    """One row for each choice of rivals, and one column a trump."""
    rows = (
        [*(names[rival] for rival in rivals), *("-".join(map(str, one[rivals].tricks)) for one in spreads.values())]
        for rivals in next(iter(spreads.values()))
    )
    return table([*(f"{name}'s\nrival" for name in names), *map(suit_text, spreads)], rows)


def line_report(line: "teendo.Line", names: Sequence[str]) -> Iterator[str]:
    if line.seat is None:
        title = "How the selfish result comes about"
    else:
        takes = "takes" if line.end.trump.sign > 0 else "keeps to"
        title = f"How {names[line.seat]} {takes} {plural(line.tricks[line.seat], 'trick')} against the best defence"
    yield bold(f"{title}, with {suit_text(line.end.trump)}:")
    rows = []
    for number, (leader, cards, winner) in enumerate(line, start=1):
        cells = (f"{'>' if seat == leader else ' '} {cards[seat - leader].symbol}" for seat in range(len(names)))
        rows.append([str(number), *cells, names[winner]])
    total = ["Total", *(f"  {tricks}" for tricks in line.tricks)]
    yield table(["Trick", *(f"  {name}" for name in names), "Won by"], [*rows, [], total])
    yield "> marks the lead. Of equally good cards, each plays the lowest."


# Discards and full caught, in a player's words.


def discard_report(found: Discards, told: teendo.ToldHand) -> Iterator[str]:
    (deal, choices, caught), seat, names = found, told.rules.caller, player_names(told)
    yield f"{bold(deal.rules.heading)}. {names[told.leader]} leads.\n{discard_rule(deal.rules, names[seat])}"
    yield from kitty_notes(deal)
    yield hands_table(deal, names)

    def cells(discard: teendo.Discard) -> list[str]:
        need = needs_under(discard.trump, told)[seat]
        return [discard_text(deal, discard.cards), *seat_tricks([need], [discard.guarantee], discard.trump)]

    rows = []
    for made, best in choices:
        rows.append([suit_text(made.trump), "best", *cells(best or made)])
        rows += [["", "yours", *cells(made)]] if best else []
    yield table(["Trump", "", "Discard", *seat_headers([told.needs[seat]], ["Guaranteed"], told.trump)], rows)
    if len(choices) == 1 and best:
        lost = abs(best.guarantee - made.guarantee)
        yield bold(f"Your discard costs {plural(lost, 'trick')}." if lost else "No discard beats yours.")
    if caught:
        yield full_caught_text(deal, caught, names)
    yield (
        f"Guaranteed: {names[seat]}'s tricks, all cards open, even if the others gang up.\n"
        "Of equally good discards, the one with the lowest side cards is shown."
        + "\nIn misère it is the most that they can be made to take, and the highest cards."
        * any(made.trump.sign < 0 for made, _ in choices)
    )


def discard_text(deal: teendo.Deal, cards: teendo.Hand) -> str:
    """Return the cards that go, and say so if that only leaves a face-up kitty where it lies."""
    stays = deal.rules.may_leave_kitty and cards == deal.kitty
    return cards_text(cards) + f" (leave the {deal.rules.kitty_name})" * stays


def discard_rule(rules: teendo.Rules, name: str) -> str:
    if rules.kitty_first:
        return f"{name} takes the {rules.kitty_name}, then discards {rules.kitty_size} cards."
    return f"{name} discards {rules.kitty_size} cards, then takes the {rules.kitty_name}."


def full_caught_text(deal: teendo.Deal, caught: teendo.FullCaught, names: Sequence[str]) -> str:
    lines = [bold(f"Full caught ({'whoever goes leads' if caught.leads else f'{names[0]} still leads'}):")]
    for seat in (seat for seat in range(len(names)) if seat != deal.rules.caller):
        own = (one for one in caught.sure if one.seat == seat)
        sure = (f"with {suit_text(one.trump)}, discarding {discard_text(deal, one.cards)}" for one in own)
        ways = [f"{names[seat]} is sure of all {deal.tricks} {way}." for way in sure]
        lines += ways or [f"{names[seat]} cannot be sure of all {deal.tricks} tricks."]
    return "\n".join(lines)
