"""What one seat saw of a refereed hand, in the forms in which it could tell it."""

import teendo
from teendo.game.phases.kitty import cards_to_show

TABLES = [
    ("3-2-5", {}),
    ("3-2-5", {"owing_tricks": True, "sevens_high": True, "top_seven": "S"}),
    ("3-2-5", {"no_trump_no_deal": True, "keep_in_suit": 0, "quotas": (4, 4, 2)}),
    ("532", {}),
    ("532", {"full_caught_leads": False}),
    ("3-5-8", {}),
    ("3-5-8", {"kitty_first": True, "exchange_order": "overtricks"}),
    ("9-5-2", {"exchange_order": "this_quota", "must_give": True}),
    ("7-8", {}),
    ("7-8", {"turn_at_once": False}),
]


def said(verb, cards):
    return " ".join([verb, *cards])


def steps_seen(before, action, after, seat, pending):
    """Yield the steps in which `seat` sees one action. `pending` gathers the gifts to a player until the last."""
    old, new, rules = before.view(seat), after.view(seat), before.rules
    is_mine, phase = before.to_act == seat, before.phase
    events = [event for event in new.events[len(old.events) :] if event.cards]
    if phase == "give" and not is_mine:
        pending += action.cards
        if not new.debts or new.debts[0][:2] != old.debts[0][:2]:
            yield said("give", pending) if old.debts[0].debtor == seat else f"gave {len(pending)}"
            pending.clear()
    elif phase in ("pull", "return"):
        yield from (said(event.verb, event.cards) for event in events)
    elif action.verb == "defer":
        yield from ("defer", said("turned", events[0].cards))
    elif phase not in ("redeal", "discard") or (is_mine and (phase == "discard" or len(before.legal) > 1)):
        yield str(action)
    yield from (said("reply", event.cards) for event in events if event.verb == "reply" and event.seat != seat)

    if (
        phase == "trump"
        and after.trump
        and seat == rules.caller
        and rules.call_cards < rules.tricks
        and not rules.piles
    ):
        yield said("hand", new.hand - old.hand - teendo.Hand(card for event in events for card in event.cards))
    if new.sand and not old.sand:
        yield said("sand", new.sand)
    if not rules.kitty_face_up:
        yield from (said("kitty", event.cards) for event in events if event.verb == "take")
    if new.phase == "play" != old.phase and cards_to_show(new.events, rules.caller, seat) - new.hand:
        yield said("show", [card for event in new.events if event.verb == "show" for card in event.cards])
    if rules.piles and phase == "trump":
        yield from (said("shown", cards) for cards in new.face_up)
    elif rules.piles and (old.trick or rules.turn_at_once):
        under = {pile.top: pile.under for own in before.deal.piles for pile in own}
        tops = (action.card,) if rules.turn_at_once else (*old.trick, action.card)
        yield from (f"turned {under[card]}" for card in tops if card in under)


def facts(event):
    return event.verb, event.seat, event.other, event.cards, event.count


def known(view):
    """Return what advice goes by. The referee also notes the call, what the dealer showed, and the kitty's cards."""
    unsaid = {"trump", "take", "discard", *(["show"] if view.seat == view.rules.caller else [])}
    events = [facts(event) for event in view.events if event.verb not in unsaid]
    moved = {(*event[:3], card) for event in events for card in event[3]}
    counts = sorted((*event[:3],) for event in events for _ in range(event[4] or 1))
    debts = view.debts if view.phase in ("give", "owe", "return") else None
    table = view.trump, view.sand, view.phase == "play" and (view.leader, view.played, view.face_up, view.covering)
    return view.phase, view.hand, view.legal, view.needs, view.discard, view.hand_sizes, table, moved, counts, debts
