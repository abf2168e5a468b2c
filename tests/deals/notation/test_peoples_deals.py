"""Deals as they arrive from chats, notes, spreadsheets, bridge programs and card apps."""

import io
import json

import pytest

import teendo
from known import DEAL
from teendo import InputError, Position, parse_cards, parse_deal

CLEAN = parse_deal(DEAL)
NAMES = ("Asha", "Bala", "Chitra")
DOTTED = DEAL.split()
LISTS = [list(hand) for hand in CLEAN.hands]
HOLDINGS = [[ranks or "-" for ranks in hand.split(".")] for hand in DOTTED]
STYLES = {
    "dotted": DOTTED,
    "cards": [" ".join(hand) for hand in LISTS],
    "small": [" ".join(hand).lower() for hand in LISTS],
    "symbols": ["♠ {} ♥ {} ♦ {} ♣ {}".format(*hand) for hand in HOLDINGS],
    "spaces": [" ".join(hand) for hand in HOLDINGS],
    "zero for ten": [" ".join(hand).replace("T", "0") for hand in LISTS],
}
WITH_SAND = "KQ.Q9.T7.JT97 AT87.A.AQ.KQ8 J.KJ87.KJ98.A 9.T.."


def lines(template, hands):
    return "\n".join(
        template.format(name=name, hand=hand, n=n) for n, (name, hand) in enumerate(zip(NAMES, hands, strict=True), 1)
    )


@pytest.mark.parametrize("hands", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize(
    "template",
    [
        "[25/12/26, 9:40 PM] {name}: {hand}",
        "\u200e[25/12/26, 9:4{n}:07\u202fPM] ~ {name}: {hand} <This message was edited>",
        "25/12/2026, 21:40 - {name}: {hand}",
        "12/25/26, 9:40 p.m. - {name}: {hand}\n12/25/26, 9:41 p.m. - Ravi: well played!",
        "[9:40 pm, 25/12/2026] Ravi: {name}: {hand}",
        "[25.12.26, 21.40.10] Ravi: {name} - {hand}",
        "[21:40] <{name}> {hand}",
        "{name}, [25.12.2026 21:40]\n{hand}\n",
        "{name} — Today at 9:40 PM\n{hand}",
        "{name} (9:40 PM): {hand}",
        "*{name}:* {hand}",
        "**{name}**: `{hand}`",
        "_{name}_ - *{hand}*",
        "*{n}. {name}: {hand}*",
        "• {name}: {hand}",
        "- {name}: {hand}",
        "* **{name}:** {hand}",
        "> {name}: {hand}",
        "> > - {name}: {hand}",
        "\x1b[1m{name}:\x1b[0m {hand}",
        "👉 {name}: {hand}",
        "{n}. {name}: {hand}",
        "{n}){name}: {hand}",
        "({n}) {name}: {hand}",
        "#{n} {name}: {hand}",
        "{n}\ufe0f\u20e3 {name}: {hand}",
        "{name} - {hand}",
        "{name} – {hand}",
        "{name} = {hand}",
        "{name} -> {hand}",
        "{name}\t{hand}",
        "{name} {hand}",
        "{name} has {hand}",
        "{name}'s hand: {hand}",
        "| {name} | {hand} |",
        "{name}\n{hand}",
        "*{name}*\n{hand}\n",
        "{name}:\n{hand}\n-----",
    ],
)
@pytest.mark.parametrize("title", ["", "Sunday night game, 25/12/2026\n=====\n"], ids=["plain", "titled"])
def test_marks_around_named_hands_change_nothing(title, template, hands):
    deal = parse_deal(title + lines(template, hands))
    assert (deal, deal.players) == (CLEAN, NAMES)


@pytest.mark.parametrize("hands", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize(
    ("template", "players"),
    [
        ("{} / {} / {}", ()),
        ("Teen Do Paanch at Asha's\nHand 3\n\n{}\n{}\n{}\n\nWhat went wrong?", ()),
        ("Sunday night game\n{}\n{}\n{}", ()),
        ("Place: Pune\n- {}\n- {}\n- {}", ()),
        ("1. {}\n2. {}\n3. {}", ()),
        ("```\n{}\n{}\n{}\n```", ()),
        ("[25/12/26, 9:40 PM] Asha: {} / {} / {}\n[25/12/26, 9:41 PM] Bala: <Media omitted>", ()),
        ("[25/12/26, 9:40 PM] Asha: {}\n[25/12/26, 9:40 PM] Asha: {}\n[25/12/26, 9:41 PM] Asha: {}", ()),
        ("North: {}\nEast: -\nSouth: {}\nWest: {}", ("North", "South", "West")),
        ("Asha - {} / Bala - {} / Chitra - {}", NAMES),
        ("Asha - {}, Bala - {}, Chitra - {}", NAMES),
        ("1. Asha: {} 2. Bala: {} 3. Chitra: {}", NAMES),
        ("• Asha: {} • Bala: {} • Chitra: {}", NAMES),
        ("Asha, Bala, Chitra\n{}\n{}\n{}", NAMES),
        ("Asha\tBala\tChitra\n{}\t{}\t{}", NAMES),
        ("| Asha | Bala | Chitra |\n|---|---|---|\n| {} | {} | {} |", NAMES),
        ("[9:40] Raja: {}\n[9:41] Rani: {}\n[9:42] Jack: {}", ("Raja", "Rani", "Jack")),
        ("Raja - {}\nBala Devi - {}\nRani - {}", ("Raja", "Bala Devi", "Rani")),
        ("Jack\n{}\nआशा\n{}\nPlayer 3\n{}", ("Jack", "आशा", "Player 3")),
    ],
)
def test_other_layouts(template, players, hands):
    deal = parse_deal(template.format(*hands))
    assert (deal, deal.players) == (CLEAN, players)


@pytest.mark.parametrize(
    "text",
    [
        "Q9 AK10 10 AK109 AKJ87 J9 - QJ8 10 Q87 AKQJ98 -",
        "Q9,AKT,T,AKT9 / AKJ87,J9,,QJ8 / T,Q87,AKQJ98,",
        "Q9/AKT/T/AKT9\nAKJ87/J9//QJ8\nT/Q87/AKQJ98/-",
        "Q9.AK0.0.AK09 AKJ87.J9..QJ8 0.Q87.AKQJ98.",
        "Asha {} Bala {} Chitra {}".format(*DOTTED),
        "आज का खेल\nआशा - {}\nबाला - {}\nचित्रा - {}".format(*DOTTED),
        "Asha—{}\nBala—{}\nChitra—{}".format(*DOTTED),
        "A - {}\nB - {}\nC - {}".format(*DOTTED),
        "Player\t♠\t♥\t♦\t♣\n" + lines("{name}\t{hand}", ["\t".join(hand) for hand in HOLDINGS]),
        *(f"{side}:{' '.join([*DOTTED[:seat], '-', *DOTTED[seat:]])}" for seat, side in enumerate("NESW")),
        "Asha,Bala,Chitra\n" + "\n".join(map(",".join, zip(*LISTS, strict=True))),
        "Asha Bala Chitra\n" + "\n".join(map(" ".join, zip(*LISTS, strict=True))),
        "\tAsha\tBala\tChitra\n" + "\n".join(map("\t".join, zip("♠♥♦♣", *HOLDINGS, strict=True))),
        "\n".join(" ".join(f"{suit}{hand[row]}" for hand in HOLDINGS) for row, suit in enumerate("♠♥♦♣")),
        "\n".join("\t".join(f"{suit}: {hand[row]}" for hand in HOLDINGS) for row, suit in enumerate("SHDC")),
    ],
)
def test_more_forms_of_the_same_deal(text):
    assert parse_deal(text) == CLEAN


def test_a_dash_or_a_number_that_starts_a_hand_is_no_bullet():
    assert str(parse_deal("- AK Q 9\n9 - AK Q\nA Q 9 A")) == ".AK.Q.9 9..AK.Q A.Q.9.A"
    assert str(parse_deal("9. A. Q. 9\n10. K. A. Q\nA. Q. 9. A")) == "9.A.Q.9 T.K.A.Q A.Q.9.A"


@pytest.mark.parametrize("template", ["{name}\t{hand}", "• {name} - {hand}", "{name}\n• {hand}"])
def test_hands_of_voids_and_digits_are_not_taken_for_prose(template):
    text = lines(template, ["- - - AKQJ", "9 8 8 9", "- KJ 9 8"])
    assert str(parse_deal(f"Sunday\n{text}")) == "...AKQJ 9.8.8.9 .KJ.9.8"


def test_small_letters_that_are_also_words_are_cards_beside_a_symbol():
    assert str(parse_deal("♠ - ♥ - ♦ t ♣ a\nAS KS\nAH KH")) == "..T.A AK... .AK.."


def test_a_suit_may_read_like_a_games_name():
    deal = parse_deal("Asha\tA K Q JT9\nBala\t9 - 532 87\nChitra\tK A A AKQ", "358")
    assert str(deal.hands[1]) == "9..532.87"


def test_a_kitty_stays_beside_hands_that_are_played_out():
    assert str(parse_deal("- / - / - / AH 8H", "532").kitty) == ".A8.."


def test_rows_of_one_suit_are_hands_side_by_side():
    columns = "A.9.9. K.K.A. Q.A.K."
    assert str(parse_deal("♠ A  ♠ K  ♠ Q\n♥ 9  ♥ K  ♥ A\n♦ 9  ♦ A  ♦ K")) == columns
    assert str(parse_deal("Asha;Bala;Chitra\nAS;KS;QS\n9H;KH;AH\n9D;AD;KD")) == columns
    assert str(parse_deal("♠A ♠K ♠Q\n♥9 ♥K ♥A\n♦9 ♦A ♦K")) == "AKQ... .AK9.. ..AK9."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("♠ K D 9 / ♥ A D 10 / ♣ A D 8", "the 'D' could be diamonds or a rank"),
        ("K D 9 ♠ / A D 10 ♥ / A D 8 ♣", "the 'D'"),
        ("spades KD9 / hearts AD10 / clubs AD8", "the 'D'"),
        ("♠ A H 9 / ♥ A K 10 / ♣ A K 8", "the 'H'"),
        ("♠ K B 9 / ♥ A K 10 / ♣ A K 8", "as in English"),
        ("♠ A ♠ K ♠ Q\n♥ 9 ♥ K ♥ A\n♦ 9 ♦ A ♦ K", "a row here, or a column"),
        ("Asha Bala Chitra\nAS KS QS\n9H KH AH\n9D AD KD", "a row here, or a column"),
        ("♠ A K  ♠ Q  ♠ J\n♥ 9 8  ♥ K", "a cell for every hand"),
        ("A K Q J / AH KD QC JS / 9S 9H 9D 9C", "rank with no suit"),
        (f"{DEAL}\ntrump - clubs", "'trump - clubs' is no part of a deal"),
        (f"Bala leads\n{DEAL}", "'Bala leads' is no part of a deal"),
        (f"Sunday, sevens high\n{DEAL}", "no part of a deal"),
        (WITH_SAND.replace(" 9.T..", "\n9Z 1Z"), "9Z"),
        ("Asha: AS\nBala: ???\nChitra: KS", "every card must be named"),
        ("2. AS\n1. KS\n3. QS", "numbered out of order"),
        ("Asha: AS\nBala: KS\nChitra: AS", "A♠ is in both Asha's hand and Chitra's hand"),
        ('[Deal "N:AS - KS QS"]\n\n[Deal "N:AS - KS QS"]', "has 2 deals"),
        ('[Event "Sunday"]\n[Board "1"]', "no Deal tag"),
        ('{"Asha": ["AS"], "Asha": ["KS"], "Bala": ["QS"]}', "two keys are named 'Asha'"),
        (["AS", "KS", "QS"], "one hand"),
        ([[{"suit": 0, "rank": 14}]] * 3, "suit must be"),
        ([[{"suit": "S", "rank": 0}]] * 3, "rank must be"),
        ([[7], [8], [9]], "cards must be text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        parse_deal(text)
    assert cause in str(refusal.value)


def test_a_title_that_names_another_game_gets_a_warning():
    with pytest.warns(UserWarning, match="says 9-5-2, but this is read as 3-2-5"):
        parse_deal(f"9-5-2 on Sunday\n{teendo.random_deal('3-2-5', 1)}")


@pytest.mark.parametrize("game", ["9-5-2", "polish-3-5-8"])
@pytest.mark.parametrize("title", ["{}\n", "{}:\n", "{}: ", "Sunday {}: ", "*{}*\n"])
@pytest.mark.parametrize("body", ["{} {} {} {}", "Asha: {}\nBala: {}\nChitra: {}", "{} ? ?", "{}"])
def test_a_title_names_the_game_however_many_cards_are_told(game, title, body):
    assert teendo.tell(title.format(game) + body.format(*str(teendo.random_deal(game, 1)).split())).game == game


@pytest.mark.parametrize("form", ["{}\n9-5-2", "{}\nWe play 9-5-2", "Nine Five Two\n{}"])
def test_a_game_may_be_named_below_the_hands_or_in_words(form):
    deal = teendo.random_deal("9-5-2", 1)
    assert parse_deal(form.format(deal)) == deal


@pytest.mark.parametrize("gap", ["\n", " "])
@pytest.mark.parametrize("suits", ["♠♥", ("Spades", "Hearts"), ("S:", "H:")])
def test_a_holding_with_dashes_is_no_games_name(suits, gap):
    hands = {"Asha": ("9-5-2", "A-K"), "Bala": ("A-K-Q", "7-8"), "Chitra": ("J-8", "5-3-2")}
    text = "\n".join(gap.join([f"{name}:", *map("{} {}".format, suits, own)]) for name, own in hands.items())
    assert parse_deal(text, "3-5-8") == parse_deal("952.AK.. AKQ.87.. J8.532..", "3-5-8")


def test_a_few_cards_leave_the_game_to_a_title_but_not_to_a_number():
    assert teendo.tell("7-8\nAS KS 7S AH 9C").game == "7-8"
    assert teendo.tell("532: AKJ87.J9..QJ8 ? ?").game == "3-2-5"
    with pytest.warns(UserWarning, match="says 3-2-5, but this is read as 3-5-8"):
        teendo.tell("3-2-5 night\nK83.AQ72.KJ94.QT652 ? ?")


@pytest.mark.parametrize(
    "form", ["9-5-2 on Sunday\n{0}\n{0}", "9-5-2\nid,deal\n1,{0}", '[Event "9-5-2"]\n[Deal "N:{0}"]']
)
def test_a_files_title_names_the_game_of_its_deals(form):
    deal = teendo.random_deal("9-5-2", 1)
    lines = teendo.read_questions(io.BytesIO(form.format(deal).encode()))
    assert {parse_deal(line.fields["deal"]) for line in lines} == {deal}


@pytest.mark.parametrize(
    "form", ["{}\nmisère", "{}\nNT", "{}\nmust_give", "{}\ncontract: misere", '[Deal "N:{}"]\ntrump: C']
)
def test_a_contract_or_rule_beside_a_deal_is_not_left_out(form):
    with pytest.raises(InputError, match="is no part of a deal"):
        parse_deal(form.format(teendo.random_deal("3-5-8", 1)))


def test_a_pbn_file():
    text = f"""% PBN 2.1
% EXPORT
[Event "Sunday {{night}}; table \\"2\\""]
{{ Not this one:
[Deal "N:A... K... Q... -"]

}}
[Board "1"] ; the first
[West "Bala"] [North "Chitra"]
[East "Asha"]
[South "?"]
[Deal "E:{DOTTED[0]} - {DOTTED[1]} {DOTTED[2]}"]
[Auction "N"]
1S Pass Pass
"""
    assert (parse_deal(text), parse_deal(text).players) == (CLEAN, NAMES)
    assert parse_deal(f'[Deal "S:{WITH_SAND}"]') == parse_deal(WITH_SAND)


CARD_SHAPES = {
    "text": str,
    "object": lambda card: {"suit": card[1], "rank": card[0]},
    "numbers": lambda card: {"Suit": card.suit.word, "Rank": card.rank},
    "low ace": lambda card: {"s": card.suit.symbol, "r": card.rank % 14 or 1},
    "words": lambda card: {"code": card.replace("T", "0"), "value": card.symbol[:-1], "suit": card.suit.name},
    "pair": lambda card: [card[0], card[1]],
}


@pytest.mark.parametrize("shape", CARD_SHAPES.values(), ids=CARD_SHAPES)
def test_the_shapes_of_json(shape):
    hands = [list(map(shape, hand)) for hand in LISTS]
    by_player = dict(zip(NAMES, hands, strict=True))
    seats = [{"seat": seat, "name": NAMES[seat], "cards": hands[seat]} for seat in (2, 0, 1)]
    for deal, players in [
        (hands, ()),
        ({"hands": hands, "kitty": []}, ()),
        ({str(seat): hands[seat] for seat in (1, 2, 0)}, ()),
        (by_player, NAMES),
        ({"deal": by_player}, NAMES),
        ({"players": seats}, NAMES),
    ]:
        for form in (deal, json.dumps(deal), json.dumps(deal, indent=2)):
            assert (parse_deal(form), parse_deal(form).players) == (CLEAN, players)
    played = parse_cards("AH 9H 7H TH JH 8H AS")
    cards = list(map(shape, played))
    for form in (
        cards,
        [cards[:3], cards[3:6], cards[6:]],
        [{"player": "anyone", "card": card} for card in cards],
        {"Chitra": cards[2:6:3], "Asha": cards[0:6:3], "Bala": [*cards[1:6:3], cards[6]]},
        [cards[0:6:3], [*cards[1:6:3], cards[6]], cards[2:6:3]],
    ):
        assert Position.start(DEAL, "C", played=form).played == played


def test_json_with_a_kitty_suits_or_python_quotes():
    sand = parse_deal(WITH_SAND)
    hands = [list(hand) for hand in sand.hands]
    assert parse_deal({"hands": hands, "sand": list(sand.kitty)}) == sand
    assert parse_deal({"kitty": list(sand.kitty), **dict(zip(NAMES, hands, strict=True))}) == sand
    assert parse_deal([dict(zip("SHDC", hand, strict=True)) for hand in HOLDINGS]) == CLEAN
    assert (
        parse_deal(str({name: list(map(str, hand)) for name, hand in zip(NAMES, LISTS, strict=True)})).players == NAMES
    )


def test_cards_by_player_must_be_in_turn():
    with pytest.raises(InputError, match="seat 1 is to play, but seat 2 holds 7♥"):
        Position.start(DEAL, "C", played={"Asha": ["AH"], "Chitra": ["7H"]})
    with pytest.raises(InputError, match="A♥ 9♥ are not one player's"):
        Position.start(DEAL, "C", played={"Asha": ["AH", "9H"]})


def test_a_list_of_cards_may_be_numbered_or_have_spaces_for_dots():
    assert parse_cards("1. *AH* 9H 7H\n2. 0H") == ("AH", "9H", "7H", "TH")
    assert parse_cards("AK 7 - 9") == ("AS", "KS", "7H", "9C")
    with pytest.raises(InputError, match="no suit"):
        parse_cards("A K Q 10")


def test_named_hands_go_to_their_players():
    shuffled = "Bala: {1}\nChitra Rao: {2}\nASHA: {0}".format(*DOTTED)
    assert teendo.parse_record(f"players: {', '.join(NAMES)}").with_deal(shuffled).deal == CLEAN
    assert teendo.review(shuffled, "C", played="AH", players=NAMES, cards_only=True).position.deal == CLEAN
    assert teendo.to_svg(shuffled, players=NAMES) == teendo.to_svg(DEAL, players=NAMES)
    with pytest.raises(InputError, match="'Bala' is none of them"):
        teendo.to_svg(shuffled, players=["Asha", "Meera", "Chitra"])
    with pytest.raises(InputError, match="the table was solved with Bala, Chitra Rao, ASHA in that order"):
        teendo.to_svg(teendo.trump_table(shuffled), players=NAMES)


@pytest.mark.parametrize(
    "text", ["Bala: {}\nAsha: {}\n{}", "[9:40 PM] Bala: {}\nAsha: {}\nChitra: {}", "{} / Asha: {} / {}"]
)
def test_a_name_on_only_some_hands_still_keeps_them_from_the_wrong_player(text):
    with pytest.raises(InputError, match="name every hand, or none"):
        teendo.to_svg(text.format(*DOTTED), players=NAMES)
    assert teendo.to_svg("Asha: {}\nBala: {}\n{}".format(*DOTTED), players=NAMES) == teendo.to_svg(DEAL, players=NAMES)


@pytest.mark.parametrize(("kitty", "clean"), [("7s ad", "7..A."), ("ad 7s", "7..A."), ("7d, ac", "..7.A")])
def test_small_letters_after_a_label_are_cards_even_if_they_spell_words(kitty, clean):
    assert parse_deal(f"ks qh\nas qs\nah kh\nkitty: {kitty}", "532") == parse_deal(f"K.Q.. AQ... .AK.. {clean}", "532")


def test_a_refusal_names_the_players():
    with pytest.raises(InputError, match="Asha is to play, but Bala holds A♠"):
        Position.start(lines("{name}: {hand}", DOTTED), "C", played="AS")
