"""The questions that need no search: rules, the referee, records, the score, and a hand at a real table."""

from collections import deque
from functools import cached_property
from typing import Annotated, Any

import teendo
from teendo_cli.service.answers import Json, deal_json, pick, plain, rules_json
from teendo_cli.service.hands import HandQuestion, view_json
from teendo_cli.service.keys import SEAT, SWITCH, Key, Kind, Players, Question, Seeded, text
from teendo_cli.service.solving import play_json

#: The records last given out, so that the next step of a long match need not replay it from the start.
_recent: deque[tuple[str, "teendo.GameState"]] = deque(maxlen=32)


def games_json() -> Json:
    def game_json(rules: teendo.Rules) -> Json:
        return pick(rules, "game title tricks quotas caller call_cards kitty_size kitty_name piles pack") | {
            "hand_size": len(teendo.random_deal(rules, 0).hands[0]),
            "settles_debts": rules.pulling or rules.exchange,
            "players": rules.roles,
        }

    return {"games": [game_json(teendo.Rules(game)) for game in teendo.GAMES]}


class Rulebook(Question):
    """A game's rules and options."""

    def reply(self, limits: teendo.Limits) -> Json:
        rules, usual = self.rules, teendo.describe_options(self.rules.game)
        house_rules = [
            {"name": name, "meaning": meaning, "value": value, "usual": usual[name][0], "choices": rules.choices(name)}
            for name, (value, meaning) in teendo.describe_options(rules).items()
        ]
        options = pick(rules, " ".join(rules.option_names))
        return pick(rules, "game quotas") | {
            "options": options,
            "rules": teendo.describe_rules(rules),
            "house_rules": house_rules,
        }


class NewMatch(Seeded):
    players: Players = None
    dealer: Annotated[str | None, Key(text("NAME"), "Who deals first: drawn by lot unless given.")] = None

    def start(self, players: Any = None) -> "teendo.GameState":
        names = players if self.players is None else self.players
        return teendo.GameState.start(self.rules, seed=self.chosen_seed, players=names, dealer=self.dealer)


class Referee(NewMatch, HandQuestion):
    """A match, one action at a time.

    Its record is the whole state, so the caller keeps that and nothing else.
    """

    ONE_OF = ()
    action: Annotated[Any, Key(text("ACTION"), "One of the legal actions, to take.")] = None
    seat: Annotated[int | None, Key(SEAT, "Whose view to give: that of the seat to act unless given.")] = None

    @property
    def rules(self) -> teendo.Rules:
        return Question(game=self.game, options=self.options).rules

    def reply(self, limits: teendo.Limits) -> Json:
        state = self._state()
        state = state if self.action is None else state.apply(self.action)
        record, view = teendo.format_record(state), view_json(state.view(self.seat))
        _recent.append((record, state))
        facts = {"legal": view["legal"] or plain(state.legal), "view": view, "standing": standing_json(state.standing)}
        return rules_json(state.rules) | pick(state, "phase to_act player") | facts | {"record": record}

    def _state(self) -> "teendo.GameState":
        if self.record is not None:
            known = (state for record, state in reversed(_recent.copy()) if record == self.record and self.seed is None)
            state = next(known, None) or teendo.parse_record(self.record, seed=self.seed)
            return (
                state
                if self.deal is None
                else state.with_deal(self.deal, first=self.first or (), settled=bool(self.settled))
            )
        if self.action is not None and self.seed is None:
            raise teendo.InputError("an action needs the record of its match")
        if all(getattr(self, name) is None for name in HandQuestion.ONE_OF):
            return self.start()
        if self.dealer is None:
            return self.told.match(self.chosen_seed)
        standing = teendo.Standing.start(
            self.told.rules, players=self.players or self.told.players or None, dealer=self.dealer
        )
        return self._tell(players=standing.names).match(self.chosen_seed)


class Record(HandQuestion):
    """One hand as a record."""

    def reply(self, limits: teendo.Limits) -> Json:
        told = self.told.hand()
        if told.trump is None:
            raise teendo.InputError("say which suit is trump")
        is_as_played = told.rules.kitty_size and not (
            told.hands_with_play or self.discard or self.events or self.steps or self.view
        )
        told = teendo.tell(
            told, players=self.players or self.names, settled=bool(is_as_played and not told.played) or None
        )
        end = told.match()
        states = [*(state for state, _ in end.history()), end]
        start = next((state for state in states if state.position), None)
        if start is None or start.position is None:
            raise teendo.InputError("this hand stops before the first lead: say what came next")
        played = (action.card for _, action in end.history() if action.verb == "play")
        return {
            **deal_json(start.position.deal),
            **pick(start.view(), "players needs leader trump"),
            "played": " ".join(played),
            "hand": told.number,
            "hands_with_play": told.hands_with_play or (told.number,),
            "record": teendo.format_record(end),
        }


class MyCards(HandQuestion):
    """One player's hand at a real table, step by step."""

    ONE_OF = ()

    @cached_property
    def told(self) -> teendo.ToldHand:
        return self._tell(steps=() if self.steps is None else self.steps)

    def reply(self, limits: teendo.Limits) -> Json:
        told, taps = self.told, self.told.taps
        assert taps is not None
        view, prompt = taps.view(), taps.next
        is_in_play = prompt is not None and (bool(view.played) or (not prompt.verb and bool(prompt.cards)))
        said = {
            name: value for name in ("players", "seat", "up", "steps") if (value := getattr(self, name)) is not None
        }
        return {
            **rules_json(told.rules),
            **pick(view, "players needs leader hand sand face_up covering"),
            **play_json(view),
            "played": " ".join(told.played),
            "to_play": view.seat_of(len(view.played)) if is_in_play else None,
            "next": prompt and pick(prompt, "text phase choices verb least most cards"),
            "question": rules_json(told.rules) | said if prompt and prompt.is_own else None,
            "deal": taps.deal and str(taps.deal),
        }


class Score(Question):
    hands: Annotated[Any, Key(Kind(("array",), "TRICKS"), "Each hand's tricks, by player.", flags=None)] = ()
    players: Players = None
    dealer: Annotated[str | None, Key(text("NAME"), "Who dealt first: the last player unless given.")] = None
    by_seat: Annotated[bool, Key(SWITCH, "Each hand's tricks start with that hand's first leader.")] = False

    def standing(self) -> "teendo.Standing":
        game = None if self.game is None and not self.options else self.rules
        return teendo.keep_score(self.hands, game=game, players=self.players, dealer=self.dealer, by_seat=self.by_seat)


def standing_json(standing: "teendo.Standing") -> Json:
    """`score` and `winners` are by player. Each of `hands`, and `next`, is by seat: `seating` has its players."""
    following = None if standing.winners else pick(standing, "number seating debts") | pick(standing.rules, "quotas")
    return rules_json(standing.rules) | pick(standing, "players hands score winners") | {"next": following}
