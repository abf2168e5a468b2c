"""The steps of "My cards only" against the referee: a seat is told what it sees, and must know what its view says."""

import random

import pytest

import seat_forms
import teendo
from fuzz_inputs import UPS, random_action
from seat_forms import known, said, steps_seen
from teendo.core.marks import small_cards
from teendo_cli.service.advice import Advise
from teendo_cli.service.matches import MyCards
from teendo_cli.service.table import Lessons

TABLES = [*seat_forms.TABLES, ("polish-3-5-8", {}), ("polish-3-5-8", {"must_trump": True})]


def ask(**fields):
    return MyCards.read(fields).reply(teendo.Limits())


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_each_seat_knows_at_each_decision_what_the_referee_says(game, options):
    rules = teendo.Rules(game, **options)
    for seed, up in enumerate(UPS):
        chance, seat = random.Random(seed), (seed + TABLES.index((game, options))) % rules.seats
        up = list(up) if rules.pulling or rules.exchange else None
        state = teendo.GameState(teendo.Standing.start(rules, up=up), seed).apply("deal")
        first = state.view(seat).hand if seat == rules.caller else state.deal.hands[seat]
        steps, pending, start = [said("hand", first)], [], None
        table = {"game": game, "options": options, "seat": seat, **({"up": up} if up else {})}
        while state.deal:
            start = start or state.position
            is_late = state.position and len(state.position.played) > 3 * rules.seats and seed
            if (
                state.to_act == seat
                and not is_late
                and state.phase != "pull"
                and (len(state.legal) > 1 or state.phase == "play")
            ):
                question = ask(**table, steps=steps)["question"]
                asked = Advise.read(question).told
                assert known(asked.view()) == known(state.view()), steps
                if len(state.view().played) < rules.seats:  # Some deal must fit it.
                    assert teendo.advise(asked.view(), samples=2, threads=1).best in state.legal
            action = random_action(state, chance)
            if action.verb == "redeal":
                break
            before, state = state, state.apply(action)
            steps += steps_seen(before, action, state, seat, pending)
        else:
            end = ask(**table, steps=steps)
            assert (end["next"], end["tricks"]) == (None, state.standing.hands[-1].tricks)
            deal = teendo.parse_deal(end["deal"], rules)
            assert (deal.hands, [*map(set, deal.piles)]) == (start.deal.hands, [*map(set, start.deal.piles)])


FIVE = "hand AS KS 7S AH 9C"
TEN = [FIVE, "trump S", "hand QS KH 8H 8D 8C"]


def test_a_player_who_has_shown_out_is_offered_no_card_of_that_suit():
    offered = ask(steps=[*TEN, "AS", "9D", "8S", "AH"])["next"]["cards"]
    assert [card for card in offered if card[1] == "S"] == []
    assert "QH" in offered


def test_a_hand_that_is_thrown_in_ends():
    steps = ["hand AS KS QS JS TS AH KH QH JH TH", "trump C", "redeal"]
    assert ask(options={"no_trump_no_deal": True}, seat=1, steps=steps)["next"] is None


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (["hand AS"], "step 1, 'hand AS', does not fit this question: Tap the 5 cards"),
        (["hand AS AS 7S AH 9C"], "step 1"),
        ([FIVE, "AS"], "step 2, 'AS', does not fit this question: Name trump"),
        ([*TEN, "AD"], "step 4, 'AD'"),
        ([*TEN, "AS", "KS"], "the card that Second played"),
        ("AS", "must be a list"),
        ([7], "must be a list"),
    ],
)
def test_a_step_that_does_not_fit_is_named(steps, words):
    with pytest.raises(teendo.InputError, match=words):
        ask(steps=steps)


def test_a_reply_of_the_wrong_suits_is_refused():
    steps = ["hand AS KS QS 7S 2S KH 9H 4H AD TD 6D 3D JC 8C 5C 2C", "give 2C", "give 3D", "reply AC KC"]
    with pytest.raises(teendo.InputError, match="Second must hand back their top card of the suit"):
        ask(game="3-5-8", up=[2, -2, 0], steps=steps)


def test_a_small_one_counts_against_the_small_cards_of_its_suit():
    choices = ["xS", "xH", "xD", "?S", "?H", "?D", "?C"]  # Both small clubs are in hand.
    assert ask(steps=[*TEN, "AS"])["next"]["choices"] == choices
    second = ask(steps=[*TEN, "AS", "xS", "xS"])
    assert (second["played"], second["tricks"]) == ("AS xS xS", (1, 0, 0))
    after = ask(steps=[*TEN, "AS", "xS", "xS", "KS"])["next"]  # Only the nine and the eight were out.
    assert ([card for card in after["cards"] if card[1] == "S"], "xS" in after["choices"]) == (["JS", "TS"], False)


def test_a_small_one_that_may_have_won_the_trick_is_asked_for():
    assert ask(steps=[*TEN, "8H", "xH", "QH"])["tricks"] == (0, 0, 1)
    steps = [*TEN, "8H", "xH", "TD"]
    assert ask(steps=steps)["next"]["cards"] == ["9H", "7H"]
    assert [ask(steps=[*steps, f"was {card}"])["tricks"] for card in ("9H", "7H")] == [(0, 1, 0), (1, 0, 0)]


@pytest.mark.parametrize("game", ["3-2-5", "3-5-8", "7-8"])
def test_with_every_small_card_forgotten_the_tricks_are_right_and_there_is_advice(game):
    chance, state = random.Random(1), teendo.GameState.start(game, seed=1)
    steps, rules = [said("hand", state.deal.hands[1])], state.rules
    while state.deal:
        action = chance.choice(state.legal)
        before, state = state, state.apply(action)
        seen = list(steps_seen(before, action, state, 1, []))
        if before.phase == "play":
            view = ask(game=game, seat=1, steps=steps)
            assert view["tricks"] == before.position.won
            if view["question"] and len(before.position.played) // rules.seats in (2, 7):
                advice = teendo.advise(Advise.read(view["question"]).told, samples=8, threads=1)
                assert {choice.action for choice in advice.choices} == set(before.legal)
            is_hidden = not rules.piles or action.card in before.deal.hands[0]
            small = f"x{action.card.suit}"
            is_small = is_hidden and action.card in small_cards(rules) and not view["question"]
            steps.append(small if is_small else seen[0])
            del seen[0]
            trick = (*before.view().trick, action.card)
            while (prompt := ask(game=game, seat=1, steps=steps)["next"]) and prompt["verb"] == "was":
                cards = {
                    before.position.seat_of(len(before.position.played) - len(trick) + 1 + at): card
                    for at, card in enumerate(trick)
                }
                steps.append(
                    f"was {next(card for seat, card in cards.items() if view['players'][seat] in prompt['text'])}"
                )
        steps += seen
    end = ask(game=game, seat=1, steps=steps)
    assert (end["tricks"], end["deal"], "x" in end["played"]) == (state.standing.hands[-1].tricks, None, True)


def test_of_a_forgotten_card_only_the_winner_is_asked():
    assert ask(steps=[*TEN, "AH", "?H", "?H"])["tricks"] == (1, 0, 0)
    steps = [*TEN, "8H", "?H", "TH"]
    assert ask(steps=steps)["next"]["choices"] == ["won 1", "won 2"]
    after = [ask(steps=[*steps, f"won {seat}"]) for seat in (1, 2)]
    assert [(each["played"], each["to_play"]) for each in after] == [("8H ?H TH", 1), ("8H ?H TH", 2)]


def test_the_next_hand_has_the_seats_the_debts_and_the_score():
    table = {"players": ["A", "B", "C"], "steps": [*TEN, "AS", "xS", "xS"], "score": [4, 5, 1], "hands_before": 1}
    following = {"players": ("B", "C", "A"), "up": (-1, -1, 2), "score": (7, 2, 11), "seat": 2, "hands_before": 2}
    following |= {"spent": [], "all_spent": [[], [], []]}
    assert ask(**table, tricks=[7, 2, 1])["next_hand"] == following
    won = ask(**table | {"score": [29, 0, 1]}, tricks=[7, 2, 1])
    assert (won["next_hand"], won["standing"]["winners"]) == (None, [0])
    with pytest.raises(teendo.InputError, match="fewer tricks than they have won"):
        ask(**table, tricks=[0, 5, 5])


def test_a_hand_of_7_8_with_a_forgotten_card_is_judged():
    steps = ["hand AS KS 7S AH 9C", "trump D", "shown QS 8H TD JC AC", "shown 9S KH AD 8D QC", "9C", "?C"]
    judged = Lessons.read({"game": "7-8", "steps": [*steps, "won 1", "xH", "AH"], "blind": True}).reply(teendo.Limits())
    assert [decision["action"] for decision in judged["decisions"]] == ["trump D", "9C", "AH"]
    assert judged["mistakes"][0]["action"] == "trump D"


def test_polish_shows_the_kitty_after_the_exchange_and_carries_its_contracts():
    first, rest, kitty = "hand AS KS QS 7S 2S KH", "hand 9H 4H AD TD 6D 3D JC 8C 5C 2C", "sand 3S 2H 2D 3C"
    table = {"game": "polish-3-5-8", "up": [1, -1, 0], "spent": ["H"], "all_spent": [["H"], ["NT"], []]}
    assert ask(**table, steps=[first])["next"]["choices"] == [
        f"trump {call}" for call in ("S", "D", "C", "NT", "misere")
    ]
    assert ask(**table, steps=[first, "trump S", rest])["next"]["phase"] == "give"
    steps = [first, "trump misere", rest, kitty, "discard AS KS QS AD"]
    question = Advise.read(ask(**table, steps=steps)["question"]).told
    assert (question.view().needs, question.spent) == ((3, 5, 8), ("H",))
    following = ask(**table, steps=steps, tricks=[1, 5, 10])["next_hand"]
    assert (following["up"], following["all_spent"]) == ((0, -2, 2), [["NT"], [], ["H", "misere"]])

    steps = [f"{first} {rest[5:]}", "trump NT", kitty, "3S"]
    assert Advise.read(ask(game="polish", seat=1, steps=steps)["question"]).told.view().sand == teendo.Hand(
        kitty.split()[1:]
    )
