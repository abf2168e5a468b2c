"""Score sheets as they are kept on paper, in a chat and in a spreadsheet."""

import pytest

from teendo import InputError, Rules, keep_score

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ("Asha", "Bala", "Chitra")
HANDS = [(6, 3, 1), (2, 4, 4)]


@pytest.mark.parametrize(
    "title",
    [
        "",
        "Sunday night game\n",
        "Diwali Card Party\n\n",
        "Our little war\n",
        "3-2-5 scores, 25/12/2026,,\n,,,\nTable 2, week 14\n",
        "25/12/2026\nAsha's house, Pune\n",
        "sep=,\n# kept by Asha\n",
    ],
)
@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ("6 3 1\n2 4 4", False),
        ("Hand 1: 6 3 1\nHand 2: 2 4 4\nTotal: 8 7 5", False),
        ("Round 1 - 6-3-1\nRound 2 - 2-4-4", False),
        ("1. 6/3/1\n2. 2/4/4", False),
        ("#1 6 3 1\n#2 2 4 4", False),
        ("1: 6 3 1\n2: 2 4 4", False),
        ("1,6,3,1,10\n2,2,4,4,10", False),
        ("6 3 1 = 10\n2 4 4 = 10\n------\n8 7 5", False),
        ("• 6 3 1 (what a hand)\n- *2 4 4*; Bala was unlucky", False),
        ("[25/12/26, 9:40 PM] Asha: 6 3 1\n[25/12/26, 9:55 PM] Bala: 2, 4, 4", False),
        ("+1 0 -1\n0 -1 +1", False),
        ("+1 = −1\n= −1 +1\nTotal +1 -1 0", False),
        ("1,0,-1\n0,-1,1", False),
        ("6 (+1) 3 (=) 1 (-1)\n2 (=) 4 (-1) 4 (+1)", False),
        ("Asha Bala Chitra\n6 3 1\n2 4 4", True),
        ("Asha 6 Bala 3 Chitra 1\nChitra 4 Asha 2 Bala 4", True),
        ("Asha / Bala / Chitra\n6 / 3 / 1\n2 / 4 / 4", True),
        ("Players: Asha, Bala and Chitra\n6 3 1\n2 4 4", True),
        ("Asha 6, Bala 3, Chitra 1\nChitra 4, Asha 2, Bala 4", True),
        ("Hand Asha Bala Chitra Total\n1 6 3 1 10\n2 2 4 4 10", True),
        ("Asha,Bala,Chitra\n6 3 1\nAsha,Bala,Chitra\n2 4 4", True),
        ("Asha,Bala,Chitra\n1,6,3,1\n2,2,4,4", True),
        ("#,Asha,Bala,Chitra\n#1,6,3,1\n#2,2,4,4\n#3,,,\nTotal,8,7,5", True),
        (",Asha,Bala,Chitra\n0,6,3,1\n1,2,4,4", True),
        ("S.No.\tAsha\tBala\tChitra\n1.\t6\t3\t1\n2.\t2\t4\t4\n\t8\t7\t5", True),
        ('Deal #,Date,Asha,Bala,Chitra,Sum,Notes\n1,25/12/26,6,3,1,10,"close, 2 trumps"\n2,25/12/26,2,4,4,10,', True),
        ("Asha;Bala;Chitra;Snacks\n6,0;3,0;1,0;tea\n2;4;4;\nTotal: 8;7;5", True),
        ("| Hand | **Asha** | Bala | Chitra |\n|--|---|---|---|\n| 1 | 6 | 3 | 1 |\n| 2 | 2 | 4 | 4 |", True),
        ("Hand,Asha,Bala,Chitra\nHand 1,+1,0,-1\nHand 2,=,-1,+1\n,+1,-1,0", True),
    ],
)
def test_an_ordinary_sheet_is_read_as_a_clean_one(title, sheet, named):
    assert keep_score(title + sheet) == keep_score(HANDS, players=NAMES if named else None)
    assert keep_score(title + sheet, players=NAMES) == keep_score(HANDS, players=NAMES)


@pytest.mark.parametrize("heading", ["Player 1,Player 2,Player 3", "Player 1 Player 2 Player 3"])
def test_numbered_players_are_names(heading):
    sheet = f"{heading}\n6,3,1\n2,4,4"
    assert keep_score(sheet) == keep_score(HANDS, players=["Player 1", "Player 2", "Player 3"])
    assert keep_score(sheet, players=NAMES) == keep_score(HANDS, players=NAMES)


def test_columns_go_to_their_players_and_may_name_the_dealer():
    assert keep_score("Chitra,Asha,Bala\n1,6,3\n4,2,4", players=NAMES) == keep_score(HANDS, players=NAMES)
    sheet = "Dealer,Asha,Bala,Chitra\nAsha,6,3,1\nBala,2,4,4"
    assert keep_score(sheet) == keep_score(HANDS, players=NAMES, dealer="Asha")


def test_a_games_name_is_a_hand_unless_names_follow():
    assert keep_score("3-2-5\n2-4-4").score == (5, 6, 9)
    assert keep_score("3-2-5\nAsha,Bala,Chitra\n2-4-4").score == (2, 4, 4)
    assert keep_score("Asha,Bala,Chitra\n5-3-2\n3-2-5").score == (8, 5, 7)
    assert keep_score("Hand 1: 3-2-5\nHand 2: 5-3-2").score == (8, 5, 7)


def test_a_hand_is_not_taken_for_a_date_or_a_title():
    assert keep_score("0/0/10\n5-3-2 what a game").score == (5, 3, 12)
    assert keep_score("3-2-5 (phew)\n0/0/10").score == (3, 2, 15)
    assert keep_score("3/2/11", game="3-5-8").hands[0].tricks == (3, 2, 11)
    with pytest.raises(InputError, match="'5:10'"):
        keep_score("5:10", game="7-8")


def test_a_note_that_names_a_player_where_notes_count_gets_a_warning():
    with pytest.warns(UserWarning, match="the note 'Bala full' does not count"):
        keep_score("0 10 0; Bala full", game="532", players=NAMES)


def test_notes_count_wherever_they_stand():
    clean = keep_score(["0 10 0; Bala caught"], game="532", players=NAMES)
    for sheet in ("Asha,Bala,Chitra,Notes\n0,10,0,Bala caught", "Asha Bala Chitra\n0 10 0 (Bala went full caught)"):
        assert keep_score(sheet, game="532") == clean


def test_a_level_hand_among_ups_and_downs():
    assert keep_score("0 0 0\n+1 -1 0").score == (8, 7, 5)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Sunday\n6 3\n2 4 4", "line 2, hand 1: tricks must be 3 numbers"),
        ("Hand 1: 6 3 l\n2 4 4", "hand 1: "),
        ("six three one\n2 4 4", "hand 1: "),
        ("1 6 3 1\n2 4 4", "hand 2: '2 4 4' lacks a number"),
        ("6 3 1 9", "3 numbers"),
        ("0 0 0", "add up to 0"),
        ("+2 -1 0", "ups and downs .* add up to 0, not 1"),
        ("Asha,Bala,Chitra,Ravi\n6,3,1,0", "3 players, but the sheet's columns are"),
        ("Hand,Asha,Bala,Chitra\n1,6,,4", "Bala's tricks must be a whole number"),
        ("Asha,6,2\nBala,3,4\nChitra,1,4", "hand 1: "),
        ("0 10 0; Player B cuaght", "only 'NAME caught'"),
        ("0 10 0\nPlayer B caught", "hand 2: "),
        ("Dealer,Asha,Bala,Chitra\nAsha,6,3,1\nAsha,2,4,4", "it is Bala's turn to deal"),
        ("Asha|Bala|Chitra\n6 (+3)|3 (+1)|1 (-4)", r"Asha is marked \(\+3\).*who dealt first"),
        ("nonsense", "not one hand's tricks"),
        ("6 " * 501, "the limit is 1,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_what_could_be_a_hand_is_never_passed_over(sheet, message):
    with pytest.raises(InputError, match=message):
        keep_score(sheet, game=Rules("532"))


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("6 3 1\n2 4 4\nTotal 8 7 6", "line 3: the totals are written as 8, 7, 6, but the hands give 8, 7, 5"),
        ("6 3 1\ntea break\n2 4 4", "line 2: 'tea break' has no tricks"),
        ("Hand 2: 6 3 1\nHand 1: 2 4 4", "line 2: hand 1 follows hand 2"),
        ("6 3 1 and then 5 3 2\n2 4 4", "line 1: the note 'and then 5 3 2' does not count"),
        ("532 night\n6 3 1\n2 4 4", "says 532, but this is read as 3-2-5"),
    ],
)
def test_a_doubt_gets_a_warning(sheet, warning):
    with pytest.warns(UserWarning, match=warning):
        assert keep_score(sheet) == keep_score(HANDS)
