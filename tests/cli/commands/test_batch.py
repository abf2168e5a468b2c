import csv
import io
import json
import signal
import threading

import pytest

from command_line import json_lines, on_unix, run, started
from known import DEAL, rows
from teendo.core.threads import AHEAD, in_order


def batch(lines, *flags):
    return run("batch", "-", *flags, input="\n".join(lines) if isinstance(lines, list) else lines)


@pytest.mark.parametrize("name", ["guaranteed", "cards"])
def test_reference_rows_come_back_in_order(name):
    questions = [{"id": number, **row} for number, row in enumerate(rows(name)[:60])]
    result = batch(list(map(json.dumps, questions)), "--threads", 3)
    for question, answer in zip(questions, json_lines(result), strict=True):
        assert {key: answer[key] for key in question} == question
    assert result.exit_code == 0
    assert result.stderr.count("'guaranteed' is not used") == 1


@pytest.mark.parametrize("flags", [[], ["--trump", "S"]])
def test_the_json_is_that_of_solve(flags):
    assert batch([DEAL], "--cards", *flags).stdout == run("solve", DEAL, "--json", *flags).stdout


def test_flags_are_defaults():
    lines = [DEAL, json.dumps({"deal": DEAL, "Trump": "D", "game": None, "cards": True})]
    plain, own = json_lines(batch(lines, "--trump", "S"))
    assert (plain["guaranteed"], "cards" in plain) == ([4, 5, 0], False)
    assert (own["guaranteed"], len(own["cards"])) == ([2, 0, 6], 10)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nonsense", "nonsense"),
        ('{"deal": ', "not valid JSON"),
        ('{"id": NaN}', "plain JSON"),
        ('{"id": ' + "[" * 50_000, "JSON"),
        ('{"id": ' + "9" * 5_000 + "}", "number"),
        ("{}", "no deal"),
        (f'  "deal": "{DEAL}",', "one whole object a line"),
        (json.dumps([{"deal": DEAL}]), "one whole object a line"),
        ('{"deal": 5}', "must be text"),
        (json.dumps({"deal": DEAL, "leader": True}), "must be a seat"),
        (json.dumps({"deal": DEAL, "options": [1]}), "must be an object"),
        (json.dumps({"deal": DEAL, "time_limit": "soon"}), "time_limit"),
        ("x" * 200_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_spoils_only_itself(line, cause):
    result = batch([DEAL, "", "# a comment", line, DEAL], "--trump", "S")
    first, bad, last = json_lines(result)
    assert first["guaranteed"] == last["guaranteed"] == [4, 5, 0]
    assert (bad["line"], result.exit_code) == (4, 1)
    assert cause in bad["error"]


@pytest.mark.parametrize("flags", [["--game", "3-2-6"], ["--option", "jokers"], ["--leader", 3], ["--threads", 0]])
def test_a_bad_flag_stops_everything(flags):
    result = batch([DEAL], *flags)
    assert (result.exit_code, result.stdout) == (1, "")


def test_no_lines_no_answers():
    result = batch("")
    assert (result.exit_code, result.output) == (0, "")


def test_a_stopped_search_gives_bounds():
    row = rows("sixteen")[0]
    [answer] = json_lines(batch([json.dumps({**row, "id": "slow", "time_limit": 1e-9})]))
    assert answer["id"] == "slow"
    for lower, guaranteed, upper in zip(answer["lower"], row["guaranteed"], answer["upper"], strict=True):
        assert lower <= guaranteed <= upper


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv_as_spreadsheets_save_it(delimiter, encoding):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter).writerows(
        [
            ["Zoë's deals", "", ""],
            [],
            ["ID", " Deal ", "TRUMP", "Leader", ""],
            ["#1", DEAL.replace(" ", "\n"), "spades", "0.00E+00"],
            ["", "", "", ""],
            ["# the same, again", "", ""],
            ["Zoë", DEAL.replace(" ", ", "), "D", ""],
        ]
    )
    result = batch(sheet.getvalue().encode(encoding))
    assert [(row["id"], row["guaranteed"]) for row in json_lines(result)] == [("#1", [4, 5, 0]), ("Zoë", [2, 0, 6])]
    assert result.stderr == ""


def test_csv_with_a_column_a_seat():
    [answer] = json_lines(batch(["Seat 0,Seat 1,Seat 2,trump", DEAL.replace(" ", ",") + ",S"]))
    assert answer["guaranteed"] == [4, 5, 0]


def test_bad_csv_rows():
    opened, wide, good = json_lines(batch(["deal,trump", f'"{DEAL},S', f"{DEAL},S,0", f"{DEAL},S"]))
    assert (opened["line"], wide["line"], good["guaranteed"]) == (2, 3, [4, 5, 0])
    assert "never closed" in opened["error"]
    assert "3 cells" in wide["error"]


def test_csv_out_keeps_text_as_text_and_reads_back():
    question = {"id": "=1+1", "deal": DEAL, "options": {"quotas": [4, 4, 2]}}
    written = batch([json.dumps(question), "oops"], "--csv").stdout
    *table, bad = csv.DictReader(io.StringIO(written.removeprefix("\ufeff")))
    assert [row["trump"] + row["guaranteed_0"] for row in table] == ["S4", "H4", "D2", "C5"]
    assert (table[0]["id"], bad["line"], "oops" in bad["error"]) == ("'=1+1", "2", True)
    again = json_lines(batch(written))[0]
    assert (again["quotas"], again["guaranteed"]) == ([4, 4, 2], [4, 5, 0])


@on_unix
def test_an_open_pipe_is_answered_at_once_and_can_be_interrupted():
    with started("batch", "-", "--trump", "S") as process:
        watchdog = threading.Timer(30, process.kill)
        watchdog.start()
        for line, key in [("oops", "error"), (DEAL, "guaranteed"), (DEAL, "guaranteed")]:
            print(line, file=process.stdin, flush=True)
            assert key in json.loads(process.stdout.readline())
        watchdog.cancel()
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, "Interrupted.\n")


def test_items_are_worked_on_together_but_not_hoarded():
    both_running, taken = threading.Barrier(2, timeout=30), []

    def items():
        for item in range(10 * AHEAD):
            taken.append(item)
            yield item

    def work(item):
        both_running.wait()
        return item

    with in_order(work, items(), 2, stop=lambda: None) as results:
        for expected, item in enumerate(results):
            assert item == expected
            assert len(taken) <= item + 2 * AHEAD + 2
    assert item == 10 * AHEAD - 1
