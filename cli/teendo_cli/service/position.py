"""Where the cards lie, in as much detail as the page needs to know no rule."""

import teendo
from teendo.core.players import check_names
from teendo_cli.service.keys import Json
from teendo_cli.service.questions import DealQuestion, deal_json


class PositionQuestion(DealQuestion):
    @property
    def names(self) -> tuple[str, ...]:
        """The names that were given, or else the seats' roles."""
        return check_names(self.deal.players or self.rules.roles, self.rules.seats)


def position_json(question: PositionQuestion) -> Json:
    deal, leader = question.deal, question.leader
    if question.discard:
        raise teendo.InputError("a position takes no discard: give it the after_discard of /api/discard as its deal")
    needs = deal.rules.quotas if deal.is_whole else None
    about = deal_json(deal) | {"players": question.names, "needs": needs, "leader": leader}
    if question.trump is None:
        return about | _deal_layout(deal)
    return about | _position_layout(teendo.Position.start(deal, question.trump, leader=leader, played=question.played))


def _deal_layout(deal: teendo.Deal) -> Json:
    return {
        "hands": [list(hand) for hand in deal.hands],
        "piles": [[list(pile) for pile in own] for own in deal.piles],
        "kitty": list(deal.kitty),
        "discardable": list(deal.discardable(deal.rules.caller)),
    }


def _position_layout(position: teendo.Position) -> Json:
    deal, played = position.deal, position.played
    return {
        "hands": [[card for card in hand if card not in played] for hand in deal.hands],
        "piles": [[_pile(position, seat, pile) for pile in own] for seat, own in enumerate(deal.piles)],
        "kitty": list(deal.kitty),
        "trump": position.trump,
        "high_sevens": position.ranking.high_sevens[::-1],
        "played": " ".join(played),
        "seats": [position.seat_of(place) for place in range(len(played))],
        "winners": position.leaders[1:],
        "tricks": position.won,
        "to_play": position.to_play if position.legal else None,
        "legal": list(position.legal),
    }


def _pile(position: teendo.Position, seat: int, pile: teendo.Pile) -> tuple[teendo.Card | None, teendo.Card | None]:
    """Return the pile's face-up and face-down cards, as they are now."""
    face_up = next((card for card in pile if card in position.hands[seat]), None)
    return face_up, pile.under if pile in position.piles[seat] else None
