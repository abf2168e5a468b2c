"""teendo discard: what to throw away for the kitty or sand, with all cards face up."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
from rich.console import RenderableType
from rich.text import Text

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.commands.common import inputs
from teendo_cli.service.in_order import in_order
from teendo_cli.service.json_form import deal_json, discard_json, full_caught_json
from teendo_cli.service.questions import Question, question_from, with_typed_flags
from teendo_cli.service.solve import may_go_full_caught
from teendo_cli.service.time_budget import TimeBudget, cores
from teendo_cli.text import display, terminal, wording
from teendo_cli.text.discard_report import discard_rule, discard_text, full_caught_text

STEPS = 100  # Of the progress bar, which covers all the trumps.


class Choice(NamedTuple):
    best: teendo.Discard
    named: teendo.Discard | None


@click.command()
@shared.deal
@shared.trump
@shared.game
@shared.leader
@shared.discard
@shared.players
@shared.limits
@shared.as_json
def command(
    deal: tuple[str, ...],
    file: Path | None,
    players: tuple[str, ...],
    threads: int | None,
    table_mb: int | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the discard that guarantees most, in 532, 3-5-8 or 9-5-2.

    DEAL lists the hands in playing order, then the kitty or sand. Without --trump you get the best discard for
    each suit. With --discard you see how your own choice compares. In 532 it also says whether anyone is sure of
    a full caught. All cards are taken as known, the kitty too.

    \b
    Examples:
      teendo discard "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
      teendo discard "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J." --trump C --discard "9S 8C"
      teendo deal --game 9-5-2 --json | teendo discard --trump H
    """
    question = question_from(with_typed_flags(inputs.deal_text(deal, file), flags))
    if question.played:
        raise teendo.InputError("the discard comes before the play: leave out the played cards")
    names = wording.player_names(question.deal.rules, players or question.deal.players)
    choices = _choices(question, threads, table_mb)
    caught = teendo.full_caught(question.deal) if may_go_full_caught(question.deal) else None
    if as_json:
        terminal.print_json(_json(question, choices, caught))
    else:
        terminal.print_paragraphs(_report(question, choices, caught, names))


def _choices(question: Question, threads: int | None, table_mb: int | None) -> list[Choice]:
    stop, trumps = teendo.Stop(), teendo.SUITS if question.trump is None else [question.trump]
    budget = TimeBudget(question.time_limit, threads=threads, table_mb=table_mb, stop=stop)
    parts_done = dict.fromkeys(trumps, 0.0)

    def choose(trump: teendo.Suit) -> Choice:
        def progress(done: int, total: int) -> None:
            parts_done[trump] = done / total
            show(int(STEPS * sum(parts_done.values()) / len(trumps)), STEPS)

        def ask(**how: Any) -> teendo.Discard:
            return budget.ask(teendo.best_discard, question.deal, trump, leader=question.leader, **how)

        named = ask(discard=question.discard) if question.discard else None  # First, as it may be refused.
        return Choice(ask(progress=progress), named)

    with terminal.progress_bar("Trying discards") as show:
        if question.trump is not None:
            return [choose(question.trump)]
        with in_order(choose, trumps, min(max(threads or cores(), 1), len(trumps)), stop.set) as choices:
            return list(choices)


def _json(question: Question, choices: Sequence[Choice], caught: teendo.FullCaught | None) -> dict[str, Any]:
    fields = deal_json(question.deal) | {"leader": question.leader, "caller": question.deal.rules.caller}
    trumps = {
        best.trump: discard_json(named) | {"best": discard_json(best)} if named else discard_json(best)
        for best, named in choices
    }
    fields |= {"trumps": trumps} if question.trump is None else {"trump": question.trump, **trumps[question.trump]}
    return fields | ({"full_caught": full_caught_json(caught)} if caught else {})


def _report(
    question: Question, choices: Sequence[Choice], caught: teendo.FullCaught | None, names: Sequence[str]
) -> Iterator[RenderableType]:
    deal, seat = question.deal, question.deal.rules.caller
    order = f". {names[question.leader]} leads.\n{discard_rule(deal.rules, names[seat])}"
    yield Text.assemble((wording.game_title(deal.rules), "bold"), order)
    yield display.hands_table(deal, names)

    def cells(discard: teendo.Discard) -> list[Text]:
        worth = display.seat_tricks(deal, [discard.guarantee] * len(names))[seat]
        return [discard_text(deal, discard.cards), worth]

    needs = f"\nneeds {deal.rules.quotas[seat]}" if deal.is_whole else ""
    table = display.table("Trump", "", "Discard", f"Guaranteed{needs}")
    for best, named in choices:
        table.add_row(display.suit_text(best.trump), "best", *cells(best))
        if named:
            table.add_row("", "yours", *cells(named))
    yield table
    if len(choices) == 1 and (named := choices[0].named):
        lost = choices[0].best.guarantee - named.guarantee
        yield Text(
            f"Your discard costs {wording.plural(lost, 'trick')}." if lost else "No discard beats yours.", "bold"
        )
    if caught:
        yield full_caught_text(deal, caught, names)
    yield Text(
        f"Guaranteed: {names[seat]}'s tricks, all cards open, even if the others gang up.\n"
        "Of equally good discards, the one with the lowest side cards is shown."
    )
