"""One player's hand so far, from the steps that they have seen, and what the next step may be."""

from collections.abc import Sequence
from typing import Annotated, Any

import teendo
from teendo.advice.knowledge.step_by_step.my_hand import MyHand, Prompt
from teendo.advice.knowledge.step_by_step.steps import prompts
from teendo_cli.service.advice import Knowledge
from teendo_cli.service.keys import SEAT, Json, Key, Kind
from teendo_cli.service.questions import GameQuestion, Players, rules_json


def _read_steps(steps: Any) -> Any:
    if not isinstance(steps, list) or not all(isinstance(step, str) for step in steps):
        raise teendo.InputError('steps must be a list of text, such as ["hand AS KS 7S AH 9C", "trump S"]')
    return [" ".join(step.split()) for step in steps]


class MyCardsQuestion(GameQuestion):
    players: Players = None
    seat: Annotated[int, Key(SEAT, "Your seat; 0 leads first.")] = 0
    up: Annotated[Sequence[int] | None, Knowledge.KEYS["up"]] = None
    steps: Annotated[Sequence[str], Key(Kind("array", "STEPS", _read_steps), "What you have seen, in order.")] = ()


def view_json(question: MyCardsQuestion) -> Json:
    rules = question.rules
    players = teendo.Standing.start(rules, players=question.players or rules.roles).players
    mine = MyHand(rules, rules.check_seat(question.seat), players, question.up)
    prompt = _follow(mine, question.steps)
    view = mine.view()
    is_in_play = prompt is not None and (bool(view.played) or (not prompt.verb and bool(prompt.cards)))
    is_all_known = prompt is None and bool(view.played) and not mine.small
    return rules_json(rules) | {
        "players": players,
        "needs": view.needs,
        "leader": view.leader,
        "hand": list(view.hand),
        "sand": list(mine.sand),
        "face_up": [list(cards) for cards in view.face_up],
        "covering": [list(cards) for cards in view.covering],
        "trump": view.trump,
        "high_sevens": view.ranking.high_sevens[::-1],
        "played": " ".join(mine.as_seen),
        "seats": [view.seat_of(place) for place in range(len(view.played))],
        "winners": view.leaders[1:],
        "tricks": view.won,
        "to_play": view.seat_of(len(view.played)) if is_in_play else None,
        "next": prompt and _prompt_json(prompt),
        "question": prompt and prompt.question and rules_json(rules) | prompt.question,
        "deal": str(_deal_played(mine)) if is_all_known else None,
    }


def _follow(mine: MyHand, steps: Sequence[str]) -> Prompt | None:
    """Take the steps, and return what comes next, or None once the hand is over."""
    script = prompts(mine)
    prompt: Prompt | None = next(script)
    for number, step in enumerate(steps, start=1):
        if prompt is None:
            raise teendo.InputError(f"step {number}, {step[:60]!r}, comes after the end of the hand")
        if not _answers(step, prompt):
            raise teendo.InputError(f"step {number}, {step[:60]!r}, does not fit this question: {prompt.text}")
        try:
            prompt = script.send(step)
        except StopIteration:
            prompt = None
    if prompt and not prompt.choices and len(prompt.cards) < prompt.least:
        raise teendo.InputError(f"no card is left that fits, so an earlier step is wrong: {prompt.text}")
    return prompt


def _answers(step: str, prompt: Prompt) -> bool:
    if step in prompt.choices:
        return True
    cards = step.split()
    if not prompt.cards or (prompt.verb and cards[:1] != [prompt.verb]):
        return False
    cards = cards[1:] if prompt.verb else cards
    return prompt.least <= len(cards) <= prompt.most and len({*cards} & {*prompt.cards}) == len(cards)


def _prompt_json(prompt: Prompt) -> Json:
    keys = ("text", "phase", "choices", "verb", "least", "most")
    return {key: getattr(prompt, key) for key in keys} | {"cards": list(prompt.cards)}


def _deal_played(mine: MyHand) -> teendo.Deal:
    """Return the cards as they lay at the first lead, now that all have been seen."""
    view = mine.view()
    on_piles = {card for own in mine.piles for pile in own.items() for card in pile}
    held = [(view.seat_of(place), card) for place, card in enumerate(view.played) if card not in on_piles]
    hands = tuple(teendo.Hand(card for holder, card in held if holder == seat) for seat in range(view.rules.seats))
    piles = tuple(tuple(teendo.Pile(*pile) for pile in own.items()) for own in mine.piles)
    return teendo.Deal(view.rules, hands, piles=piles)
