from xml.etree import ElementTree

import pytest

import teendo
from command_line import run
from known import DEAL

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


@pytest.mark.parametrize("game", teendo.GAMES)
def test_every_card_is_drawn_once_in_its_own_place_inside_the_picture(game):
    deal = teendo.random_deal(game, 4)
    root = ElementTree.fromstring(deal._repr_svg_())
    boxes = [(card.find(f"{SVG}title").text, card.find(f"{SVG}rect")) for card in root.iter(f"{SVG}g")]
    assert sorted(name for name, _ in boxes) == sorted(card.symbol for card in deal.rules.pack)
    assert len({(box.get("x"), box.get("y")) for _, box in boxes}) == len(boxes)
    for _, box in boxes:
        assert 0 < float(box.get("x")) < float(root.get("width")) - float(box.get("width"))
        assert 0 < float(box.get("y")) < float(root.get("height")) - float(box.get("height"))


def test_a_trump_table_shows_its_tricks_against_the_quotas():
    words = texts(teendo.trump_table(DEAL)._repr_svg_())
    clubs = words.index("clubs")
    assert words[clubs + 1 : clubs + 4] == ["5 (=)", "3 (=)", "0 (-2)"]
    assert "Call clubs." in words[:2]


def test_a_table_names_its_discards():
    table = teendo.trump_table(teendo.random_deal("532", 2))
    assert f"discard {' '.join(card.symbol for card in table['H'].discard)}" in texts(teendo.to_svg(table))


def test_an_ending_has_no_quotas():
    words = " ".join(texts(teendo.to_svg(teendo.trump_table("KS QH / AS QS / AH KH"))))
    assert "needs" not in words
    assert "(" not in words


def test_names_are_only_text():
    picture = teendo.to_svg(DEAL, players=["<script>x</script>", "A & B", "आशा"])
    assert picture.isascii()
    assert {"<script>x</script> · needs 5 · names trump", "A & B · needs 3", "आशा · needs 2"} <= set(texts(picture))


def test_a_label_with_control_codes_still_gives_well_formed_xml():
    deal = teendo.parse_deal(DEAL)
    labelled = teendo.Deal(deal.rules, deal.hands, players=("a\x00b", "c\ud800", "d"))
    assert "a b · needs 5 · names trump" in texts(teendo.to_svg(labelled))


@pytest.mark.parametrize(
    ("subject", "settings", "message"),
    [
        (7, {}, "a deal or a trump table"),
        ("AS", {}, "one hand"),
        (DEAL, {"players": ["Asha"]}, "3 names"),
        (teendo.trump_table(DEAL), {"game": "532"}, "leave out game"),
    ],
)
def test_bad_input_is_refused(subject, settings, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.to_svg(subject, **settings)


def test_the_commands_print_the_same_pictures():
    names = ["Asha", "Bala", "Chitra"]
    table = run("solve", DEAL, "--svg", "--players", ",".join(names)).stdout
    assert table == teendo.to_svg(teendo.trump_table(DEAL), players=names) + "\n"
    deal = run("deal", "--game", "7-8", "--seed", 3, "--svg").stdout
    assert deal == teendo.to_svg(teendo.random_deal("7-8", 3), players=["Caller", "Dealer"]) + "\n"


@pytest.mark.parametrize(
    "arguments", [("solve", DEAL, "--json"), ("solve", DEAL, "--trump", "S"), ("deal", "-n", 2), ("deal", "--json")]
)
def test_flags_that_a_picture_would_ignore_are_refused(arguments):
    result = run(*arguments, "--svg")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--svg draws" in result.stderr
