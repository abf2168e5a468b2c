"""A review, for people and as JSON."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.json_form import rules_json
from teendo_cli.text import display, scoreboard, wording
from teendo_cli.text.terminal import safe

_WRONG = {"knew": "yes", "hindsight": "no", "unclear": "unclear"}


def review_json(review: teendo.Review, looks: Sequence[teendo.Hindsight] = ()) -> dict[str, object]:
    position = review.position
    return {
        **rules_json(review.rules),
        "hand": review.number,
        "players": review.players,
        "deal": str(position.deal),
        "trump": position.trump,
        "leader": position.leaders[0],
        "caught": review.caught,
        "needs": review.needs,
        "guaranteed": review.start.guaranteed,
        "at_most": review.start.at_most,
        "moments": [review.explain(verdict) for verdict in review.moments],
        "call": review.call and _choice_json(review.call),
        "discard": review.discard and _choice_json(review.discard),
        "cards": [_card_json(verdict) for verdict in review.cards],
        "hindsight": [_look_json(look) for look in looks],
        "tricks": position.won,
        "finished": not position.legal,
        "standing": review.standing and scoreboard.standing_json(review.standing),
    }


def _card_json(verdict: teendo.Verdict) -> dict[str, object]:
    assert verdict.result is not None
    return {
        "card": verdict.card,
        "trick": verdict.trick,
        **_cost_json(verdict),
        "better": [action.card for action in verdict.better],
        "helped": verdict.helped,
        "made_safe": verdict.made_safe,
        "guaranteed": verdict.result.guaranteed,
        "at_most": verdict.result.at_most,
    }


def _choice_json(verdict: teendo.Verdict) -> dict[str, object]:
    """Return the verdict on a trump or a discard."""
    chosen, *better = (action.suit or " ".join(action.cards) for action in (verdict.action, *verdict.better))
    return {verdict.action.verb: chosen, **_cost_json(verdict), "guarantee": verdict.after, "better": better}


def _cost_json(verdict: teendo.Verdict) -> dict[str, object]:
    return {"seat": verdict.seat, "cost": verdict.cost, "threw_away_quota": verdict.threw_away_quota}


def _look_json(look: teendo.Hindsight) -> dict[str, object]:
    return {
        "action": str(look.verdict.action),
        "seat": look.verdict.seat,
        "trick": look.verdict.trick,
        "wrong": look.wrong,
        "loss": round(look.loss, 4),
        "best": str(look.advice.choices[0]),
        "samples": look.advice.samples,
    }


def print_review(console: Console, review: teendo.Review, looks: Sequence[teendo.Hindsight] = ()) -> None:
    second = {look.verdict: look for look in looks}

    def explain(verdict: teendo.Verdict) -> str:
        return f"{review.explain(verdict)} {second.get(verdict, '')}".rstrip()

    position, names = review.position, [safe(name) for name in review.players]
    title = f"{wording.game_title(review.rules)}, hand {review.number}. Trump: "
    console.print(Text.assemble(title, display.suit_text(position.trump), style="bold"))
    if review.caught is not None:
        console.print(f"{names[review.caught]} went full caught, and {names[position.leaders[0]]} led.")

    console.print("\nWhat decided the hand", style="bold")
    console.print(_bullets([explain(verdict) for verdict in review.moments] or ["Nobody gave up a sure trick."]))
    console.print("", display.hands_table(position.deal, names), "")
    if choices := [verdict for verdict in (review.call, review.discard) if verdict and verdict not in review.moments]:
        console.print(_bullets([explain(verdict) for verdict in choices]), "")
    console.print(_cards_table(review, names, second))
    console.print("\nCost: sure tricks given up, with all cards in view; ! marks a quota thrown away.", style="dim")
    if second:
        console.print("Foreseeable: wrong on what the player knew (yes), or only in hindsight (no).", style="dim")
    console.print(f"Sure: what {', '.join(names)} could then take whatever the others did.\n", style="dim")

    if review.standing:
        scoreboard.print_standing(console, review.standing, last_only=True)
    else:
        won = ", ".join(f"{name} {tricks}" for name, tricks in zip(names, position.won, strict=True))
        console.print(
            f"Tricks so far: {won}. {names[position.to_play]} is to play." if position.legal else f"Tricks: {won}."
        )


def _bullets(sentences: list[str]) -> Table:
    bullets = Table.grid(padding=(0, 1))
    bullets.add_column()
    bullets.add_column(overflow="fold", max_width=100)
    for sentence in sentences:
        bullets.add_row("-", safe(sentence))
    return bullets


def _cards_table(review: teendo.Review, names: list[str], second: dict[teendo.Verdict, teendo.Hindsight]) -> Table:
    rows = display.table("Trick", "Player", "Card", "Cost", "Better", "Helped", "Sure", *["Foreseeable"] * bool(second))
    rows.add_row("", "", "", "", "", "", _counts(review.start))
    for trick, verdicts in groupby(review.cards, key=lambda verdict: verdict.trick):
        for place, verdict in enumerate(verdicts):
            rows.add_row(
                "" if place else str(trick),
                names[verdict.seat],
                display.cards_text([verdict.card]),
                Text(f"{verdict.cost}{' !' * verdict.threw_away_quota}" if verdict.cost else "", "red"),
                display.cards_text(action.card for action in verdict.better),
                ", ".join(names[seat] for seat in verdict.helped),
                _counts(verdict.result) if verdict.result and (verdict.cost or verdict.helped) else "",
                *([_WRONG[second[verdict].wrong]] if verdict in second else []),
            )
    return rows


def _counts(result: teendo.Result) -> str:
    return " ".join(map(str, result.guaranteed))
