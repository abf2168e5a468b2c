"""One hand's entries, put to the referee."""

import re
from collections.abc import Sequence

from teendo.core.cards import Hand
from teendo.core.errors import IllegalActionError, InputError
from teendo.core.players import find_player
from teendo.deals.notation import markup
from teendo.deals.notation.parsing import parse_cards
from teendo.game.actions import PASS, Action, Phase
from teendo.game.records.deal_lines import deal_lines, read_deal
from teendo.game.records.entries import ACTION_KEYS, Entry, at, number, numbers
from teendo.game.records.possible_tricks import no_play_gives
from teendo.game.records.score_sheet import caught_and_owed, tricks_owed
from teendo.game.refusals import choices
from teendo.game.standing import Standing
from teendo.game.state import GameState

_PHASE_OF = {"defer": Phase.TRUMP, "take": Phase.SAND}  # Every other verb has its phase's name.
_YES, _NO = ("", "yes", "true"), ("no", "false")


def replay_hand(state: GameState, entries: Sequence[Entry], named: bool, invented: bool = False) -> GameState:
    """Return the state after one hand's entries. If the players are `named`, no hand may bear another name.

    If some of the cards are `invented`, they are no reason to doubt the hand's tricks.
    """
    before = state.standing
    once = check_opening(state, entries)
    actions = [entry for entry in entries if entry.key in ACTION_KEYS]
    if "deal" in once:
        state = _deal(state, entries, once, named)
        for entry in actions:
            with at(entry.line):
                for action in _actions(entry):
                    state = _apply(state, entry, action)
                    if entry.key == "play":
                        entry = entry._replace(player=None)  # A name before a trick is its leader's.
    elif actions and "tricks" not in once:
        raise InputError(f"line {actions[0].line}: this hand has no 'deal' line, and no 'tricks' line after this one")
    if "tricks" not in once:
        return state
    with at(once["tricks"].line):
        counts, by_player = numbers(once["tricks"].value, before.players)
        tricks = before.by_seat(counts) if by_player else counts
        scored = _score(state, before, tricks, [] if "deal" in once else actions)
    if state.phase == Phase.PLAY and state.position and not invented and no_play_gives(state.position, tricks):
        listed = ", ".join(f"{name} {won}" for name, won in zip(before.by_seat(before.players), tricks, strict=True))
        markup.warn(f"line {once['tricks'].line}: no play of these cards gives {listed}. It is scored as written")
    return scored


def check_opening(state: GameState, entries: Sequence[Entry]) -> dict[str, Entry]:
    """Check that the hand can begin as its entries say, and return those that may stand only once, by key."""
    standing, once = state.standing, dict[str, Entry]()
    with at(entries[0].line):
        if state.phase == Phase.OVER:
            raise IllegalActionError(f"the match ended with hand {standing.number - 1}")
        if state.phase != Phase.DEAL:
            raise IllegalActionError(f"hand {standing.number} is not finished: add its cards, or a 'tricks' line")
    for entry in entries:
        with at(entry.line):
            if entry.key and entry.key not in ACTION_KEYS and once.setdefault(entry.key, entry) != entry:
                raise InputError(f"this hand already has a '{entry.key}' line, line {once[entry.key].line}")
            if entry.key == "hand" and entry.value and number(entry.value, "a hand's number") != standing.number:
                raise InputError(f"this is hand {standing.number}, not {entry.value}")
            if entry.key == "dealer" and find_player(entry.value, standing.players, "dealer") != standing.seating[-1]:
                raise InputError(f"it is {standing.players[standing.seating[-1]]}'s turn to deal")
    return once


def _deal(state: GameState, entries: Sequence[Entry], once: dict[str, Entry], named: bool) -> GameState:
    rules = state.rules
    deal = read_deal(deal_lines(entries), rules, state.standing.by_seat(state.standing.players), strict=named)
    keys = {entry.key for entry in entries}
    # A deal with neither a kitty nor a discard can only be the hands as they were played.
    as_played = bool(rules.kitty_size and not deal.kitty and "play" in keys and not keys & {"discard", "give"})
    settled = says_settled(entries, as_played)
    with at(once["deal"].line):
        dealt = state.with_deal(deal, settled=settled)
    if "first" not in once:
        return dealt
    with at(once["first"].line):
        return state.with_deal(deal, first=once["first"].value, settled=settled)


def says_settled(entries: Sequence[Entry], if_silent: bool) -> bool:
    """Tell whether the deal shows the hands at the first lead."""
    for entry in entries:
        if entry.key == "settled":
            if entry.value.lower() not in _YES + _NO:
                raise InputError(f"line {entry.line}: 'settled' stands alone, or with yes or no")
            return entry.value.lower() in _YES
    return if_silent


def _actions(entry: Entry) -> list[Action]:
    if entry.key in ("play", "give") and (entry.value or entry.key == "play"):
        return [Action(entry.key, Hand([card])) for card in parse_cards(entry.value)]
    if entry.key == "owe":
        return [Action("owe")] * min(tricks_owed(entry), 1_000)
    if entry.key == "caught" and entry.player is None:
        raise InputError("say who went full caught, as in 'Bala: caught H'")
    value = re.sub(r"(?i)(the )?sand", "", entry.value) if entry.key == "take" else entry.value
    return [Action.parse(f"{entry.key} {value}")]


def _apply(state: GameState, entry: Entry, action: Action) -> GameState:
    """Apply an action, after the passes that people do not write down."""
    if state.phase in (Phase.DEAL, Phase.OVER):
        raise IllegalActionError(f"'{action}' comes after the end of the hand")
    if action.verb == "trump" and action.suit == state.trump:
        return state  # It repeats what deferring has settled.
    asked = None
    while not _is_meant(state, entry, action):
        asked = asked or (state if _answers(action, state.phase) else None)
        if state.phase == Phase.SAND and action.verb == "discard":
            state = state.apply("take")
        elif PASS in state.legal:
            state = state.apply(PASS)
        else:
            raise IllegalActionError(_out_of_turn(asked or state, entry, action))
    return state.apply(action)


def _answers(action: Action, phase: Phase) -> bool:
    return action == PASS or _PHASE_OF.get(action.verb, action.verb) == phase


def _is_meant(state: GameState, entry: Entry, action: Action) -> bool:
    """Return whether the entry answers the question now being asked."""
    if not _answers(action, state.phase) or entry.player not in (None, state.player):
        return False
    if action.verb == "redeal" and entry.player is None:
        return action in state.legal
    return entry.other is None or entry.other == _opposite(state)


def _opposite(state: GameState) -> int:
    """Return the other player in the pull or exchange in progress."""
    debtor, creditor, _ = state.view().debts[0]
    return state.standing.seating[creditor if state.to_act == debtor else debtor]


def _out_of_turn(state: GameState, entry: Entry, action: Action) -> str:
    names = state.standing.players
    who = f"{names[state.player]} (seat {state.to_act})"
    if not _answers(action, state.phase):
        reason = f"'{action}' cannot come yet, or any more: {who} is to act"
    elif entry.player is not None and entry.player != state.player:
        reason = f"{names[entry.player]} is out of turn: {who} is to act"
    elif entry.other is not None:
        reason = f"{who} is settling with {names[_opposite(state)]}, not {names[entry.other]}"
    else:
        reason = f"{who} cannot {action}"
    skipped = action.verb == "play" and state.phase in (Phase.PULL, Phase.DISCARD)
    hint = ". If the deal shows the hands as they were played, add a line 'settled'" if skipped else ""
    return f"{reason}. Legal: {choices(state.view())}{hint}"


def _score(state: GameState, before: Standing, tricks: Sequence[int], notes: Sequence[Entry]) -> GameState:
    """Score the hand by its `tricks` line, or check that line if every card has been played."""
    if state.standing.number == before.number:
        caught, owed = caught_and_owed(notes, before)
        return state.with_tricks(tricks, caught=caught, owed=owed)
    won = state.standing.hands[-1].tricks
    if tuple(tricks) != won:
        counts = ", ".join(f"{name} {count}" for name, count in zip(before.by_seat(before.players), won, strict=True))
        raise InputError(f"the cards played give other tricks: {counts}")
    return state
