"""Half-remembered hands: the same mistakes as with every card, and never a word about an invented one."""

import re

import pytest

import teendo

SYMBOL = r"(?:10|[2-9JQKA])[♠♥♦♣]"


def small_as_x(cards):
    return " ".join(card if card.rank > 9 else f"x{card.suit}" for card in cards)


def test_one_hand_and_a_few_cards_are_enough():
    (mistake,) = teendo.judge("K7.AKT8.AT8.8", "H", played="KS xS AS", seat=0).mistakes
    (known,) = teendo.review("K7.AKT8.AT8.8 98.QJ9.J9.QT9 AQJT.7.KQ.AKJ", "H", played="KS 8S AS").mistakes
    assert (mistake.action, mistake.loss, mistake.why) == (known.action, known.loss, known.why)


def test_a_small_card_of_ones_own_stays_an_x():
    judgement = teendo.judge("? KTxx.xx.AQT.J ?", "H", played="AS TS xS JS xS", players=["A", "B", "C"])
    (mistake,) = judgement.mistakes
    assert (mistake.spell(mistake.action), mistake.spell(mistake.best)) == ("xS", "KS")
    assert judgement.explain(mistake).startswith("Trick 2: B's x♠ lost")


@pytest.mark.parametrize("seed", [3, 7])
def test_no_small_card_is_named_when_none_is_remembered(seed):
    review = teendo.review_hand(teendo.play_match("3-2-5", "random", seed=seed, max_hands=1))
    end = review.position
    hand, played = small_as_x(end.deal.hands[0]), small_as_x(end.played[:15])
    judgement = teendo.judge(hand, end.trump, played=played, seat=0, samples=1600)
    assert judgement.mistakes
    for mistake in judgement.mistakes:
        named = teendo.parse_cards(" ".join(re.findall(SYMBOL, f"{judgement.explain(mistake)} {mistake.why}")))
        assert all(card.rank > 9 for card in named)
    known = {each.trick: each.loss for each in teendo.judge(review, seat=0, samples=1600).decisions}
    assert all(known[mistake.trick] > 0.1 for mistake in judgement.mistakes)


def test_a_choice_that_depends_on_an_unknown_card_is_no_mistake():
    """The king is wasted under the ace, but wins if anything else came before it."""
    known, unknown = (teendo.judge("K7.AKT8.AT8.8", "H", played=f"QS {card} KS", seat=2) for card in ("AS", "?"))
    assert (len(known.mistakes), unknown.mistakes) == (1, ())


def test_after_an_unknown_card_only_the_gain_is_given():
    judgement = teendo.judge("K7.AKT8.AT8.8", "H", played="AH ? ? KS", seat=0)
    mistake = next(each for each in judgement.mistakes if each.trick == 2)
    assert (mistake.kind, mistake.habit) == ("gain", "")
    assert "gains" in mistake.why
    assert "after a ?" in judgement.notes[-1]


def test_an_unknown_card_is_not_judged():
    assert teendo.judge("K7.AKT8.AT8.8", "H", played="? xS AS", seat=0).decisions == ()
