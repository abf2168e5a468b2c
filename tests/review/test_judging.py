import pickle
import random

import pytest

import teendo
from known import DEAL
from random_play import random_states
from teendo import Action, Phase, Rules
from teendo.reviewing.decisions import choices_made

DUCKED = {"deal": "AQJ.AKQ.8.KT9 KT97.97.AQT.J 8.JT8.KJ9.AQ8", "trump": "H", "played": "AS TS 8S JS 9S"}
KING = "K7.AKT8.AT8.8 98.QJ9.J9.QT9 AQJT.7.KQ.AKJ"
QUICK = 1_600  # Deals.


def named(decisions):
    return [str(decision.action) for decision in decisions]


def random_match(rules, seed, hands):
    state, rng = teendo.GameState.start(rules, seed=seed), random.Random(seed)
    while len(state.standing.hands) < hands and state.legal:
        state = state.apply(rng.choice(state.legal))
    return state


def test_a_duck_that_loses_no_sure_trick_is_a_mistake():
    review = teendo.review(**DUCKED)
    worst = review.mistakes[0]
    assert review.cards[-1].cost == 0
    assert (str(worst.action), worst.seat, worst.trick, str(worst.best)) == ("9S", 1, 2, "KS")
    assert 0.45 < worst.loss < 0.85
    assert worst.why.startswith("K♠ wins this trick")
    assert pickle.loads(pickle.dumps(review)).mistakes == teendo.judge(review, threads=1).mistakes


def test_a_call_on_cards_that_are_not_known_is_not_blamed():
    review = teendo.review(**DUCKED)
    judgement = teendo.judge(review, samples=QUICK)
    assert review.call.cost
    assert all(decision.trick for decision in judgement.decisions)
    assert judgement.notes == ("The call is not judged: that needs a record of the 5 cards on which it was made.",)


@pytest.mark.parametrize(("first", "mistakes"), [("AH KH QH 8D 9C", []), ("AS QS JS QH 9C", ["trump H"])])
def test_a_call_is_judged_on_its_five_cards(first, mistakes):
    state = teendo.parse_record(f"deal: {DUCKED['deal']}\nfirst: {first}\ntrump: H")
    judgement = teendo.judge(teendo.review_hand(state))
    assert named(judgement.mistakes) == mistakes
    assert [made.unlucky for made in judgement.decisions] == [not mistakes]


def test_handing_back_the_king_of_trumps():
    state = teendo.parse_record(f"up: +1 -1 0\ndeal: {DEAL}\ntrump: C\npull 8C\nreturn KC")
    (mistake,) = teendo.judge(teendo.review_hand(state), samples=QUICK).mistakes
    assert (str(mistake.action), mistake.trick, mistake.habit) == ("return KC", None, "parting with a trump")
    assert mistake.loss > 1


def test_bad_luck_is_no_mistake():
    judgement = teendo.judge(teendo.review(DEAL, "S", played="AC", cards_only=True))
    assert [(made.action.card, made.verdict.cost) for made in judgement.decisions if made.unlucky] == [("AC", 2)]
    assert judgement.mistakes == ()


def test_hidden_cards_change_nothing():
    other = "K7.AKT8.AT8.8 AQJ8.7.KQ.AKJ T9.QJ9.J9.QT9"
    one, two = (teendo.judge(teendo.review(deal, "H", played="KS"), samples=QUICK).mistakes for deal in (KING, other))
    assert one == two != ()


def test_the_experts_play_is_not_flagged_and_few_deals_convict_nobody():
    state = teendo.play_match("3-2-5", "expert", seed=11, max_hands=2)
    for number in state.hands_with_play:
        review = teendo.review_hand(state, number)
        for samples in (1, 8, 60, QUICK):
            assert teendo.judge(review, samples=samples).mistakes == ()


@pytest.mark.parametrize(
    "rules",
    [
        Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True, sevens_high=True),
        *map(Rules, ["532", "3-5-8", "9-5-2", "7-8"]),
    ],
    ids=str,
)
def test_every_choice_of_a_match_is_judged(rules):
    state = random_match(rules, 2, hands=2)
    number = state.hands_with_play[-1]
    judgement = teendo.judge(teendo.review_hand(state, number, cards_only=True), samples=160)
    free = [(before.view(), action) for before, action in state.history(number) if len(before.legal) > 1]
    for view, action in free:
        own = [each for each in judgement.decisions if each.seat == view.seat]
        joined = view.phase in (Phase.GIVE, Phase.SAND, Phase.DISCARD)
        assert any(each.view == view or (joined and action.cards <= each.action.cards) for each in own)
    assert judgement.mistakes
    for mistake in judgement.mistakes:
        assert mistake.loss >= 0.2
        assert mistake.best != mistake.action
        assert mistake.why.endswith(".")
        assert "was better" in judgement.explain(mistake)


def test_gifts_to_one_player_are_one_choice_and_so_are_the_sand_and_its_discard():
    giver = teendo.make_view("AKQ72.K94.AT63.J852", seat=0, up=[2, -2, 0])
    again = teendo.make_view("KQ72.K94.AT63.J852", seat=0, up=[2, -2, 0], events=["0: give AS to 1"])
    (gift,) = teendo.judge([(giver, "give AS"), (again, "give AD")], samples=QUICK).decisions
    assert gift.action == Action.parse("give AS AD")

    sand = next(state for state in random_states(Rules("532"), 1) if state.phase == Phase.SAND)
    taken = sand.apply("take").view()
    for discard, plan in (taken.legal[0], ["take", "discard"]), (Action("discard", taken.sand), ["pass"]):
        (made,) = choices_made([(sand.view(), Action("take")), (taken, discard)])
        assert [action.verb for action in made.plan] == plan


def test_the_call_and_discard_of_a_whole_deal_are_judged_and_the_dealer_remembers_the_discard():
    deal = teendo.random_deal("3-5-8", seed=1)
    dealer = deal.hands[2]
    worst = sorted(dealer)[-4:]
    trump = min(teendo.SUITS, key=lambda suit: len(dealer.of_suit(suit)))
    start = teendo.review(deal, trump, discard=worst, cards_only=True).position
    for _ in range(3):
        start = start.play(min(start.legal))
    review = teendo.review(deal, trump, discard=worst, played=start.played, cards_only=True)
    judgement = teendo.judge(review, seat=2, samples=800)
    assert {"trump", "discard"} <= {mistake.action.verb for mistake in judgement.mistakes}
    assert judgement.decisions[-1].view.discard == teendo.Hand(worst)


def test_a_hopeless_full_caught_is_counted_in_points():
    view = teendo.make_view("AKQJT.87.87.8", game="532", trump="H", seat=1, sand="9S 9D")
    judgement = teendo.judge([(view, "caught S")], samples=QUICK)
    (mistake,) = judgement.mistakes
    assert judgement.explain(mistake).endswith("points; passing was better.")
    assert mistake.why == "Full caught needs every trick, and with spades as trump you almost never take all ten."


def test_what_the_time_left_unjudged_is_said():
    review, stop = teendo.review(**DUCKED), teendo.Stop()
    stop.set()
    judgement = teendo.judge(review, stop=stop)
    assert (judgement.decisions[-1].samples, judgement.decisions[-1].sound) == (0, False)
    assert judgement.notes[-1].startswith("The time ran out")


def test_progress_counts_the_choices():
    seen = []
    teendo.judge(teendo.review(**DUCKED), samples=100, threads=1, progress=lambda *counts: seen.append(counts))
    assert seen == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize("game", ["3-2-5", "7-8"])
def test_the_punishing_cards_hold_the_player_to_the_lower_guarantee(game):
    review = teendo.review_hand(random_match(game, 5, hands=1), cards_only=True)
    end, shown = review.position, 0
    for place, verdict in enumerate(review.cards):
        cards = review.punishment(verdict)
        shown += bool(cards)
        assert len(cards) < 3 * end.rules.seats
        assert verdict.cost or not cards
        for count in range(len(cards) + 1):
            played = *end.played[: place + 1], *cards[:count]
            assert (
                not cards or teendo.solve(end.deal, end.trump, played=played).guaranteed[verdict.seat] == verdict.after
            )
    assert shown > 1


def test_habits_add_up_each_players_mistakes_whatever_their_seat():
    state = random_match("3-2-5", 1, hands=3)
    hands = [teendo.judge(teendo.review_hand(state, number), samples=400) for number in (1, 2, 3)]
    summed = teendo.habits(hands)
    assert [own.player for own in summed] == list(hands[0].players) != list(hands[1].players)
    for own in summed:
        made = [each for hand in hands for each in hand.mistakes if hand.players[each.seat] == own.player]
        assert (own.hands, own.mistakes) == (3, len(made))
        assert own.lost_a_hand == pytest.approx(sum(each.loss for each in made) / 3)
        by_habit = [[each.loss for each in made if each.habit == one.habit] for one in made if one.habit]
        assert own.habit_loss >= max((sum(losses) for losses in by_habit if len(losses) > 1), default=0) - 1e-9
        assert own.habit_times != 1
    assert any(own.habit for own in summed)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: teendo.judge(DEAL), "say which suit is trump"),
        (lambda: teendo.judge([1, 2]), "judge takes a Review"),
        (lambda: teendo.judge([(teendo.make_view("AKJ87.J9..QJ8", trump="C", played="AH"), "AS")]), "a revoke"),
        (lambda: teendo.judge(teendo.review(DEAL, "S"), seat=3), "must be a seat"),
        (lambda: teendo.judge(teendo.review(DEAL, "S"), samples=0), "samples must be"),
        (lambda: teendo.judge("? ? ?", "H", played="AS"), "nobody's whole hand"),
        (lambda: teendo.habits([DEAL]), "habits takes"),
        (lambda: teendo.review(DEAL, "S").punishment("AS"), "one of this review's cards"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(teendo.InputError, match=message):
        call()


def test_too_few_deals_convict_nobody():
    review = teendo.review(DEAL, "C", played="AH 9H 7H TH JH 8H")
    assert (named(teendo.judge(review, samples=2).mistakes), named(teendo.judge(review, seat=2).mistakes)) == (
        [],
        ["8H"],
    )


@pytest.mark.parametrize("game", ["3-2-5", "532", "7-8"])
def test_every_costly_choice_in_a_match_is_judged_from_its_own_view(game):
    review = teendo.review_hand(teendo.play_match(game, seed=4, max_hands=1))
    judged = [made for made in teendo.judge(review, samples=6).decisions if made.verdict]
    costly = [verdict for verdict in (review.call, review.discard, *review.cards) if verdict and verdict.cost]
    assert [made.verdict for made in judged] == costly != []
    assert all(made.seat == made.verdict.seat for made in judged)


def test_turned_cards_are_no_clue_after_pulls_that_nobody_recorded():
    record = f"up: 0 +1 -1\ndeal: {DEAL}\nsettled\ndefer: AC JH 9S\nplayed: AH 9H 7H TH JH 8H"
    assert named(teendo.judge(record, seat=2).mistakes) == ["8H"]
