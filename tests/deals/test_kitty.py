import pytest

import teendo
from known import DEAL


@pytest.mark.parametrize(("game", "count"), [("532", 12), ("3-5-8", 16), ("9-5-2", 20), ("3-2-5", 0)])
def test_a_deal_offers_the_discards_that_the_referee_allows(game, count):
    state = teendo.GameState.start(game, seed=1)
    offered = state.deal.discardable(state.rules.caller)
    while state.phase not in ("discard", "play"):
        state = state.apply("pass" if state.phase == "caught" else state.legal[0])
    assert len(offered) == count
    assert offered == teendo.Hand(card for action in state.legal if action.verb == "discard" for card in action.cards)


def test_an_ending_is_not_whole():
    assert teendo.parse_deal(DEAL).is_whole
    assert not teendo.parse_deal("KS QH / AS QS / AH KH").is_whole
