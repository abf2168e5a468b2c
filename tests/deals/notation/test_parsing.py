import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import teendo
from known import DEAL, rows
from teendo import Deal, Hand, InputError, Pile, Rules, parse_cards, parse_deal, parse_trump

HANDS = DEAL.split()
BY_CARD = [" ".join(hand) for hand in parse_deal(DEAL).hands]
WITH_SAND = "KQ.Q9.T7.JT97 AT87.A.AQ.KQ8 J.KJ87.KJ98.A 9.T.."
SPELLINGS = rows("spellings")

# What the message for each refused row must hold.
NAMED = {
    "Q♠ and both seats that hold it": ["Q♠", "seat 0", "seat 2"],
    "A♥ twice in one hand": ["A♥", "twice", "seat 0"],
    "the hand sizes, and that 9♣ is missing": ["9, 10 and 10", "9♣ is missing"],
    "that 5♣ is not in this game's pack": ["5♣ is not in the 3-2-5 pack"],
    "that 7♣ is not in this pack, but is in 532's": ["7♣ is not in the 3-2-5 pack", "532"],
    "that three hands are needed": ["three hands"],
    "the x, and that every card must be named": ["'x'", "every card must be named"],
    "the hand with three suits": ["Q9.AKT.AKT9", "3 suits"],
    "what a deal looks like": [DEAL],
    "the valid trumps": ["'dog'", "S, H, D or C"],
    "the valid games, or the nearest": ["3-2-5", "9-5-2"],
    "the valid seats": ["0, 1 or 2"],
    "that seat 0 is to play and seat 1 holds A♠": ["seat 0 is to play", "seat 1 holds A♠"],
    "the revoke: trick, seat, and the legal cards J♥ 9♥": ["trick 1", "seat 1", "J♥ 9♥"],
    "that A♥ was already played": ["A♥ was already played"],
    "that 5♣ is not in the 3-2-5 pack, and how to name another game": ["5♣ is not in the 3-2-5 pack", "--game"],
}


def by_suit(template, between):
    holdings = [[" ".join(ranks) or "-" for ranks in hand.split(".")] for hand in HANDS]
    return between.join(template.format(*hand) for hand in holdings)


@pytest.mark.parametrize("row", [row for row in SPELLINGS if "same_as" in row])
def test_reference_spellings(row):
    assert str(parse_deal(row["deal"])) == row["same_as"]["deal"]
    assert parse_trump(row["trump"]) == row["same_as"]["trump"]


@pytest.mark.parametrize("row", [row for row in SPELLINGS if "refused" in row], ids=lambda row: row["refused"])
def test_reference_refusals(row):
    with pytest.raises(InputError) as refusal:
        teendo.Position.start(**{key: value for key, value in row.items() if key != "refused"})
    assert [part for part in NAMED[row["refused"]] if part not in str(refusal.value)] == []


@pytest.mark.parametrize(
    "name", ["cards", "discards", "guaranteed", "selfish", "seven-eight", "sevens-high", "sixteen"]
)
def test_every_reference_deal_reads_and_reads_back(name):
    for row in rows(name):
        deal = parse_deal(row["deal"], row["game"])
        assert deal.game == row["game"]
        assert parse_deal(str(deal), deal.game) == deal
        assert parse_deal(row["deal"].lower(), row["game"]) == deal  # The general reader agrees with the quick one.


@pytest.mark.parametrize(
    "text",
    [
        f"“{DEAL}”",
        f"'{DEAL}'",
        f"# Sunday's game\n\n{DEAL}\n",
        f"N:{DEAL}",
        f"{DEAL} ...",
        "\t".join(HANDS),
        "\r".join(HANDS),
        "|".join(["", *HANDS, ""]),
        "".join(chr(ord(letter) + 0xFEE0) if letter != " " else "\u3000" for letter in DEAL),
        DEAL.replace("9", "९"),
        "\n".join(hand.replace(".", ". ") for hand in HANDS),
        "\n".join(hand.replace(".", " . ") for hand in HANDS),
        f"{HANDS[0]} / {BY_CARD[1]} / {HANDS[2]}",
        ", ".join(BY_CARD),
        "\t".join(BY_CARD),
        " ".join(hand.replace(" ", "") for hand in BY_CARD),
        " ".join(hand.replace(" ", ",") for hand in BY_CARD),
        "\n".join(hand.replace(" ", "; ") + "." for hand in BY_CARD),
        " / ".join(hand.replace(" ", "\n", 2) for hand in BY_CARD),
        " / ".join(hand.replace(" ", "-") for hand in BY_CARD),
        str([hand.split() for hand in BY_CARD]),
        by_suit("♠{} ♥{} ♦{} ♣{}", "\n"),
        by_suit("{}♠ {}♥ {}♦ {}♣", " / "),
        by_suit("♠ {}\n♥ {}\n♦ {}\n♣ {}", "\n\n"),
        by_suit("♠ {} | ♥ {} | ♦ {} | ♣ {}", "\n"),
        by_suit("S: {} H: {} D: {} C: {}", "\n"),
        by_suit("Spades: {}\nHearts: {}\nDiamonds: {}\nClubs: {}", "\n\n"),
        by_suit("hukum {}, paan {}, eent {}, chidi {}", "\n"),
        "SQ9HAKTDTCAKT9 SAKJ87HJ9DCQJ8 STHQ87DAKQJ98C",
    ],
)
def test_other_spellings_of_the_same_deal(text):
    assert str(parse_deal(text)) == DEAL


@pytest.mark.parametrize("hands", [HANDS, BY_CARD, by_suit("\nS: {}\nH: {}\nD: {}\nC: {}", "#").split("#")])
@pytest.mark.parametrize(
    ("template", "players"),
    [
        ("Asha: {}\nBala Devi: {}\nचित्रा: {}", ("Asha", "Bala Devi", "चित्रा")),
        ("Asha: {} Bala: {} Chitra: {}", ("Asha", "Bala", "Chitra")),
        ("Asha (caller): {} / JD: {} / Dr. Rao (dealer): {}", ("Asha", "JD", "Dr. Rao")),
        ("Player 1: {}, Player 2: {}, Player 3: {}", ("Player 1", "Player 2", "Player 3")),
        ("Seat 0: {}\nSeat 1: {}\nSeat 2: {}", ()),
    ],
)
def test_labels_name_the_players(template, players, hands):
    deal = parse_deal(template.format(*hands))
    assert (deal, deal.players) == (parse_deal(DEAL), players)


@pytest.mark.parametrize("template", ["A: {}\nB: {}\nC: {}", "A:\n{}\nB:\n{}\nC:\n{}"])
@pytest.mark.parametrize("hands", [HANDS, BY_CARD])
def test_a_player_may_be_called_c(template, hands):
    assert parse_deal(template.format(*hands)).players == ("A", "B", "C")


@pytest.mark.parametrize("game", teendo.GAMES)
def test_the_cards_tell_the_game(game):
    deal = parse_deal(str(teendo.random_deal(game, seed=1)))
    assert deal.game == {"9-5-2": "3-5-8", "polish-3-5-8": "3-5-8"}.get(game, game)


def test_kitty_piles_and_endings():
    assert parse_deal(WITH_SAND).kitty == Hand("9S TH")
    assert parse_deal(WITH_SAND.replace(" 9.T..", " Sand: 9.T..")) == parse_deal(WITH_SAND)
    assert parse_deal("7S 8D / AC AS", "7-8").hands == (Hand("7S 8D"), Hand("AC AS"))
    assert parse_deal("K♠ (9♦) / AC AS").piles == ((Pile("KS", "9D"),), ())
    assert parse_deal("… … …").tricks == parse_deal("- / - / -").tricks == 0
    assert parse_deal(DEAL, sevens_high=True).rules == Rules(sevens_high=True)
    assert parse_deal(parse_deal(DEAL), "3-5-8").game == "3-5-8"


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        ("AS KS QS", None, "one hand"),
        ("AS, KS, QS", None, "one hand"),
        ("7S 8D / AC AS", None, "--game 7-8"),
        (f"{DEAL}\n{DEAL}", None, "this has 6"),
        (DEAL.replace("AKT9", "AKTZ"), None, "'Z' in 'Q9.AKT.T.AKTZ'"),
        (DEAL.replace("Q9", "Q1"), None, "'1' in"),
        (DEAL.replace("Q9", "QQ9"), None, "Q♠ is twice"),
        (DEAL + ".", None, "5 suits"),
        (DEAL + " please", None, "'please'"),
        ("QS 9 AH / AS KS JS / 8S 7S TS", None, "'9' has a rank with no suit"),
        ("SQ S9 8 / SA SK SJ / HA HK HQ", None, "'8' has a rank with no suit"),
        ("QS H / AS / KS", None, "hearts but no rank"),
        ("QS / AS / king of swords", None, "'swords'"),
        ("AS / KS / QS / JS 8S", None, "--game 532"),
        ("AS / KS / 2S", None, "2♠ is not in the 3-2-5 pack"),
        (WITH_SAND, "3-2-5", "three hands"),
        (WITH_SAND.replace("9.T..", "9..."), None, "sand in 532 has 2 cards, not 1, and 10♥ is missing"),
        (WITH_SAND.replace("9.T..", "K.T.."), None, "K♠ is in both seat 0's hand and the sand"),
        ("AKQJT98765432.AKQJ.. .T98765432.AKQJT987. ..65432.AKQJT9876543", None, "at most 16"),
        ("KS(9D / AC AS", None, "KS(9D)"),
        ("KS(9D 8D) / AC AS AH", None, "KS(9D)"),
        ("KS(KS) / AC AS", None, "K♠ is twice"),
        ("KS(9D) / AC AS / AH KH", "3-2-5", "no piles"),
        ("Dealer: AS\nCaller: KS\nSecond: QS", None, "'Dealer' is out of place"),
        ("Seat 1: AS\nSeat 0: KS\nSeat 2: QS", None, "'Seat 0' is out of place"),
        ("A" * 10_001, None, "limit is 10,000"),
        (None, None, "must be text"),
        (DEAL.encode(), None, "must be text"),
        (DEAL, [], "unknown game"),
        (DEAL, "", "unknown game"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_slip_is_named_and_never_repaired(text, game, cause):
    with pytest.raises(InputError) as refusal:
        parse_deal(text, game)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "cards",
    [
        "AH 10H 7S",
        "ah,th,7s",
        "HA H10 S7",
        "AH HT 7S",
        "A♥10❤️7♠",
        "A of hearts, ten of Hearts and the 7 of spades.",
        "paan ka ikka, पान का दहला, hukum ki satti",
        "🂱🂺🂧",
        "AH TH / 7S",
        "ace of hearts, 10h, 7♠",
        ["A♥", teendo.Card("TH"), "s7"],
    ],
)
def test_cards_keep_their_order(cards):
    assert parse_cards(cards) == ("AH", "TH", "7S")


def test_cards_may_be_dotted_repeated_or_none():
    assert parse_cards("9A..K.") == ("9S", "AS", "KD")
    assert parse_cards("AH AH") == ("AH", "AH")
    assert parse_cards("") == parse_cards(" \n") == parse_cards([]) == ()


@pytest.mark.parametrize("cards", [None, 7, b"AH", [7], "A", "AH 9", "1H", "11H", "AX", "AH(9H)", iter(str, None)])
def test_bad_cards(cards):
    with pytest.raises(InputError):
        parse_cards(cards)


@pytest.mark.parametrize(("text", "trump"), [("nt", "NT"), ("No-Trumps", "NT"), (" ♣ clubs ", "C"), ("चिड़ी", "C")])
def test_trumps(text, trump):
    assert parse_trump(text) == trump


@pytest.mark.parametrize("text", ["", "sp", "horse", "SH", "S H", "N", None, 0])
def test_a_trump_is_never_guessed(text):
    with pytest.raises(InputError, match="unknown trump"):
        parse_trump(text)


@given(st.text("AKQT1097xSHDC♠ .,/:()-\n") | st.text())
def test_any_text_gives_a_deal_or_an_input_error(text):
    try:
        deal = parse_deal(text)
    except InputError:
        return
    assert parse_deal(str(deal), deal.game) == deal


@given(st.sampled_from(teendo.GAMES), st.integers(0, 10**6))
def test_a_deal_survives_text_repr_and_pickle(game, seed):
    deal = teendo.random_deal(game, seed)
    assert parse_deal(str(deal), game) == eval(repr(deal)) == pickle.loads(pickle.dumps(deal)) == deal


@pytest.mark.parametrize(
    "arguments",
    [
        ("3-2-5", (Hand(),) * 3),
        (Rules(), [Hand()] * 3),
        (Rules(), (Hand(),) * 2),
        (Rules(), (Hand("AS"),) * 3),
        (Rules(), (Hand("AS"), Hand("KS"), Hand())),
        (Rules(), (Hand("AS"), Hand("KS"), Hand("2S"))),
        (Rules(), (Hand(),) * 3, Hand("AS")),
        (Rules("7-8"), (Hand(), Hand("AS KS")), Hand(), ((("QS", "JS"),), ())),
    ],
)
def test_no_impossible_deal_can_be_made(arguments):
    with pytest.raises(InputError):
        Deal(*arguments)
