"""The questions that need no search: rules, the referee, records, the score, and a hand at a real table."""

import re
import warnings
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

import teendo
from teendo_cli.service.answers import Json, deal_json, pick, plain, rules_json
from teendo_cli.service.hands import NUMBERS, SPENT_BY_SEAT, HandQuestion, view_json
from teendo_cli.service.keys import COUNT, SEAT, SWITCH, Key, Kind, Players, Question, Seeded, text
from teendo_cli.service.solving import play_json

#: The records last given out, so that the next step of a long match need not replay it from the start.
_recent: deque[tuple[str, "teendo.GameState"]] = deque(maxlen=32)
#: The bots that a player may sit down with, the weakest first.
LEVELS = {"novice": "Child", "beginner": "Beginner", "rules": "Family", "quick": "Strong", "expert": "Expert"}


def games_json() -> Json:
    def game_json(rules: teendo.Rules) -> Json:
        return pick(rules, "game title tricks quotas caller call_cards kitty_size kitty_name piles pack") | {
            "hand_size": len(teendo.random_deal(rules, 0).hands[0]),
            "settles_debts": rules.pulling or rules.exchange,
            "players": rules.roles,
            "calls": rules.contracts,
        }

    games = [game_json(teendo.Rules(game)) for game in teendo.GAMES]
    calls = {suit: {"word": suit.word, "tricks_are_bad": suit.sign < 0} for suit in teendo.Suit}
    return {"games": games, "calls": calls, "levels": LEVELS}


def record_of(state: "teendo.GameState") -> str:
    _recent.append((record := teendo.format_record(state), state))
    return record


class Rulebook(Question):
    """A game's rules and options."""

    def reply(self, limits: teendo.Limits) -> Json:
        rules, usual = self.rules, teendo.describe_options(self.rules.game)
        house_rules = [
            {"name": name, "meaning": meaning, "value": value, "usual": usual[name][0], "choices": rules.choices(name)}
            for name, (value, meaning) in teendo.describe_options(rules).items()
        ]
        about = {"options": pick(rules, " ".join(rules.option_names)), "rules": teendo.describe_rules(rules)}
        return pick(rules, "game quotas") | about | {"house_rules": house_rules}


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
        record, view = record_of(state), view_json(state.view(self.seat))
        facts = {"legal": view["legal"] or plain(state.legal), "view": view, "standing": standing_json(state.standing)}
        return rules_json(state.rules) | pick(state, "phase to_act player") | facts | {"record": record}

    def _state(self) -> "teendo.GameState":
        if self.record is not None:
            known = (state for record, state in reversed(_recent.copy()) if record == self.record and self.seed is None)
            state = next(known, None) or teendo.parse_record(self.record, seed=self.seed)
            dealt: Json = {"first": self.first or (), "settled": bool(self.settled)}
            return state if self.deal is None else state.with_deal(self.deal, **dealt)
        if self.action is not None and self.seed is None:
            raise teendo.InputError("an action needs the record of its match")
        if all(getattr(self, name) is None for name in HandQuestion.ONE_OF):
            return self.start()
        if self.dealer is None:
            return self.told.match(self.chosen_seed)
        players = self.players or self.told.players or None
        standing = teendo.Standing.start(self.told.rules, players=players, dealer=self.dealer)
        return self._tell(players=standing.names).match(self.chosen_seed)


class Record(HandQuestion):
    """One hand as a record."""

    def reply(self, limits: teendo.Limits) -> Json:
        told = self.told.hand()
        if told.trump is None:
            raise teendo.InputError("say which suit is trump")
        tells_more = told.hands_with_play or told.played or self.discard or self.events or self.steps or self.view
        is_as_played = bool(told.rules.kitty_size and not tells_more)
        end = teendo.tell(told, players=self.players or self.names, settled=is_as_played or None).match()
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
            "quotas": start.rules.quotas_in(start.trump),
            **_call_json(states, start),
            "record": teendo.format_record(self._scored(end, told.number)),
        }

    def _scored(self, end: "teendo.GameState", number: int) -> "teendo.GameState":
        """Keep a record's tricks line, unless the cards that are played on rule it out."""
        is_open = self.told.hands_with_play and end.deal
        with suppress(teendo.InputError):
            hands = teendo.parse_record(self.record or self.deal).standing.hands if is_open else ()
            return next((end.with_tricks(hand.tricks) for hand in hands if hand.number == number), end)
        return end


def _call_json(states: "list[teendo.GameState]", start: "teendo.GameState") -> Json:
    """Return the cards when trump was named, and the caller's discard if that is all that changed before the lead."""
    then, rules = next((state for state in states if state.phase == teendo.Phase.TRUMP), start), start.rules
    assert then.deal is not None
    assert start.position is not None
    seen = tuple(then.view(seat).hand for seat in range(rules.seats))
    deal = replace(then.deal, hands=seen) if rules.call_cards == rules.tricks else then.deal
    gone = [hand - later for hand, later in zip(deal.hands, start.position.deal.hands, strict=True)]
    is_all = not any(gone[: rules.caller] + gone[rules.caller + 1 :]) and start.view().caught is None
    return {"called_on": str(deal), "discard": plain(start.view(rules.caller).discard) if is_all else []}


class Tell(HandQuestion):
    """What a hand that is told in any form says."""

    def reply(self, limits: teendo.Limits) -> Json:
        with warnings.catch_warnings(record=True, action="always") as noticed:
            told = self.told
        told, hand = told.hand() if told.hands_with_play else told, None
        with suppress(teendo.SearchStopped):
            hand = told.open(limits)
        return {
            **rules_json(told.rules),
            **pick(told, "deal players seat trump leader played hands_with_play"),
            "hand": told.number,
            "open": hand and pick(hand, "played discard") | {"deal": str(hand.deal)},
            "warnings": list(dict.fromkeys(str(each.message) for each in noticed)),
        }


class MyCards(HandQuestion):
    """One player's hand at a real table, step by step."""

    ONE_OF = ()
    score: Annotated[Any, Key(NUMBERS, "The match score before this hand, by seat.")] = None
    all_spent: Annotated[Any, Key(SPENT_BY_SEAT, "By seat, the contracts named before this hand.")] = None
    hands_before: Annotated[int, Key(COUNT, "How many hands of the match came before.")] = 0
    tricks: Annotated[Any, Key(NUMBERS, "Each seat's tricks, to score a hand whose last cards are not told.")] = None

    @cached_property
    def told(self) -> teendo.ToldHand:
        return self._tell(steps=() if self.steps is None else self.steps)

    def reply(self, limits: teendo.Limits) -> Json:
        told, taps = self.told, self.told.taps
        assert taps is not None
        view, prompt = taps.view(), taps.next
        is_in_play = prompt is not None and (bool(view.played) or (not prompt.verb and bool(prompt.cards)))
        said = {name: vars(self)[name] for name in ("players", "seat", "up", "spent", "steps")}
        said = {name: value for name, value in said.items() if value is not None}
        return {
            **rules_json(told.rules),
            **pick(view, "players needs leader hand sand face_up covering events hand_sizes"),
            **play_json(view),
            "played": " ".join(told.played),
            "to_play": view.seat_of(len(view.played)) if is_in_play else None,
            "next": prompt and pick(prompt, "text phase choices verb least most cards"),
            "question": rules_json(told.rules) | said if prompt and prompt.is_own else None,
            "quotas": told.rules.quotas_in(view.trump),
            "deal": taps.deal and str(taps.deal),
            **(self._carried_on(view) if prompt is None or self.tricks else {}),
        }

    def _carried_on(self, view: "teendo.View") -> Json:
        """Return the standing after the hand, and the keys that begin the next. One thrown in is dealt again."""
        number = self.hands_before + 1 if type(self.hands_before) is int else self.hands_before
        up = [int(tricks) for tricks in re.findall(r"-?\d+", self.up)] if isinstance(self.up, str) else self.up
        before = {"players": view.players, "score": self.score, "up": up, "number": number, "spent": self.all_spent}
        after = teendo.Standing.start(view.rules, **before)
        if view.played or self.tricks:
            owed = [(event.seat, event.other, 1) for event in view.events if event.verb == "owe"]
            after = after.after(self.tricks or view.won, caught=view.caught, owed=owed, contract=view.trump)  # type: ignore[arg-type]
            if any(told < won for told, won in zip(after.hands[0].tricks, view.won, strict=True)):
                raise teendo.InputError("a player cannot end on fewer tricks than they have won already")
        following = {name: after.by_seat(getattr(after, name)) for name in ("players", "up", "score")}
        following |= plain({"spent": after.spent_by_caller, "all_spent": after.by_seat(after.spent)})
        following |= plain({"seat": after.seating.index(view.seat), "hands_before": after.number - 1})
        return {"standing": standing_json(after), "next_hand": None if after.winners else following}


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
    left = pick(standing, "contracts_left") if standing.rules.each_contract_once else {}
    return rules_json(standing.rules) | pick(standing, "players hands score winners") | {"next": following} | left
