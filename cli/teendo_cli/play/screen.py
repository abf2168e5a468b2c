"""What a player is shown: their turn, what just happened, hints and reviews."""

from collections.abc import Iterator

import teendo
from teendo import Phase
from teendo_cli.commands.advise import best_text, choices_report
from teendo_cli.commands.review import habits_text
from teendo_cli.display import cards_text, suit_text
from teendo_cli.progress import answered, progress_bar
from teendo_cli.service.review import Review, Reviewed, why_text
from teendo_cli.terminal import bold, dim, safe, show, styled, table

_MOST_ON_A_LINE = 15  # Tricks. A longer hand has a line for each suit.


def board(view: teendo.View) -> str:
    return table([], ([dim(f"  {label}"), text] for label, text in _rows(view)), gap=2)


def _rows(view: teendo.View) -> Iterator[tuple[str, str]]:
    if view.trump:
        high = [card for card in view.ranking.high_sevens[::-1] if card not in view.played]
        sevens = f", with {cards_text(high)} on top" if high else ""
        yield "Trump", suit_text(view.trump) + sevens
    if view.phase == Phase.PLAY:
        yield "Tricks", ",  ".join(_progress(view, seat) for seat in range(view.rules.seats))
    elif view.phase in (Phase.CAUGHT, Phase.SAND):
        yield "Sand", cards_text(view.sand)
    for seat in sorted(range(len(view.face_up)), key=lambda seat: seat == view.seat):
        whose = "Your" if seat == view.seat else f"{name(view, seat)}'s"
        yield f"{whose} piles", _piles(view, seat)
    yield "Your hand", _hand(view)
    if view.trick:
        yield "On the table", plays_text(view, view.leaders[-1], view.trick)


def _progress(view: teendo.View, seat: int) -> str:
    won, needs = f"{name(view, seat)} {view.won[seat]}", view.needs[seat]
    return won if needs is None else f"{won} of {'at most ' * (view.trump == teendo.Suit.MISERE)}{needs}"


def _hand(view: teendo.View) -> str:
    """Return the hand suit by suit, with high sevens among the trumps."""
    order = view.ranking
    suits = (sorted(view.hand & cards, key=order.rank_of, reverse=True) for cards in order.suits.values())
    gap = "\n" if view.rules.tricks > _MOST_ON_A_LINE else "   "
    return gap.join(cards_text(cards) for cards in suits if cards) or "empty"


def _piles(view: teendo.View, seat: int) -> str:
    return "  ".join(card.symbol + dim("(?)") * (card in view.covering[seat]) for card in view.face_up[seat]) or "none"


def question(view: teendo.View) -> str:
    """Return what is asked, with what may be typed."""
    cards = cards_text(action.card for action in view.legal if len(action.cards) == 1)
    if view.phase == Phase.PLAY:
        opening = f"Trick {len(view.leaders)} of {view.rules.tricks}."
        if len(view.legal) == 1:
            return f"{opening} Press Enter to play {cards}."
        return f"{opening} Play one of {cards}." if view.trick else f"{opening} Your lead."
    if view.phase == Phase.RETURN:
        return f"Hand one back to {name(view, view.debts[0].debtor)}: {cards}."
    suits = ", ".join(action.suit for action in view.legal if action.suit)
    match view.phase:
        case Phase.TRUMP:
            defer = ", or defer to let your next three cards decide" if teendo.Action("defer") in view.legal else ""
            return f"Name trump: {suits}{defer}."
        case Phase.GIVE:
            debtor, _, count = view.debts[0]
            how_many = f". You must give {count}" if view.rules.must_give else f", or pass. You may give {count}"
            return f"Give {name(view, debtor)} a card for their highest of that suit{how_many}."
        case Phase.REDEAL:
            return "You have no trump. Ask for a new deal? Type yes or no."
        case Phase.OWE:
            return f"Owe {name(view, view.debts[0].creditor)} a trick, rather than be pulled from? Type yes or no."
        case Phase.PULL:
            return f"Press Enter to pull a card from {name(view, view.debts[0].debtor)}, or type pass."
        case Phase.CAUGHT:
            return f"Go full caught, and undertake every trick? Type no, or your trump: {suits}."
        case Phase.SAND:
            return "Take the sand, and then discard? Type yes or no."
        case _:
            blind = "" if view.rules.kitty_first else f" Then you get the {view.rules.kitty_name}."
            return f"Discard {view.rules.kitty_size} cards, typed on one line.{blind}"


# What just happened, as one seat saw it.

_SENTENCES = {
    "give": "{who} gave {whom} {cards}.",
    "reply": "{who} gave {whom} {cards} in return.",
    "defer": "{who} deferred, and turned up {cards}.",
    "trump": "{who} called {suit}.",
    "owe": "{who} will owe {whom} a trick.",
    "pull": "{who} pulled {cards} from {whom}.",
    "return": "{who} handed {cards} back to {whom}.",
    "caught": "{who} went full caught with {suit} as trump, and must take every trick.",
    "take": "{who} took the {kitty}: {cards}.",
    "show": "{who} showed {whom} {cards} from the {kitty}.",
    "discard": "{who} discarded {cards}.",
}


def name(view: teendo.View, seat: int, you: str = "You") -> str:
    return you if seat == view.seat else safe(view.players[seat])


def news(before: teendo.View, action: teendo.Action, after: teendo.View) -> Iterator[str]:
    """Yield what an action showed. After a hand's last action, `after` is empty and has the next hand's seats."""
    who = name(before, before.to_act)
    if action.verb == "redeal":
        yield f"{who} showed a hand with no trump, so the cards are dealt again."
    elif action.verb == "pass" and before.phase == teendo.Phase.SAND:
        yield f"{who} left the sand: {cards_text(before.sand)}."
    yield from (event_text(after, event) for event in after.events[len(before.events) :])
    if action.verb == "play" and len(before.trick) == before.rules.seats - 1:
        yield trick_text(before, len(before.leaders), (*before.trick, action.card))
    if action.verb == "play":
        for seat, (now, then) in enumerate(zip(after.face_up, before.face_up, strict=False)):
            if now - then:
                yield f"{name(before, seat)} turned up {cards_text(now - then)}."


def story(view: teendo.View) -> Iterator[str]:
    """Yield the hand so far, up to the last whole trick."""
    yield from (event_text(view, event) for event in view.events)
    yield from (trick_text(view, number, trick.cards) for number, trick in enumerate(view.past_tricks, start=1))


def event_text(view: teendo.View, event: teendo.Event) -> str:
    return _SENTENCES[event.verb].format(
        who=name(view, event.seat),
        whom="" if event.other is None else name(view, event.other, "you"),
        cards=cards_text(event.cards) or ("a card" if event.count == 1 else f"{event.count} cards"),
        suit=suit_text(event.suit) if event.suit else "",
        kitty=view.rules.kitty_name,
    )


def trick_text(view: teendo.View, number: int, cards: tuple[teendo.Card, ...]) -> str:
    leader = view.leaders[number - 1]
    winner = (leader + view.ranking.winner(cards)) % view.rules.seats
    won = styled(f"{name(view, winner)} won it.", "bold", "green" * (winner == view.seat))
    return f"Trick {number}: {plays_text(view, leader, cards)}. {won}"


def plays_text(view: teendo.View, leader: int, cards: tuple[teendo.Card, ...]) -> str:
    """Return "Bala K♠, you 9♠"."""
    seats = ((leader + place) % view.rules.seats for place in range(len(cards)))
    return ", ".join(f"{name(view, seat, 'you')} {card.symbol}" for seat, card in zip(seats, cards, strict=True))


# The hint that a player asks for during a match, and the reason for it.

_THINKING = "Thinking (Ctrl-C skips it)"


def print_hint(view: teendo.View) -> None:
    show(*choices_report(_advice(view), [safe(name) for name in view.players]))


def print_why(view: teendo.View, choice: teendo.Action | None = None) -> None:
    """Say why the hint is what it is, or what is wrong with another choice."""
    if choice is None:
        return show(best_text(_advice(view)))
    with progress_bar(_THINKING):
        decision = teendo.why(view, choice)
    show(f"{bold(why_text(decision))}\n{styled(safe(decision.why), 'italic')}".strip())


def _advice(view: teendo.View) -> teendo.Advice:
    """It has one seed, so that `why` explains the hint that was given."""
    with progress_bar(_THINKING) as progress:
        return teendo.advise(view, seed=0, progress=progress)


# The review after a hand of a match, and after the match.

REVIEW_SECONDS = 30.0
_SHORT_HAND = 10  # Tricks. In a longer hand, solving the call and the discard keeps a player waiting.
_REVIEWING = "Reviewing (Ctrl-C skips it)"


def print_habits(state: teendo.GameState, player: int) -> None:
    """Print what one player's mistakes add up to."""
    judgements, numbers, name = [], _finished(state), state.standing.players[player]
    with progress_bar(_REVIEWING) as progress:
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            judgements.append(teendo.judge(state, number=number, seat=name, time_limit=REVIEW_SECONDS))
    show(habits_text(teendo.habits(judgements)))


def _finished(state: teendo.GameState) -> list[int]:
    """Never the hand in play: its review would give its cards away."""
    finished = [number for number in state.hands_with_play if number < state.standing.number]
    if not finished:
        raise teendo.InputError("there is no finished hand to review yet")
    return finished


def reviewed(state: teendo.GameState, seat: int | None = None) -> Reviewed:
    hand = teendo.tell(state, number=_finished(state)[-1], seat=seat)
    question = Review(deal=hand, cards_only=state.rules.tricks > _SHORT_HAND, time_limit=REVIEW_SECONDS)
    found: Reviewed = answered(question, {}, _REVIEWING)
    return found
