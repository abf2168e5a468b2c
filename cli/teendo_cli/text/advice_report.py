"""Advice in a sentence and a table."""

from collections.abc import Callable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.advice import AnyAdvice
from teendo_cli.text import display, wording
from teendo_cli.text.terminal import safe

_QUESTIONS = {
    "give": "which cards to give",
    "trump": "which trump to call",
    "redeal": "whether to ask for a new deal",
    "owe": "whether to owe a trick",
    "pull": "the pull",
    "return": "which card to hand back",
    "caught": "whether to go full caught",
    "sand": "whether to take the sand",
    "discard": "what to discard",
    "play": "which card to play",
}
_PASSES = {"give": "give no more", "redeal": "play on", "owe": "be pulled from", "sand": "leave the sand"}
_VERBS = {"redeal": "ask for a new deal", "owe": "owe a trick", "take": "take the sand", "caught": "full caught"}
_MOST_NAMED = 4
_SLIGHT = 0.005  # Tricks. Less than this is shown as no loss.


def print_advice(console: Console, advice: AnyAdvice, players: Sequence[str], *, statistics: bool = False) -> None:
    rules, seat, view = advice.rules, advice.seat, advice.view
    hand, trump, needs = view.hand, view.trump, view.needs[seat]
    names = [safe(name) for name in players] or [f"Seat {other}" for other in range(rules.seats)]
    who = f"{names[seat]} (seat {seat})" if players else names[seat]
    quota = rules.quotas[seat]
    aim = f"quota {quota}" if needs == quota else "no quota in this hand" if needs is None else f"needs {needs}"
    console.print(f"{rules.heading}: {_QUESTIONS[advice.phase]}", style="bold")
    holding = Text("  ").join(display.holding_text(hand, suit) for suit in teendo.SUITS)
    called = Text.assemble(". Trump: ", display.suit_text(trump)) if trump else ""
    console.print(Text.assemble(f"{who}, {aim}, holds ", holding, called), "", sep="\n")
    print_choices(console, advice, names, statistics=statistics)


def print_choices(console: Console, advice: AnyAdvice, names: Sequence[str], *, statistics: bool = False) -> None:
    """Print the best choice, what each other loses, and what the other seats can then expect."""
    print_best(console, advice)
    if not advice.ready:
        return
    console.print("", _table(advice, statistics), "")
    best = advice.choices[0]
    for seat, name in enumerate(names):
        if seat != advice.seat:
            tricks, chance = best.tricks_by_seat[seat], wording.percent(best.makes_quota_by_seat[seat])
            console.print(f"{name} can then expect {tricks:.1f} tricks, and makes their quota in {chance} of deals.")
    for line in (*(_small_print(advice) if statistics else ()), *advice.notes):
        console.print(line, style="dim")


def print_best(console: Console, advice: AnyAdvice) -> None:
    if not advice.ready:
        console.print("No answer yet: too little was done in the time. Allow more.", style="bold")
        return
    console.print(_verdict(advice))
    if len(_rows(advice)) > 1:
        console.print(safe(advice.why), style="italic")


def print_decision(console: Console, decision: teendo.Decision) -> None:
    """Print what is wrong with a choice that a player has in mind, if anything is."""
    if decision.mistake:
        console.print(f"That would lose {decision.loss:.1f}. Better: {_action_text(decision.best)}.", style="bold")
        console.print(safe(decision.why), style="italic")
    elif decision.sound or decision.best == decision.action:
        console.print("Nothing is clearly better than that.")
    else:
        console.print(f"It is close: {_action_text(decision.best)} may be better by {decision.loss:.1f}.")


def _action_text(action: teendo.Action) -> str:
    words = [action.suit.word] if action.suit else [card.symbol for card in action.cards]
    return " ".join(words if action.verb in ("play", "trump") else [action.verb, *words])


def _small_print(advice: AnyAdvice) -> tuple[str, str]:
    deals = wording.plural(advice.samples, "deal")
    source = f"From every deal that fits: {deals}." if advice.exhaustive else f"From {deals}, seed {advice.seed}."
    legend = "With all cards open, the quota is safe whatever the others do, or in reach if they take only their own."
    return legend, f"{source} {advice.CAUTION}"


def _rows(advice: AnyAdvice) -> list[teendo.Choice]:
    """Return one choice for each set of equal cards."""
    firsts: dict[object, teendo.Choice] = {}
    for choice in advice.choices:
        firsts.setdefault(choice.equals or str(choice), choice)
    return list(firsts.values())


def _verdict(advice: AnyAdvice) -> Text:
    best, *others = _rows(advice)
    opening = "Best: " if others else "All the same: " if len(best.equals) > 1 else "The only choice: "
    verdict = Text.assemble(opening, _name(best, advice), ".", style="bold")
    if best.action.verb == "defer":
        suit = next(choice for choice in others if choice.action.suit)
        verdict += Text.assemble(" The best suit to name is ", _name(suit, advice), ".")
    if close := [_name(choice, advice) for choice in others if choice.close]:
        more = f" and {len(close) - _MOST_NAMED} more" if len(close) > _MOST_NAMED else ""
        opening = " Just as good: " if advice.exhaustive else " About as good: "
        verdict += Text.assemble(opening, Text("; ").join(close[:_MOST_NAMED]), more, ".")
    return verdict


def _table(advice: AnyAdvice, statistics: bool) -> Table:
    choices = _rows(advice)
    columns: dict[str, Callable[[teendo.Choice], str]] = {"Tricks": lambda choice: f"{choice.tricks:.2f}"}
    # Points are tricks less the quota, and not worth a column, unless a payment or an owed trick comes into it.
    offsets = [choice.points - choice.tricks for choice in choices]
    if advice.phase in ("caught", "owe") or max(offsets) - min(offsets) > 0.5:
        columns["Points"] = lambda choice: f"{choice.points:+.2f}"
    columns["Loses"] = lambda choice: f"{loss:.2f}" if (loss := choices[0].points - choice.points) >= _SLIGHT else ""
    columns["Makes quota"] = lambda choice: wording.percent(choice.makes_quota)
    if any(choice.wins_match >= _SLIGHT for choice in choices):
        columns["Wins match"] = lambda choice: wording.percent(choice.wins_match)
    if statistics:
        columns["95% interval"] = lambda choice: "{:.2f} to {:.2f}".format(*choice.interval)
        columns["Safe"] = lambda choice: f"{choice.safe:.0%}"
        columns["In reach"] = lambda choice: f"{choice.within_reach:.0%}"
    table = display.table("Choice", *columns)
    for column in table.columns[1:]:
        column.justify = "right"
    for choice in choices:
        cells = (cell(choice) for cell in columns.values())
        table.add_row(_name(choice, advice), *cells, style="bold" if choice is choices[0] else None)
    return table


def _name(choice: teendo.Choice, advice: AnyAdvice) -> Text:
    action = choice.action
    if action.verb == "pass":
        return Text(_PASSES.get(advice.phase, "pass"))
    verb = "take, discard" if action.verb == "take" and choice.then else _VERBS.get(action.verb, action.verb)
    what = display.suit_text(action.suit) if action.suit else display.cards_text(choice.equals or choice.cards)
    if action.verb in ("play", "trump"):
        return what
    return Text.assemble(verb, " ", what) if what else Text(verb)
