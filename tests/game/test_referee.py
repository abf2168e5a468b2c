"""One worked example for each rule and option of a hand."""

import pytest

import teendo
from known import DEAL
from teendo import Action, Debt, GameState, Hand, IllegalActionError, InputError, Phase, Rules, Standing

# DEAL is Q9.AKT.T.AKT9 / AKJ87.J9..QJ8 / T.Q87.AKQJ98.
SAND = DEAL + " ..7.7"
SIXTEEN = "AKQJ.AKQJ.5432.5432 T987.T987.AKQJ.9876 5432.5432.T987.KQJT 6.6.6.A"
PILES = "AS KS 7S AH 9C QS(8D) JS(9D) TS(TD) 9S(JD) 8H(QD) / 7H KH QH JH TH 8S(KD) 9H(AD) AC(8C) KC(TC) QC(JC)"


def dealt(deal, *actions, game="3-2-5", up=None, first=(), **options):
    state = GameState(Standing.start(Rules(game, **options), up=up), seed=1).with_deal(deal, first=first)
    return after(state, *actions)


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def legal(state):
    return [str(action) for action in state.legal]


def seen(state, seat, verb):
    return [event.cards for event in state.view(seat).events if event.verb == verb]


def test_trump_is_called_on_five_cards_and_then_all_ten_are_dealt():
    state = GameState.start(seed=3)
    assert [len(state.view(seat).hand) for seat in range(3)] == [5, 5, 5]
    assert legal(state) == ["trump S", "trump H", "trump D", "trump C", "defer"]
    state = state.apply("trump hearts")
    assert (state.phase, state.to_act, state.trump) == (Phase.PLAY, 0, "H")
    assert tuple(state.view(seat).hand for seat in range(3)) == teendo.random_deal("3-2-5", 3).hands


def test_the_first_dealer_is_drawn_by_lot_and_does_not_change_the_cards():
    assert {GameState.start(seed=seed).standing.seating[-1] for seed in range(20)} == {0, 1, 2}
    turned = [GameState.start(seed=5, dealer=dealer) for dealer in range(3)]
    assert len({state.deal for state in turned}) == 1
    assert [state.player for state in turned] == [1, 2, 0]


def test_deferring_turns_three_cards_for_all_to_see_and_the_highest_sets_trump():
    state = dealt(DEAL, "defer QS KH 9C", first="9S AH TH TD AC")
    assert (state.trump, state.phase) == ("H", Phase.PLAY)
    assert seen(state, 2, "defer") == [Hand("QS KH 9C")]


def test_the_caller_picks_between_turned_cards_of_equal_rank():
    state = dealt(DEAL, "defer AH AC 9S", first="QS KH TH TD KC")
    assert legal(state) == ["trump H", "trump C"]
    assert state.view(1).hand_sizes[0] == len(state.view(0).hand) == 8


def test_deferring_turns_later_cards_never_the_first_five():
    state = GameState.start(seed=3)
    assert not seen(state.apply("defer"), 1, "defer")[0] & state.view().hand
    with pytest.raises(IllegalActionError, match="three cards turned up"):
        dealt(DEAL, "defer QS AH AC", first="QS KH TH TD KC")


def test_a_pull_takes_a_card_and_hands_back_another_from_a_suit_of_three():
    state = dealt(DEAL, "trump C", "pull AS", up=(1, -1, 0))
    # The drawn ace makes three spades, so a spade may go back; the lone diamond may not.
    assert Hand(action.card for action in state.legal) == Hand("QS 9S AH KH TH AC KC TC 9C")
    state = state.apply("return 9S")
    assert state.position.hands[:2] == (Hand("AS QS AH KH TH TD AC KC TC 9C"), Hand("KS JS 9S 8S 7S JH 9H QC JC 8C"))
    assert [seen(state, seat, "pull") + seen(state, seat, "return") for seat in range(3)] == [
        [Hand("AS"), Hand("9S")],
        [Hand("AS"), Hand("9S")],
        [Hand(), Hand()],
    ]


@pytest.mark.parametrize(("keep", "allowed"), [(2, []), (1, ["return 9S"]), (0, ["return 9S", "return TD"])])
def test_how_many_of_the_returned_suit_must_be_kept(keep, allowed):
    state = dealt(DEAL, "trump C", "pull JH", up=(1, -1, 0), keep_in_suit=keep)
    assert [text for text in ("return 9S", "return TD", "return JH") if text in legal(state)] == allowed


def test_a_high_seven_counts_among_the_trumps_when_a_card_is_returned():
    assert "return 9S" in legal(dealt(DEAL, "trump C", "pull 7S", up=(1, -1, 0)))
    assert "return 9S" not in legal(dealt(DEAL, "trump C", "pull 7S", up=(1, -1, 0), sevens_high=True))


def test_a_blind_pull_is_fixed_by_the_seed_and_may_draw_any_card():
    def drawn(seed):
        state = GameState(Standing.start(up=(1, -1, 0)), seed).with_deal(DEAL)
        return seen(after(state, "trump C", "pull"), 0, "pull")[0]

    assert drawn(4) == drawn(4)
    assert {card for seed in range(80) for card in drawn(seed)} == set(teendo.parse_deal(DEAL).hands[1])


def test_owing_is_chosen_trick_by_trick():
    state = dealt(DEAL, "trump C", up=(2, -2, 0), owing_tricks=True)
    assert (state.to_act, legal(state)) == (1, ["owe", "pass"])
    state = after(state, "owe", "pass", "pull AS", "return 9S")
    assert state.phase == Phase.PLAY
    (hand,) = teendo.play_match(state, max_hands=1).standing.hands
    assert hand.owed == (Debt(1, 0, 1),)


def test_no_trump_no_deal_comes_before_the_pulls_and_the_debts_stand():
    state = dealt(DEAL, "trump C", up=(1, -1, 0), no_trump_no_deal=True)
    assert legal(state) == legal(state.apply("pass")) == ["pass"]
    state = after(state, "pass", "pass")
    assert after(state, "pass").phase == Phase.PULL
    again = after(state, "redeal", "deal")
    assert (again.standing, again.phase, again.view().debts) == (state.standing, Phase.TRUMP, (Debt(1, 0, 1),))
    assert again.deal != GameState(state.standing, seed=1).apply("deal").deal


def test_a_high_seven_is_a_trump_for_no_trump_no_deal():
    assert legal(dealt(DEAL, "trump C", "pass", "pass", no_trump_no_deal=True, sevens_high=True)) == ["pass"]


def test_532_has_no_deferring_or_pulling_and_shows_the_sand_after_the_call():
    state = dealt(SAND, game="532", up=(1, -1, 0))
    assert "defer" not in legal(state)
    assert (state.view().sand, state.view().debts) == (Hand(), ())
    assert state.apply("trump C").view(2).sand == Hand("7D 7C")


def test_the_caller_may_take_the_sand_and_discard_any_two_unseen():
    offered = dealt(SAND, "trump C", "pass", "pass", game="532")
    assert offered.apply("pass").position.deal == teendo.parse_deal(DEAL, "532")
    state = offered.apply("take")
    assert len(state.legal) == 66
    state = state.apply("discard 7D TD")
    assert state.position.hands[0] == Hand("QS 9S AH KH TH AC KC TC 9C 7C")
    assert (state.view(0).discard, state.view(1).discard) == (Hand("7D TD"), Hand())


@pytest.mark.parametrize(("leads", "leader"), [(True, 2), (False, 0)])
def test_full_caught_changes_trump_and_takes_the_sand(leads, leader):
    state = dealt(SAND, "trump C", game="532", full_caught_leads=leads)
    assert (state.to_act, state.apply("pass").to_act) == (1, 2)
    state = after(state, "pass", "caught D", "take", "discard 7C TS")
    assert (state.trump, state.to_act, state.view(1).leader) == ("D", leader, leader)
    assert "7D" in state.position.hands[2]


def test_seat_one_going_full_caught_shuts_out_the_dealer():
    state = dealt(SAND, "trump C", "caught S", game="532")
    assert (state.phase, state.to_act) == (Phase.SAND, 1)


def test_the_exchange_returns_the_highest_card_only_when_all_are_given():
    state = dealt(SIXTEEN, "give 2D", game="3-5-8", up=(3, -2, -1))
    assert seen(state, 0, "reply") == []
    state = after(state, "give 3D", "give AS")
    assert seen(state, 0, "reply") == [Hand("AD KD"), Hand("AS")]  # The ace of spades comes straight back.
    assert seen(state, 1, "reply") == [Hand("AD KD"), Hand()]
    assert state.view(1).hand.of_suit("D") == Hand("QD JD 3D 2D")
    assert (state.phase, state.to_act) == (Phase.TRUMP, 2)


def test_giving_is_a_choice():
    state = dealt(SIXTEEN, "pass", game="9-5-2", up=(2, -2, 0))
    assert (state.phase, state.view(0).hand) == (Phase.TRUMP, state.deal.hands[0])


@pytest.mark.parametrize(
    ("rules", "choices"), [(Rules("3-5-8"), 1820), (Rules("3-5-8", kitty_first=True), 4845), (Rules("9-5-2"), 4845)]
)
def test_the_kitty_is_taken_before_or_after_the_discard(rules, choices):
    state = dealt(SIXTEEN, "trump C", game=rules)
    assert (len(state.legal), "AC" in state.view().hand) == (choices, choices == 4845)
    state = state.apply("discard 2S 3S 4S 5S")
    assert state.position.hands[2] == teendo.parse_deal(SIXTEEN).hands[2] - Hand("2S 3S 4S 5S") | Hand("6S 6H 6D AC")
    assert (state.to_act, seen(state, 0, "take"), seen(state, 0, "discard")) == (0, [Hand()], [Hand()])


@pytest.mark.parametrize("game", ["3-5-8", "9-5-2"])
def test_a_higher_kitty_card_is_shown_only_to_the_player_who_was_paid(game):
    state = dealt(SIXTEEN, "give 2C", "give 2D", "trump C", "discard 2S 3S 4S 5S", game=game, up=(2, 0, -2))
    assert [seen(state, seat, "show") for seat in range(3)] == [[Hand("AC")], [], [Hand("AC")]]
    assert "AC" in state.position.hands[2]


def test_a_kitty_card_above_a_gift_that_came_straight_back_is_shown_too():
    deal = "KQJT.AKQJ.5432.5432 9876.T987.AKQJ.9876 5432.5432.T987.KQJT A.6.6.A"
    state = dealt(deal, "give KS", "trump C", game="9-5-2", up=(1, 0, -1))
    assert [seen(state, seat, "show") for seat in range(3)] == [[Hand("AS")], [], [Hand("AS")]]
    assert seen(dealt(deal, "give JH", "trump C", game="9-5-2", up=(1, 0, -1)), 0, "show") == []


@pytest.mark.parametrize("game", ["3-5-8", "9-5-2"])
def test_compulsory_gifts_cannot_be_passed(game):
    state = dealt(SIXTEEN, "give 2C", game=game, up=(2, 0, -2), must_give=True)
    assert "pass" not in legal(state)
    with pytest.raises(IllegalActionError, match="cannot pass: with must_give"):
        state.apply("pass")
    assert state.apply("give 2D").phase == Phase.TRUMP


def test_a_card_that_is_turned_at_once_is_seen_by_the_follower():
    state = dealt(PILES, "trump C", "QS", game="7-8", turn_at_once=True)
    for view in state.view(0), state.view(1):
        assert (view.face_up[0], view.covering[0]) == (Hand("8D JS TS 9S 8H"), Hand("JS TS 9S 8H"))
        assert view.hand_sizes == (5, 5)
    assert state.apply("8S").view().face_up == dealt(PILES, "trump C", "QS", "8S", game="7-8").view().face_up


def test_seven_eight_is_called_before_the_piles_are_seen():
    view = dealt(PILES, game="7-8").view()
    assert (view.hand, view.face_up, len(view.legal)) == (Hand("AS KS 7S AH 9C"), (), 4)


def test_a_pile_must_follow_suit_and_may_be_turned_after_the_trick():
    state = dealt(PILES, "trump C", "QS", game=teendo.Rules("7-8", turn_at_once=False))
    assert legal(state) == ["8S"]
    assert "8D" not in state.view(0).face_up[0]
    state = state.apply("8S")
    assert ("8D" in state.view(1).face_up[0], "KD" in state.view(0).face_up[1]) == (True, True)
    assert state.view(0).covering[0] == Hand("JS TS 9S 8H")
    assert state.view(0).hand_sizes == (5, 5)


def test_a_void_is_remembered():
    assert dealt(DEAL, "trump S", "TD", "7S", "8D").view(0).voids == (set(), {"D"}, set())


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (["trump C", "AH", "QC"], r"trick 1: Player B \(seat 1\) cannot play Q♣: that is a revoke.*J♥ 9♥"),
        (["trump C", "AS"], "A♠ is not in their hand"),
        (["trump C", "AH", "9H", "7H", "AH"], "it was played in trick 1"),
        (["AH"], "Legal: trump S, trump H, trump D, trump C, defer"),
        (["trump NT"], "cannot trump no trump"),
        (["trump C", "AH KH"], "it takes 1 card, not 2"),
    ],
)
def test_a_refusal_names_the_player_and_what_is_legal(actions, message):
    with pytest.raises(IllegalActionError, match=message) as refusal:
        dealt(DEAL, *actions)
    assert "holds" not in str(refusal.value)


@pytest.mark.parametrize("text", ["", "trump", "pass 9H", "discard AS AS", "dance", None, 5])
def test_text_that_is_no_action(text):
    with pytest.raises(InputError):
        Action.parse(text)


def test_an_action_is_its_text():
    assert Action.parse("Discard: 10♠, a♠") == Action.parse("discard AS TS")
    assert [str(Action.parse(text)) for text in ("play A♥", "TRUMP ♦", "pass")] == ["AH", "trump D", "pass"]


def test_history_gives_back_the_very_states_of_a_hand():
    state, states = teendo.play_match(seed=2, max_hands=1).apply("deal"), []
    while state.phase != Phase.DEAL:
        states.append((state, state.legal[0]))
        state = state.apply(state.legal[0])
    assert [then for then, _ in state.apply("deal").history(2)] == [then for then, _ in states]


def test_a_bot_cannot_name_the_card_that_it_pulls_or_turns():
    state = GameState.start(seed=3)
    turned = seen(state.apply("defer"), 0, "defer")[0]
    with pytest.raises(IllegalActionError):
        teendo.bot_action(state, lambda view, rng: Action("defer", turned))


def test_a_resumed_match_goes_as_it_would_have_gone():
    saved = teendo.format_record(teendo.play_match(seed=9, max_hands=2))
    assert teendo.play_match(teendo.parse_record(saved)) == teendo.play_match(seed=9)


def test_each_bot_plays_for_its_own_player():
    names = set()

    def first_legal(view, rng):
        names.add(view.players[view.seat])
        return str(view.legal[0])

    teendo.play_match("3-2-5", ["random", first_legal, "random"], seed=1, players=["A", "B", "C"], max_hands=3)
    assert names == {"B"}


def test_an_event_says_which_way_its_cards_went():
    pulled = dealt(DEAL, "trump C", "pull AS", "return 9S", up=(1, -1, 0)).view(2).events
    swapped = dealt(SIXTEEN, "give 2C", "trump C", "discard 2S 3S 4S 5S", game="3-5-8", up=(1, 0, -1)).view(0).events
    assert [(event.verb, event.source, event.target) for event in (*pulled, *swapped)] == [
        *[("trump", None, None), ("pull", 1, 0), ("return", 0, 1)],
        *[("give", 0, 2), ("reply", 2, 0), ("trump", None, None)],
        *[("discard", 2, None), ("take", None, 2), ("show", None, None)],
    ]


def test_turned_cards_say_nothing_once_pulls_that_nobody_recorded_have_followed():
    for up, verbs in ((0, 0, 0), ["defer", "trump"]), ((1, -1, 0), ["trump"]):
        state = GameState(Standing.start(up=up)).with_deal(DEAL, settled=True).apply("defer AH 9S 9C")
        assert [event.verb for event in state.view(2).events] == verbs


def test_each_redeal_is_another_deal():
    state, deals = GameState(Standing.start(Rules(no_trump_no_deal=True)), seed=1), set()
    for _ in range(3):
        state = after(state.with_deal(DEAL), "trump D", "pass", "redeal")
        deals.add(state.apply("deal").deal)
    assert len(deals) == 3


def test_each_pull_of_a_hand_has_its_own_luck():
    places = []
    for seed in range(8):
        state = GameState(Standing.start(up=(2, -2, 0)), seed).with_deal(DEAL).apply("trump C")
        for _ in range(2):
            held, state = list(state.view(1).hand), state.apply("pull")
            places.append(held.index(*state.view().events[-1].cards))
            state = state.apply(state.legal[0])
    assert places[::2] != places[1::2]


def test_no_reply_is_seen_after_a_pass_while_the_giver_has_another_player_to_give_to():
    state = dealt(SIXTEEN, "give 2C", "pass", game="3-5-8", up=(3, -2, -1))
    assert (state.phase, seen(state, 0, "reply")) == (Phase.GIVE, [])
    assert seen(state.apply("pass"), 0, "reply") == [Hand("9C")]
