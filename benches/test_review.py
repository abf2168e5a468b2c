"""A whole ten-trick review, with its trump call, should take under 3 D."""

import teendo

HANDS = 100


def test_ten_trick_review(benchmark, dds_time, report):
    # Random play errs often, and every error needs the other cards valued, so this is the slow case.
    hands = [teendo.play_match("3-2-5", seed=seed, max_hands=1) for seed in range(HANDS)]
    waiting = iter(hands)  # Each hand once: a second review would find its answers in the table.
    benchmark.pedantic(lambda: teendo.review_hand(next(waiting), threads=1), rounds=HANDS)
    stats = benchmark.stats.stats
    report("3-2-5 review, one thread: mean", stats.mean)
    report("3-2-5 review, one thread: worst", stats.max)
    assert stats.mean < 3 * dds_time
