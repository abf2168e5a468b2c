"""Reviews against fresh solves, and the referee against the search."""

import random

import pytest

import teendo
from known import DEAL, rows
from teendo import GameState, InputError, Phase, Position, Rules

KINGMAKER = "KS QH / AS QS / AH KH"


def check_against_fresh_solves(review):
    end = review.position
    asked = {"deal": end.deal, "trump": end.trump, "leader": end.leaders[0]}
    assert [verdict.card for verdict in review.cards] == list(end.played)
    for place, verdict in enumerate(review.cards):
        before = teendo.solve(**asked, played=end.played[:place]).guaranteed
        seat, legal = end.seat_of(place), Position.start(**asked, played=end.played[:place]).legal
        after = {card: teendo.solve(**asked, played=[*end.played[:place], card]).guaranteed for card in legal}
        now, need = after[verdict.card], review.needs[seat]
        assert (verdict.seat, verdict.cost, verdict.result.guaranteed) == (seat, before[seat] - now[seat], now)
        best = [card for card in legal if now[seat] < after[card][seat] == before[seat]]
        assert [action.card for action in verdict.better] == best
        assert verdict.helped == tuple(other for other in range(len(now)) if now[other] > before[other])
        assert verdict.threw_away_quota == (need is not None and now[seat] < need <= before[seat])


@pytest.mark.parametrize("game", ["3-2-5", Rules("3-2-5", sevens_high=True, owing_tricks=True), "532", "7-8"])
@pytest.mark.parametrize("seed", range(2))
def test_every_value_equals_a_fresh_solve(game, seed):
    state = teendo.play_match(game, seed=seed, max_hands=2)
    review = teendo.review_hand(state, cards_only=True)
    check_against_fresh_solves(review)
    assert (review.number, review.standing) == (len(state.standing.hands), state.standing)
    assert review.cards[-1].result.guaranteed == state.standing.hands[-1].tricks
    assert teendo.review_hand(state, 1, cards_only=True).standing.hands == state.standing.hands[:1]


def test_costs_match_the_reference_answers():
    for row in rows("cards")[:25]:
        asked = {"deal": row["deal"], "trump": row["trump"], "leader": row.get("leader", 0)}
        seat = Position.start(**asked, played=row["played"]).to_play
        card, after = min(row["cards"].items(), key=lambda item: item[1][seat])
        review = teendo.review(**asked, played=[row["played"], card], cards_only=True)
        assert review.cards[-1].cost == row["guaranteed"][seat] - after[seat]


def test_a_card_can_help_without_costing():
    review = teendo.review(KINGMAKER, "C", played="KS AS KH QS AH QH")
    assert [(verdict.cost, verdict.helped) for verdict in review.cards[:2]] == [(0, (1,)), (0, ())]
    assert (review.call, review.standing, review.needs) == (None, None, (None,) * 3)


def test_the_call_is_judged_against_the_trump_table():
    values = {trump: result.guaranteed[0] for trump, result in teendo.trump_table(DEAL).items()}
    call = teendo.review(DEAL, "D").call
    assert (call.before, call.after, call.threw_away_quota) == (max(values.values()), values["D"], True)
    assert [action.suit for action in call.better] == ["C"]
    assert teendo.review(DEAL, "C").call.cost == 0


def test_the_call_is_judged_before_the_pulls():
    state = teendo.parse_record(f"up: -1 1 0\ndeal: {DEAL}\ntrump C\npull AC\nreturn 7S")
    review = teendo.review_hand(state)
    assert review.call.after == teendo.solve(DEAL, "C").guaranteed[0] > review.start.guaranteed[0]


def test_owed_tricks_and_full_caught_change_what_is_needed():
    owing = teendo.parse_record(f"options: owing tricks\nup: 1 -1 0\ndeal: {DEAL}\ntrump C\nowe")
    assert teendo.review_hand(owing).needs == (4, 4, 2)
    caught = teendo.parse_record(f"deal: {DEAL} ..7.7\ntrump C\nPlayer C caught D\npass")
    assert teendo.review_hand(caught, cards_only=True).needs == (None, None, 10)


def test_a_review_can_be_stopped():
    stop = teendo.Stop()
    stop.set()
    with pytest.raises(teendo.SearchStopped, match=r"^the review is unfinished: the search was stopped$"):
        teendo.review(teendo.tell(teendo.random_deal("3-5-8", 1), "S", settled=True), stop=stop)


def test_hands_without_play_are_named():
    with pytest.raises(InputError, match="no hand to go on"):
        teendo.review_hand(GameState.start(seed=1))
    with pytest.raises(InputError, match="hand 5 has no cards"):
        teendo.review_hand(teendo.play_match(seed=1, max_hands=2), 5)


@pytest.mark.parametrize("game", [*teendo.GAMES, Rules("3-2-5", sevens_high=True, top_seven="S")])
@pytest.mark.parametrize("seed", range(3))
def test_the_referee_and_the_search_agree_on_legal_cards_and_winners(game, seed):
    """The search plays each card itself to value it, so its answer must equal the one after the referee plays it."""
    rng, state = random.Random(seed), GameState.start(game, seed=seed)
    while state.phase not in (Phase.DEAL, Phase.OVER):
        position, action = state.position, rng.choice(state.legal)
        if position and position.deal.tricks - len(position.leaders) < 8:
            asked = {"leader": position.leaders[0], "played": position.played}
            values = teendo.card_values(position.deal, position.trump, **asked)
            assert list(values) == [action.card for action in state.legal]
            last = values[action.card].guaranteed
            assert (
                last
                == teendo.solve(
                    position.deal, position.trump, **asked | {"played": [*position.played, action.card]}
                ).guaranteed
            )
        state = state.apply(action)
    assert last == state.standing.hands[0].tricks


def test_a_532_discard_is_judged_against_the_reference():
    for row in [row for row in rows("discards") if row["game"] == "532"][:3]:
        deal = teendo.parse_deal(row["deal"])
        review = teendo.review(deal, row["trump"], discard=sorted(deal.hands[0])[-2:])
        assert review.discard.before == review.call.after == row["guarantee"]
        assert review.discard.after == teendo.solve(review.position.deal, row["trump"]).guaranteed[0]
        for better in review.discard.better:
            assert teendo.review(deal, row["trump"], discard=better.cards).discard.cost == 0


def test_after_a_full_caught_that_players_trump_and_discard_are_judged():
    deal = "KQJ.KQJ.87.87 T98.T98.T9.T9 A.A.AKQJ.AKQJ 7.7.."
    review = teendo.review_hand(teendo.parse_record(f"deal: {deal}\ntrump S\nPlayer C caught D\ndiscard AS AH"))
    assert (review.call.seat, review.call.cost) == (2, 0)
    assert (review.discard.before, review.discard.after, review.discard.threw_away_quota) == (10, 8, True)
    assert review.discard.better[0].cards == teendo.Hand("7S 7H")


@pytest.mark.parametrize("game", ["3-5-8", "9-5-2"])
def test_a_sixteen_trick_call_and_discard_are_judged_after_the_exchange(game):
    kitty = " 6.6.6.A"
    dealt = "AKQJ.AKQJ.5432.5432 T987.T987.AKQJ.9876 5432.5432.T987.KQJT" + kitty
    exchanged = "AKQJ.AKQJ.5432.K543 T987.T987.AKQJ.9876 5432.5432.T987.QJT2" + kitty
    state = teendo.parse_record(f"game: {game}\nup: 1 0 -1\ndeal: {dealt}\ngive 2C\ntrump D\ndiscard TD 9D 8D 7D")
    review = teendo.review_hand(state)
    best = {trump: teendo.best_discard(exchanged, trump, game=game).guarantee for trump in "SHDC"}
    made = teendo.best_discard(exchanged, "D", game=game, discard="TD 9D 8D 7D").guarantee
    assert (review.call.before, review.call.after) == (max(best.values()), best["D"])
    assert (review.discard.before, review.discard.after) == (best["D"], made)
    assert review.discard.cost > 0


def test_a_progress_that_is_no_function_is_bad_input():
    with pytest.raises(teendo.InputError, match="progress must be a function"):
        teendo.review(DEAL, "C", played="AH", progress=1)
    with pytest.raises(teendo.InputError, match="progress must be a function"):
        teendo.measure_speed(deals=1, progress=1)
