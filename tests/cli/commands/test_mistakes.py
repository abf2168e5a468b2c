"""teendo review's mistakes and reasons, as text and as JSON."""

import teendo
from command_line import json_lines, run

KING = "K7.AKT8.AT8.8 98.QJ9.J9.QT9 AQJT.7.KQ.AKJ"
DUCKED = ("AQJ.AKQ.8.KT9 KT97.97.AQT.J 8.JT8.KJ9.AQ8", "-t", "H", "--played", "AS TS 8S JS 9S")


def said(*arguments):
    return " ".join(run("review", *arguments, input="").stdout.split())


def answer(*arguments):
    return json_lines(run("review", *arguments, "--json", input=""))[-1]


def test_the_duck_is_the_mistake_and_the_call_is_not_blamed():
    text = said(*DUCKED)
    assert "Trick 2: Second's 9♠ lost 0." in text
    assert "The call is not judged" in text
    assert "Caller's trump" not in text
    assert "Caller's J♠" not in text
    assert {mistake["seat"] for mistake in answer(*DUCKED, "--seat", 1)["mistakes"]} == {1}
    assert answer(*DUCKED, "--exact-only")["mistakes"] is None


def test_a_card_that_lost_a_sure_trick_shows_its_punishment():
    arguments = KING, "-t", "H", "--played", "KS 8S AS"
    found = answer(*arguments)
    (mistake,) = found["mistakes"]
    assert (mistake["action"], mistake["cost"], mistake["punished_by"][:2]) == ("KS", 1, ["8S", "AS"])
    assert found["cards"][0]["punished_by"] == mistake["punished_by"]
    assert "It is punished by: Second 8♠, Dealer A♠; then Dealer" in said(*arguments)


def test_a_half_remembered_hand():
    arguments = "K7.AKT8.AT8.8", "--seat", 0, "-t", "H", "--played", "KS xS AS"
    found = answer(*arguments)
    (mistake,) = found["mistakes"]
    assert [mistake[key] for key in ("action", "seat", "trick", "cost")] == ["KS", 0, 1, None]
    assert (found["deal"], found["played"]) == ("K7.AKT8.AT8.8 ? ?", ["KS", "xS", "AS"])
    assert mistake["why"].startswith("A♠ is still out")
    assert mistake["why"] in said(*arguments)
    assert "need every card" in run("review", "K7.AKT8.AT8.8 ? ?", *arguments[3:], "--exact-only").stderr


def test_all_the_cards_and_no_deal_get_a_whole_review():
    end = teendo.review_hand(teendo.play_match("3-2-5", "rules", seed=1, max_hands=1)).position
    found = answer("-t", end.trump, "--played", " ".join(end.played), "--exact-only")
    assert (found["deal"], len(found["cards"])) == (str(end.deal), 30)


def test_a_match_ends_with_each_players_habits(tmp_path):
    file = tmp_path / "match.txt"
    teendo.write_record(teendo.play_match(seed=1, players=["[red]A", "B", "C"], max_hands=2), file)
    first, last = json_lines(run("review", file, "--all", "--seat", 0, "--json"))
    assert "habits" not in first
    for hand, own in zip((first, last), last["habits"], strict=True):
        assert (own["player"], own["mistakes"]) == (hand["players"][0], len(hand["mistakes"]))
        assert abs(own["lost_a_hand"] - sum(mistake["loss"] for mistake in hand["mistakes"])) < 0.01
    assert "[red]A" in said(file, "--all").split("Costliest habit")[1]


def test_a_record_with_a_half_remembered_hand_after_a_whole_one(tmp_path):
    file = tmp_path / "match.txt"
    file.write_text(
        f"players: Asha, Bala, Chitra\ndealer: Chitra\ndeal: {KING}\ntrump: H\nplayed: AH 9H 7H\ntricks: 5 3 2\n"
        "deal: K7.AKT8.AT8.8 ? ?\nfirst: KS 7S AH KH 8H\ntrump: S\nplayed: KS xS AS\n"
    )
    whole, half = json_lines(run("review", file, "--all", "--json"))
    assert (len(whole["cards"]), "cards" in half) == (3, False)
    assert (half["hand"], half["deal"], half["played"]) == (2, "K7.AKT8.AT8.8 ? ?", ["KS", "xS", "AS"])
    assert {mistake["action"] for mistake in half["mistakes"]} == {"trump S", "KS"}
    assert {own["player"]: own["hands"] for own in half["habits"]} == {"Asha": 1, "Bala": 2, "Chitra": 1}
    assert "hand 2, from memory. Trump: ♠ spades Bala's mistakes" in said(file)
    assert "hand 7 has no cards" in run("review", file, "--hand", 7).stderr
