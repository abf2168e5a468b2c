"""Batch files as spreadsheets, bridge programs, card apps and chats leave them."""

import csv
import io
import json
import threading

import pytest

import teendo
from command_line import json_lines, run

DEAL, OTHER = "K.Q.. AQ... .AK..", "AQ... K.Q.. .AK.."
HANDS, CELLS = DEAL.split(), DEAL.replace(" ", ",")
LISTS = [list(hand) for hand in teendo.parse_deal(DEAL).hands]


def batch(text, *flags):
    return run("batch", "--trump", "C", *flags, input=text)


def read(text):
    result = batch(text)
    assert (result.exit_code, result.stderr) == (0, ""), result.output
    return [(answer.get("id"), answer["deal"]) for answer in json_lines(result)]


@pytest.mark.parametrize(
    "name", ["#1", "# 1", "#1 on Sunday", "// 1", "deal", "Total", '7" table', "x" * 1_000], ids=lambda name: name[:20]
)
def test_any_id_is_answered(name):
    assert read(f"id,deal\n{name},{DEAL}\n2,{OTHER}") == [(name, DEAL), ("2", OTHER)]
    assert read(f"deal,id\n{DEAL},{name}") == read(json.dumps({"id": name, "deal": DEAL})) == [(name, DEAL)]


@pytest.mark.parametrize(
    "text",
    [
        f"Deal #,Deal\n1,{DEAL}",
        f"Deal No.;Deal\n1;{DEAL}\nTotal;1",
        f"#,Hands\n1,{DEAL}",
        f"Game #,Cards\n1,{DEAL}",
        f'id,deal\n"1,{DEAL}',
        f"Deal,Hands\n1,{DEAL}",
        f"Board,Seat 1,Seat 2,Seat 3\n1,{CELLS}",
        f"Deal,Player 1,Player 2,Player 3\n1,{CELLS}",
        f"id,Hand 3,Hand 1,Hand 2\n1,{HANDS[2]},{HANDS[0]},{HANDS[1]}",
        f"id,Caller,Second,Dealer\n1,{CELLS}",
        f"Our deals\nid,Asha,Bala,Chitra\n1,{CELLS}",
        f"sep=;\nid;deal\n1;{DEAL}",
        f"| **id** | deal |\n|---|---|\n| 1 | {DEAL} |",
        f'id,deal\n1,"Asha: {HANDS[0]}\nBala: {HANDS[1]}\nChitra: {HANDS[2]}"',
        "id,deal\n1,K Q - - / AQ - - - / - AK - -",
        f'% PBN 2.1\n[Event "x"]\n[Board "1"]\n[Deal "W:- {DEAL}"]\n',
        json.dumps({"id": "1", "hands": LISTS}),
        json.dumps({"id": "1", "deal": dict(zip("XYZ", LISTS, strict=True))}),
        json.dumps({"Asha": LISTS[0], "Bala": LISTS[1], "Chitra": LISTS[2], "id": "1"}),
        json.dumps(
            {"id": "1", "players": [{"name": name, "hand": hand} for name, hand in zip("XYZ", LISTS, strict=True)]}
        ),
    ],
)
def test_ordinary_files(text):
    assert read(text) == [("1", DEAL)]


def test_a_cell_that_says_deal_is_no_header_but_a_second_header_is():
    answers = json_lines(batch(f"id,deal\ndeal,oops\n2,{DEAL}\ndeal,trump,id\n{OTHER},S,3"))
    assert [(answer["id"], answer.get("deal")) for answer in answers] == [("deal", None), ("2", DEAL), ("3", OTHER)]


def test_a_stray_quote_swallows_no_other_row():
    answers = json_lines(batch(f'deal,note\n"{DEAL}",5" of rain\n{DEAL},"open\n{OTHER},"also open\n{DEAL},fine'))
    assert [answer.get("deal", answer.get("line")) for answer in answers] == [DEAL, DEAL, OTHER, DEAL]


def test_a_list_of_deals_may_have_a_title_and_marks():
    text = f"Sunday's deals\n1. {DEAL}\n• *{OTHER}*\n#3 {DEAL}\n"
    text += f"[25/12/26, 9:40 PM] Asha: {OTHER}\n# {DEAL}\nHand 5: {DEAL}"
    assert [deal for _, deal in read(text)] == [DEAL, OTHER, DEAL, OTHER, DEAL]
    assert "line 2 is taken for talk" in batch(f"[9:40] Asha: {DEAL}\n[9:41] Bala: wow").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"not a deal\n{DEAL}", "cannot read"),
        (f"K.Q.. AQ... .AZ..\nid,deal\n1,{DEAL}", "'Z'"),
        ("id,deal\n#1,", "no deal"),
        (json.dumps([{"deal": LISTS}], indent=1), "one whole object a line"),
        (f"Seat 1,Seat 2,Seat 3,leader\n{CELLS},1", "count from 1"),
        (f"game,deal\n03/02/2005,{DEAL}", "looks like a date"),
        (f"id,deal\n{'x' * 1_001},{DEAL}", "at most 1,000 characters"),
        (f'{{"deal": "{DEAL}", "deal": "{OTHER}"}}', "they disagree"),
        (f'[Board "1"]\n{{ a note\n[Deal "N:{DEAL} -"]', "never closed"),
        ('[Board "1"]\n[Deal ""]', "no cards"),
    ],
    ids=lambda value: value[:30],
)
def test_no_line_that_could_be_a_question_goes_unanswered(text, cause):
    assert cause in json_lines(batch(text))[0]["error"]


def test_each_board_of_a_pbn_file_is_answered():
    text = f"""{{ Two boards.
From Sunday. }}
[Board "7"]
[Deal "N:{DEAL} -"]
[Play "E"]
SK SA HK
*

; the second
[Board "8"]
[Deal "S:{OTHER.replace(" ", " - ", 1)}"]

[Board "9"]
[Deal "#"]
"""
    assert read(text) == [("7", DEAL), ("8", OTHER), ("9", OTHER)]


def test_played_and_the_kitty_in_the_shapes_of_json():
    played = {"Bala": [{"suit": "spades", "rank": 14}], "Asha": [{"suit": "S", "rank": "K"}]}
    assert json_lines(batch(json.dumps({"deal": LISTS, "played": played})))[0]["played"] == "KS AS"
    deal = teendo.random_deal("532", 1)
    question = {"deal": [list(hand) for hand in deal.hands], "sand": list(deal.kitty)}
    assert read(json.dumps(question)) == [(None, str(deal))]


def test_players_take_their_own_hands_and_may_lead():
    named = f"Bala: {HANDS[1]} / Asha: {HANDS[0]} / Chitra: {HANDS[2]}"
    [answer] = json_lines(batch(json.dumps({"deal": named, "players": ["Asha", "Bala", "Chitra"], "leader": "bala"})))
    assert (answer["deal"], answer["leader"]) == (DEAL, 1)
    assert json_lines(batch(f"deal,players\n{DEAL},3"))[0]["deal"] == DEAL


def test_csv_is_written_in_utf8_whatever_the_system_uses():
    result = run("batch", "--csv", "-t", "C", input=f"id,deal\nआशा,{DEAL}".encode(), charset="cp1252")
    assert next(csv.DictReader(io.StringIO(result.stdout_bytes.decode())))["id"] == "आशा"


def test_a_batch_needs_no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert read(f"{DEAL}\n{OTHER}") == [(None, DEAL), (None, OTHER)]


def test_running_out_of_memory_is_one_line(monkeypatch):
    monkeypatch.setattr(teendo, "solve", lambda *args, **how: bytearray(1 << 60))
    assert "out of memory" in json_lines(batch(DEAL))[0]["error"]


@pytest.mark.parametrize(("table_mb", "each"), [(64, 8), (2, 1), (None, 6)])
def test_the_threads_share_the_tables_memory(table_mb, each):
    limits = teendo.Limits(threads=8, table_mb=table_mb)
    with limits.in_order(lambda rules, own: own.table_bytes(rules), [teendo.Rules()]) as sizes:
        assert list(sizes) == [each << 20]
