"""A hand as one player sees it happen: what to ask them at each step, in the referee's order.

The referee needs every card, so this follows its stages without it. The rules still come from those stages and from
the player's `View`, and tests/web/test_my_cards.py holds the two together in every game and option.
"""

from itertools import groupby

from teendo.advice.knowledge.step_by_step.my_hand import MyHand, Prompt, Steps
from teendo.advice.knowledge.step_by_step.tricks import trick
from teendo.core.cards import NO_CARDS, Hand
from teendo.core.errors import InputError
from teendo.game.actions import PASS, Event, Phase, Verb
from teendo.game.phases import calling, exchange, full_caught, kitty


def prompts(mine: MyHand) -> Steps[None]:
    rules = mine.rules
    size = rules.tricks - 2 * rules.piles
    first = rules.call_cards if mine.seat == rules.caller else size
    text = f"Tap your {size} cards." if first == size else f"Tap the {first} cards on which you name trump."
    mine.hand = yield from mine.see(text, "hand", mine.unseen, first)
    if rules.exchange:
        yield from _exchange(mine)
    yield from _call(mine)
    if rest := size - len(mine.hand):
        mine.hand |= yield from mine.see(f"Tap your other {rest} cards.", "hand", mine.unseen, rest)
    if (
        rules.no_trump_no_deal
        and (yield from mine.decide(Phase.REDEAL, "You may ask for a new deal.")).verb == "redeal"
    ):
        return
    if rules.pulling:
        for debtor, creditor, tricks in mine.debts:
            for _ in range(tricks):
                yield from _pull(mine, debtor, creditor)
    if rules.kitty_size:
        yield from _sand(mine) if rules.kitty_face_up else _kitty(mine)
    for seat in range(len(mine.face_up)):
        text = f"Tap {_whose(mine, seat)} {rules.piles} face-up cards."
        mine.face_up[seat] = mine.covering[seat] = yield from mine.see(text, "shown", mine.unseen, rules.piles)
    for _ in range(rules.tricks):
        yield from trick(mine)


def _exchange(mine: MyHand) -> Steps[None]:
    for giver, debts in groupby(mine.debts, key=lambda debt: debt.creditor):
        gifts = {}
        for receiver, _, tricks in debts:
            gifts[receiver] = yield from _gifts(mine, giver, receiver, tricks)
        for receiver, given in sorted(gifts.items()):
            if given:
                yield from _reply(mine, giver, receiver, given)


def _gifts(mine: MyHand, giver: int, receiver: int, most: int) -> Steps[Hand]:
    """Return the cards given, if this seat saw them."""
    given = NO_CARDS
    least = 0 if PASS in mine.view(Phase.GIVE, giver).legal else most
    if giver == mine.seat:
        for left in range(most, 0, -1):
            action = yield from mine.decide(Phase.GIVE, f"Which card do you give {mine.players[receiver]}?")
            if action == PASS:
                # Declining leaves no event, so the debt is struck off.
                mine.up[giver] -= left
                mine.up[receiver] += left
                break
            mine.note(Verb.GIVE, giver, receiver, action.cards)
            given |= action.cards
    elif receiver == mine.seat:
        text = f"Tap the cards that {mine.players[giver]} gave you."
        if given := (yield from mine.see(text, "give", mine.unseen, most, least)):
            mine.note(Verb.GIVE, giver, receiver, given)
    else:
        text = f"How many cards did {mine.players[giver]} give {mine.players[receiver]}?"
        step = yield Prompt(text, choices=tuple(f"gave {count}" for count in range(least, most + 1)))
        if count := int(step.split()[1]):
            mine.events.append(Event(Verb.GIVE, giver, receiver, count=count))
    return given


def _reply(mine: MyHand, giver: int, receiver: int, given: Hand) -> Steps[None]:
    name = mine.players[receiver]
    if receiver == mine.seat:
        cards = exchange.highest(mine.hand, given)
    else:
        offered = Hand(card for card in mine.unseen if card in exchange.highest(given | Hand([card]), given))
        cards = yield from mine.see(f"Tap the cards that {name} handed back.", "reply", offered, len(given))
        if cards != exchange.highest(given | cards, given):
            raise InputError(f"{name} must hand back their top card of the suit for each card given")
    mine.note(Verb.REPLY, receiver, giver, cards)


def _call(mine: MyHand) -> Steps[None]:
    caller = mine.rules.caller
    texts = "Name trump.", f"What did {mine.players[caller]} call?"
    action = yield from mine.act(caller, Phase.TRUMP, *texts)
    if action.verb == "defer":
        turned = yield from mine.see("Tap the cards that were turned up.", "turned", mine.unseen, calling.SECOND_PACKET)
        mine.note(Verb.DEFER, caller, cards=turned)
        mine.hand |= turned if caller == mine.seat else NO_CARDS
        action = yield from mine.act(caller, Phase.TRUMP, *texts)
    mine.trump = action.suit


def _pull(mine: MyHand, debtor: int, creditor: int) -> Steps[None]:
    victim, puller = mine.players[debtor], mine.players[creditor]
    if mine.rules.owing_tricks:
        texts = f"Owe {puller} a trick, or be pulled from?", f"What did {victim} choose?"
        if (yield from mine.act(debtor, Phase.OWE, *texts)).verb == "owe":
            mine.note(Verb.OWE, debtor, creditor)
            return
    if creditor == mine.seat:
        drawn = yield from mine.see(f"Tap the card that you drew from {victim}.", "pull", mine.unseen)
        mine.note(Verb.PULL, creditor, debtor, drawn)
        action = yield from mine.decide(Phase.RETURN, f"Hand a card back to {victim}.")
        mine.note(Verb.RETURN, creditor, debtor, action.cards)
    elif debtor == mine.seat:
        drawn = yield from mine.see(f"Tap the card that {puller} drew from you.", "pull", mine.hand)
        mine.note(Verb.PULL, creditor, debtor, drawn)
        back = yield from mine.see(f"Tap the card that {puller} handed back.", "return", mine.unseen - drawn)
        mine.note(Verb.RETURN, creditor, debtor, back)
    else:
        mine.events.append(Event(Verb.PULL, creditor, debtor, count=1))


def _sand(mine: MyHand) -> Steps[None]:
    rules = mine.rules
    mine.sand = yield from mine.see("Tap the cards of the sand.", "sand", mine.unseen, rules.kitty_size)
    for seat in full_caught.bidders(rules) if rules.full_caught else ():
        texts = "Do you go full caught?", f"Did {mine.players[seat]} go full caught?"
        if suit := (yield from mine.act(seat, Phase.CAUGHT, *texts)).suit:
            mine.events.append(Event(Verb.CAUGHT, seat, suit=suit))
            mine.trump, mine.caught = suit, seat
            break
    taker = kitty.taker(rules, mine.caught)
    texts = "Do you take the sand?", f"Did {mine.players[taker]} take the sand?"
    action = yield from mine.act(taker, Phase.SAND, *texts)
    mine.note(Verb(action.verb), taker)
    if action == PASS:
        mine.out_of_play = mine.sand
    elif taker == mine.seat:
        mine.hand |= mine.sand
        yield from _discard(mine)


def _kitty(mine: MyHand) -> Steps[None]:
    rules, dealer = mine.rules, mine.rules.caller
    if dealer == mine.seat:
        if not rules.kitty_first:
            yield from _discard(mine)
        mine.hand |= yield from mine.see("Tap the cards of the kitty.", "kitty", mine.unseen, rules.kitty_size)
        if rules.kitty_first:
            yield from _discard(mine)
    elif offered := kitty.cards_to_show(mine.events, dealer, mine.seat) & mine.unseen:
        text = f"Tap any cards that {mine.players[dealer]} showed you from the kitty."
        if shown := (yield from mine.see(text, "show", offered, rules.kitty_size, least=0)):
            mine.note(Verb.SHOW, dealer, mine.seat, shown)


def _discard(mine: MyHand) -> Steps[None]:
    mine.discard = (yield from mine.decide(Phase.DISCARD, "Tap the cards that you discard.")).cards
    mine.hand -= mine.discard


def _whose(mine: MyHand, seat: int) -> str:
    return "your" if seat == mine.seat else f"{mine.players[seat]}'s"
