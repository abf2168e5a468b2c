import pickle
from statistics import fmean, stdev

import pytest

import teendo
from teendo import Phase, play_duplicate
from teendo.deals.dealing import chance


def watching(seen, bot="rules"):
    def watch(view, rng):
        seen.append(view)
        return teendo.BOTS[bot](view, rng)

    return watch


def test_the_named_bots_cannot_be_changed():
    assert list(teendo.BOTS) == ["random", "novice", "beginner", "rules", "solver", "quick", "expert"]
    with pytest.raises(TypeError):
        teendo.BOTS["mine"] = print


@pytest.mark.parametrize("game", ["3-2-5", "7-8"])
@pytest.mark.parametrize("bot", ["random", "rules"])
def test_luck_cancels_between_equals(game, bot):
    result = play_duplicate(game, bot, deals=3, seed=2)
    assert result.up == pytest.approx([0] * result.rules.seats)
    assert sum(result.tricks) == pytest.approx(result.rules.tricks)


def test_each_bot_calls_on_the_same_cards_with_the_same_debts():
    seen = [[], [], []]
    play_duplicate("3-2-5", [watching(seen[0]), watching(seen[1], "random"), watching(seen[2])], deals=6, seed=1)
    calls = [[(v.hand, v.debts) for v in views if v.phase == Phase.TRUMP and not v.events] for views in seen]
    assert calls[0] == calls[1] == calls[2]
    assert len(set(calls[0])) == 6
    assert any(debts for _, debts in calls[0])


def test_debts_can_be_left_out():
    seen = []
    assert not play_duplicate("3-2-5", watching(seen), deals=4, debts=False, seed=1).debts
    assert not any(view.debts for view in seen)


def test_a_deal_is_one_observation():
    deals, by_deal = 40, []
    for number in range(deals):
        start = teendo.GameState(teendo.Standing.start("7-8"), chance("duplicate", 3, number) % 2**63)
        first = teendo.play_match(start, "rules,random", max_hands=1).standing.hands[0].up[0]
        second = teendo.play_match(start, "random,rules", max_hands=1).standing.hands[0].up[1]
        by_deal.append((first + second) / 2)
    result = play_duplicate("7-8", "rules,random", deals=deals, seed=3)
    assert result.up[0] == pytest.approx(fmean(by_deal))
    low, high = result.interval[0]
    assert (high - low) / 2 == pytest.approx(2.023 * stdev(by_deal) / deals**0.5, rel=0.02)


def test_the_seed_fixes_the_result():
    result = play_duplicate("532", "rules,random", deals=3, seed=5)
    assert result == play_duplicate("532", ["rules", "random", "random"], deals=3, seed=5)
    assert result == pickle.loads(pickle.dumps(result))
    assert (result.bots, result.hands_played, result.game) == (("rules", "random", "random"), 9, "532")


def test_stopping_keeps_the_whole_deals():
    stop = teendo.Stop()
    result = play_duplicate("7-8", "rules,random", seed=1, stop=stop, progress=lambda done, _: done == 4 and stop.set())
    assert result == play_duplicate("7-8", "rules,random", seed=1, deals=4)
    assert play_duplicate("7-8", "random", time_limit=1e-9).deals == 2


@pytest.mark.parametrize(
    "bad",
    [{"deals": 1}, {"deals": 2.0}, {"debts": "no"}, {"stop": 1}, {"time_limit": 0}, {"progress": 3}, {"seed": -1}],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(teendo.InputError, match=next(iter(bad))):
        play_duplicate("3-2-5", "random", **bad)


@pytest.mark.parametrize(("answer", "words"), [(None, "returned None"), ("pass", "broke the rules.*Legal: trump S")])
def test_a_wrong_answer_names_the_bot(answer, words):
    def stubborn(view, rng):
        return answer

    with pytest.raises(teendo.IllegalActionError, match=f"the bot stubborn {words}"):
        play_duplicate("3-2-5", stubborn)


def test_each_deals_scores_pair_up_between_runs():
    short, long = (teendo.play_duplicate("3-2-5", ["quick", "beginner"], deals=deals, seed=1) for deals in (3, 6))
    assert [own[:3] for own in long.scores] == list(short.scores)
    assert [sum(own) / 6 for own in long.scores] == pytest.approx(long.up)
    assert list(map(sum, zip(*long.scores, strict=True))) == pytest.approx([0] * 6)
    assert len(set(long.scores[0])) > 1
