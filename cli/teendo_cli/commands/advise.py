"""teendo advise, trump and simulate: any decision or what-if, from the cards that are known."""

from collections.abc import Callable, Iterator, Sequence

import click

import teendo
from teendo_cli.commands import arguments
from teendo_cli.display import aim_text, cards_text, holding_text, percent, player_names, plural, suit_text
from teendo_cli.progress import report
from teendo_cli.service.advice import Advise, AnyAdvice, Simulate, Trump
from teendo_cli.service.answers import Json
from teendo_cli.terminal import bold, dim, safe, styled, table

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
_DOING = "Trying deals"
_MOST_NAMED = 4
_SLIGHT = 0.005  # Tricks. Less than this is shown as no loss.


@click.command(short_help="What to do now, from what one player can see.")
@arguments.asking(Advise, key="hand")
@arguments.statistics
def advise(question: Advise, resources: Json, statistics: bool, as_json: bool) -> None:
    """Rank the choices of a player who holds the cards in DEAL, or of the player to act in a deal or record.

    Only what that player can see is used.

    \b
    Examples:
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH"
      teendo advise "K7.AKT8.AT8.8" --trump H --played "AH xH xH"
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH" --where "2: no H, 2+ C"
      teendo advise "Q9.AKT9.T.AKT9" --trump C --seat 0 --event "0: pull 9H from 1"
      teendo advise "AKQ72.K94.AT63.J852" --trump S --seat 2
      teendo advise "AKQ72.K94.AT63.J852" --seat 0 --up +2,-2,0
      teendo advise "AKQJT.AK.A.A8" --game 532 --trump H --seat 1 --sand "9S 7D"
      teendo advise sunday.txt --hand 3 --at 8H
    """
    report(question, resources, as_json, _DOING, lambda found: advice_report(found, found.view.players, statistics))


@click.command(short_help="Which trump to call on five cards, or on sixteen.")
@arguments.asking(Trump, key="cards")
@arguments.statistics
def trump(question: Trump, resources: Json, statistics: bool, as_json: bool) -> None:
    """Rank the calls on the caller's cards in DEAL, by playing out deals of the cards not yet seen.

    Five cards mean 3-2-5 and sixteen 3-5-8, unless --game names another.

    \b
    Examples:
      teendo trump "A♠ K♠ 7♠ A♥ 9♣"
      teendo trump AS KS 7S AH 9C --game 7-8
      teendo trump AKQ72.K94.AT63.J852 --game 9-5-2 --stats
    """
    report(question, resources, as_json, _DOING, lambda found: advice_report(found, question.names, statistics))


def advice_report(advice: AnyAdvice, players: Sequence[str], statistics: bool) -> Iterator[str]:
    rules, seat, view = advice.rules, advice.seat, advice.view
    names = [safe(name) for name in players]
    who = f"{names[seat]} (seat {seat})"
    quota, needs = rules.quotas[seat], view.needs[seat]
    aim = "no quota in this hand" if needs is None else aim_text(needs, view.trump)
    aim = f"quota {quota}" if needs == quota and view.ranking.trump.sign > 0 else aim
    holding = "  ".join(holding_text(view.hand, suit) for suit in teendo.SUITS)
    called = f". Trump: {suit_text(view.trump)}" if view.trump else ""
    yield bold(f"{rules.heading}: {_QUESTIONS[advice.phase]}") + f"\n{who}, {aim}, holds {holding}{called}"
    yield from choices_report(advice, names, statistics=statistics)


def choices_report(advice: AnyAdvice, names: Sequence[str], *, statistics: bool = False) -> Iterator[str]:
    """Yield the best choice, what each other loses, and what the other seats can then expect."""
    yield best_text(advice)
    if advice.ready:
        yield _choices_table(advice, statistics)
        by_seat = zip(names, advice.choices[0].tricks_by_seat, advice.choices[0].makes_quota_by_seat, strict=True)
        others = (
            f"{name} can then expect {tricks:.1f} tricks, and makes their quota in {percent(chance)} of deals."
            for seat, (name, tricks, chance) in enumerate(by_seat)
            if seat != advice.seat
        )
        yield "\n".join([*others, *map(dim, (*(_small_print(advice) if statistics else ()), *map(safe, advice.notes)))])


def best_text(advice: AnyAdvice) -> str:
    if not advice.ready:
        return bold("No answer yet: too little was done in the time. Allow more.")
    best, *others = _distinct(advice)
    opening = "Best" if others else "All the same" if len(best.equals) > 1 else "The only choice"
    text = bold(f"{opening}: {_choice_text(best, advice)}.")
    if best.action.verb == "defer":
        text += f" The best suit to name is {next(suit_text(one.action.suit) for one in others if one.action.suit)}."
    if close := [_choice_text(choice, advice) for choice in others if choice.close]:
        more = f" and {len(close) - _MOST_NAMED} more" if len(close) > _MOST_NAMED else ""
        text += f" {'Just' if advice.exhaustive else 'About'} as good: {'; '.join(close[:_MOST_NAMED])}{more}."
    return f"{text}\n{styled(safe(advice.why), 'italic')}" if others else text


def _small_print(advice: AnyAdvice) -> tuple[str, str]:
    deals = plural(advice.samples, "deal")
    source = f"From every deal that fits: {deals}." if advice.exhaustive else f"From {deals}, seed {advice.seed}."
    legend = "With all cards open, the quota is safe whatever the others do, or in reach if they take only their own."
    return legend, f"{source} {advice.CAUTION}"


def _distinct(advice: AnyAdvice) -> list[teendo.Choice]:
    """Return one choice for each set of equal cards."""
    firsts: dict[object, teendo.Choice] = {}
    for choice in advice.choices:
        firsts.setdefault(choice.equals or str(choice), choice)
    return list(firsts.values())


def _choices_table(advice: AnyAdvice, statistics: bool) -> str:
    choices = _distinct(advice)
    columns: dict[str, Callable[[teendo.Choice], str]] = {"Tricks": lambda choice: f"{choice.tricks:.2f}"}
    # Points are tricks less the quota, and not worth a column, unless a payment or an owed trick comes into it.
    offsets = [choice.points - advice.view.ranking.trump.sign * choice.tricks for choice in choices]
    if advice.phase == "trump" and advice.rules.each_contract_once:
        columns["Gain now"] = lambda choice: f"{choice.points + choice.price:+.2f}"
        columns["Costs later"] = lambda choice: f"{choice.price:.2f}"
    elif advice.phase in ("caught", "owe") or max(offsets) - min(offsets) > 0.5:
        columns["Points"] = lambda choice: f"{choice.points:+.2f}"
    columns["Loses"] = lambda choice: f"{loss:.2f}" if (loss := choices[0].points - choice.points) >= _SLIGHT else ""
    columns["Makes quota"] = lambda choice: percent(choice.makes_quota)
    if any(choice.wins_match >= _SLIGHT for choice in choices):
        columns["Wins match"] = lambda choice: percent(choice.wins_match)
    if statistics:
        columns["95% interval"] = lambda choice: "{:.2f} to {:.2f}".format(*choice.interval)
        columns["Safe"] = lambda choice: f"{choice.safe:.0%}"
        columns["In reach"] = lambda choice: f"{choice.within_reach:.0%}"
    rows = [[_choice_text(choice, advice), *(cell(choice) for cell in columns.values())] for choice in choices]
    return table(["Choice", *columns], [list(map(bold, rows[0])), *rows[1:]], right=range(1, len(columns) + 1))


def _choice_text(choice: teendo.Choice, advice: AnyAdvice) -> str:
    return suit_text(choice.action.suit) if choice.action.suit and advice.phase == "trump" else advice.say(choice)


@click.command(short_help="What-ifs: how the tricks fall when only some cards are known.")
@arguments.asking(Simulate)
def simulate(question: Simulate, resources: Json, as_json: bool) -> None:
    """Show how each player's tricks are spread over the deals that fit what you know.

    DEAL lists the hands in playing order, with ? for an unknown hand or card and x for a small card. With no DEAL,
    every hand is unknown. --where adds conditions on suit lengths and cards.

    Without --trump you get each trump. With it, you also get each lead if the leader's cards are known.

    \b
    Examples:
      teendo simulate "? K7.AKT8.AT8.8 ?" --trump S --where "0: 4+ S"
      teendo simulate "AKJ87.J9..QJ8 ? ?" --trump S
      teendo simulate "AS KS 7S AH 9C" --seat 0
      teendo simulate --game 3-5-8 --trump S --where "dealer: 7 S, AS KS"
    """
    report(question, resources, as_json, _DOING, lambda found: _spreads(found, player_names(question.told)))


# A simulation as small histograms.

_BARS = "▁▂▃▄▅▆▇█"
_TOO_RARE = 0.005  # To be drawn.


def _spreads(simulation: teendo.Simulation, names: Sequence[str]) -> Iterator[str]:
    supposing = f"\nSupposing that {'; '.join(simulation.conditions)}." if simulation.conditions else ""
    yield f"{bold(simulation.rules.heading)}: {simulation.deal}{supposing}"
    yield _outcomes_table("Trump", [one for one in simulation.outcomes if not one.lead], simulation.rules, names)
    if simulation.to_play is not None:
        yield bold(f"After each of {names[simulation.to_play]}'s cards, the best first:")
        yield _outcomes_table("Card", simulation.outcomes[1:], simulation.rules, names)
    yield dim("\n".join(_explanation(simulation)))


def _outcomes_table(heading: str, outcomes: Sequence[teendo.Outcome], rules: teendo.Rules, names: Sequence[str]) -> str:
    axis = "".join(str(tricks).ljust(5, "·") for tricks in range(0, rules.tricks + 1, 5)).rstrip("·")
    rows: list[list[str]] = []
    for outcome in outcomes:
        label = cards_text(outcome.lead) or suit_text(outcome.trump)
        for seat, name in enumerate(names):
            quota, sign = rules.quotas_in(outcome.trump)[seat], outcome.trump.sign
            cells = _cells(outcome.real, seat, quota, sign) + _cells(outcome.open, seat, quota, sign)
            rows.append(["" if seat else label, name, *cells])
        rows.append([])
    headers = [heading, "", f"Real play\n{axis}", "Mean", "Quota", f"Open cards\n{axis}", "Mean", "Quota"]
    return table(headers, rows[:-1], right=(3, 4, 6, 7), gap=1 if rules.tricks > 10 else 3)


def _cells(found: teendo.Distribution | None, seat: int, quota: int, sign: int) -> list[str]:
    if found is None:
        return ["no time", "", ""]
    chances = found.chances[seat]
    bars = "".join(" " if one < _TOO_RARE else _BARS[round((len(_BARS) - 1) * one / max(chances))] for one in chances)
    (few, many), cut = ("red", "green")[::sign], quota + (sign < 0)
    histogram = styled(bars[:cut], few) + styled(bars[cut:], many)
    return [histogram, f"{found.tricks[seat]:.2f}", percent(found.makes_quota[seat])]


def _explanation(simulation: teendo.Simulation) -> Iterator[str]:
    real, solved = simulation.outcomes[0].real, simulation.outcomes[0].open
    yield "The bars show how often a player ends on each number of tricks, and Quota how often that makes it."
    source = "every deal that fits" if simulation.exhaustive else f"seed {simulation.seed}"
    yield f"Real play: teendo's player in each seat, seeing only its own cards. {_size(real)}, {source}."
    if solved:
        yield f"Open cards: the tricks guaranteed against the others' best play. {_size(solved)}."
    yield from simulation.notes


def _size(found: teendo.Distribution) -> str:
    margin = max(found.margins)
    return plural(found.samples, "deal") + (f" (means ±{margin:.2f})" if margin else "")
