"""One player's table, with nothing on it that they cannot see: in a match against the bots, and at a past mistake."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

import teendo
from teendo import Phase
from teendo_cli.service.advice import BotMove
from teendo_cli.service.answers import Json, plain
from teendo_cli.service.hands import view_json
from teendo_cli.service.keys import SWITCH, Key, Search, text
from teendo_cli.service.matches import Referee, record_of, standing_json
from teendo_cli.service.review import Review, Reviewed
from teendo_cli.service.solving import play_json

_PASS = teendo.Action("pass")
_QUESTIONS = {
    Phase.GIVE: "Give {other} a card, and get their highest of that suit.",
    Phase.TRUMP: "Make your call.",
    Phase.REDEAL: "You have no trump, and may ask for a new deal.",
    Phase.OWE: "Owe {other} a trick, or be pulled from?",
    Phase.PULL: "You may pull a card from {other}.",
    Phase.RETURN: "Hand a card back to {other}.",
    Phase.CAUGHT: "Do you go full caught, and undertake every trick?",
    Phase.SAND: "Do you take the sand?",
    Phase.DISCARD: "Tap the cards that you discard.",
    Phase.PLAY: "Your turn: tap a card.",
}


def table_json(view: "teendo.View", *, at_once: bool = False) -> Json:
    """Return a view, with `next` as in the question `view`. `at_once` asks for all the steps of one choice."""
    facts = play_json(view) | view_json(view) | {"to_play": view.to_act if view.phase == Phase.PLAY else None}
    del facts["legal"]  # Discards run to thousands.
    if not (legal := view.legal):
        return facts | {"next": None}
    other = view.players[sum(view.debts[0][:2]) - view.seat] if view.debts and view.seat in view.debts[0][:2] else ""
    cards, choices = teendo.Hand({card for one in legal for card in one.cards}), [one for one in legal if not one.cards]
    question, verb = _QUESTIONS[view.phase].format(other=other), legal[0].verb if view.phase != Phase.PLAY else ""
    least = most = len(legal[0].cards) or 1
    if at_once and view.phase == Phase.GIVE:
        most = view.debts[0].tricks
        question, least = f"Tap all that you give {other}.", 1 if choices else most
    elif at_once and view.phase == Phase.SAND:
        question, verb = "Leave the sand, or tap the cards that you would discard for it.", "discard"
        cards, choices, least, most = view.hand | view.sand, [_PASS], len(view.sand), len(view.sand)
    prompt = {"text": question, "phase": view.phase, "choices": choices, "verb": verb, "cards": cards}
    return facts | {"next": plain(prompt | {"least": least, "most": most})}


class Table(Search, Referee):
    """A match against the bots, as one player sees it."""

    you: Annotated[Any, Key(text("NAME"), "The player whose table it is: the first unless given.")] = None
    bot: Annotated[Any, BotMove.KEYS["bot"]._replace(meaning="Let this bot move, if it is another's turn.")] = None
    undo: Annotated[bool, Key(SWITCH, "Go back to your last choice.")] = False
    claim: Annotated[bool, Key(SWITCH, "Finish a hand in which somebody is sure of all the rest.")] = False

    def json(self, found: Json) -> Json:
        return found

    def answer(self, limits: teendo.Limits) -> Json:
        state = self._state()
        if self.you is not None and self.you not in state.standing.players:
            raise teendo.InputError(f"you must be one of {', '.join(state.standing.players)}")
        you = 0 if self.you is None else state.standing.players.index(self.you)
        state = self._moved(state, you, limits)
        while state.phase != Phase.DISCARD and state.legal == (_PASS,):  # Whose turn that is would tell of their cards.
            state = state.apply(_PASS)
        is_open = state.deal is not None
        view = state.view(state.standing.seating.index(you)) if is_open else _last_view(state, you)
        is_forced = view.phase == Phase.PLAY and len(view.legal) == 1
        return table_json(view) | {
            **({} if is_open else {"next": None, "to_play": None}),
            "waits_for": None if not is_open else "bot" if state.player != you else "forced" if is_forced else "you",
            "claimer": claimer(state, limits) if view.legal and not is_forced and is_open else None,
            "standing": standing_json(state.standing),
            "record": record_of(state),
        }

    def _moved(self, state: "teendo.GameState", you: int, limits: teendo.Limits) -> "teendo.GameState":
        if self.undo:
            return last_choice(state, you)
        if self.claim:
            if (seat := claimer(state, limits)) is None:
                raise teendo.InputError("nobody is sure of all the rest")
            while state.phase == Phase.PLAY:
                state = state.apply(claimed_card(state.view(), seat))
        elif self.action is not None:
            if state.deal and state.player != you:
                raise teendo.InputError("it is not your turn")
            return state.apply(teendo.Action.parse(self.action).blind)  # Or a refusal would list hidden cards.
        elif self.bot and state.deal and state.player != you:
            return state.apply(teendo.bot_action(state, teendo.BOTS[self.bot]))
        return state


def claimed_card(view: "teendo.View", claiming: int) -> teendo.Action:
    return teendo.Action.parse(teendo.claim(view).line[0]) if view.seat == claiming else view.legal[-1]


def claimer(state: "teendo.GameState", limits: teendo.Limits | None = None) -> int | None:
    seats = range(state.rules.seats) if state.position and state.position.trump.sign > 0 else ()
    return next((seat for seat in seats if teendo.claim(state.view(seat), within=limits).holds), None)


def last_choice(state: "teendo.GameState", you: int) -> "teendo.GameState":
    for number in range(state.standing.number, 0, -1):
        if choices := [then for then, _ in state.history(number) if then.player == you and len(then.legal) > 1]:
            return choices[-1]
    raise teendo.InputError("there is nothing to undo")


def _last_view(state: "teendo.GameState", you: int) -> "teendo.View":
    """Between hands, the last trick stays on the table."""
    if not (history := list(state.history())):
        raise teendo.InputError("no hand of this match has been dealt")
    before, action = history[-1]
    view = before.view(before.standing.seating.index(you))
    if action.verb != "play":
        return replace(view, events=(*view.events, teendo.Event(action.verb, before.to_act)))  # type: ignore[arg-type]
    face_up = tuple(cards - action.cards for cards in view.face_up)
    return replace(view, hand=view.hand - action.cards, face_up=face_up, played=(*view.played, action.card))


class Lessons(Review):
    """A review in which each mistake has the table as its player then saw it."""

    blind: Annotated[bool, Key(SWITCH, "Judge only on what was known, which is quicker.")] = False

    def answer(self, limits: teendo.Limits) -> Reviewed:
        if not self.blind:
            return super().answer(limits)
        told = self.named.hand()
        choices = list(self._choices()) if told.taps and told.rules.piles else None
        return Reviewed(told, None, teendo.judge(choices or told, within=limits), {})

    def _choices(self) -> "Iterator[tuple[teendo.View, str]]":
        """With piles the end of a hand does not show how the table lay, so each choice is told afresh."""
        for place, step in enumerate(self.steps):
            then = self._tell(steps=self.steps[:place])
            if then.taps and then.taps.next and then.taps.next.is_own:
                yield then.view(), step

    def json(self, found: Reviewed) -> Json:
        fields, mistakes = super().json(found), found.judgement.mistakes if found.judgement else ()
        for mistake, made in zip(fields["mistakes"] or (), mistakes, strict=True):
            # The view has stand-ins for the unnamed cards, which are not to be shown.
            mistake["table"] = table_json(made.view, at_once=True)
            mistake["seen"] = found.told.played[: len(made.view.played)]
        return fields
