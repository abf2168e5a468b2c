"""Feed a reader damaged input: python benches/fuzz.py TARGET [--seconds 600] [--seed 0]

The seconds are of CPU time. Only a `TeendoError` may come out, and whatever is accepted must read back to the same
value. Each case follows from the seed and its number alone, so `--case N` repeats one with its traceback. Run it
under a cap on memory:

    (ulimit -v 4000000 -t 700; nice python benches/fuzz.py record)
"""

import argparse
import csv
import faulthandler
import io
import json
import re
import signal
import sys
import time
import traceback
import warnings
from contextlib import suppress
from itertools import count
from random import Random

import numpy as np
from click.testing import CliRunner

import teendo
from fuzz_inputs import (
    HEADER,
    UPS,
    VALID,
    a_question,
    a_record,
    a_sheet,
    conditions,
    damaged,
    damaged_array,
    ending,
    half_remembered,
    marked,
    mutated,
    odd_value,
    presented,
    random_action,
    saved,
    typed,
)
from teendo.deals.conditions import read_where
from teendo.told.fillings import Fillings
from teendo_cli.main import main as teendo_command
from teendo_cli.service.asks import reply_to

SLOW = 2.0  # CPU seconds. Every case is small, so one that takes longer is a fault too.
QUESTION_KEYS = ("id", "deal", "game", "options", "trump", "leader", "played")


def deal_case(rng):
    deal = ending(rng, most=16)
    text = presented(rng, deal)
    assert teendo.parse_deal(text, deal.rules) == deal, text
    text = damaged(rng, text)
    yield text
    with suppress(teendo.TeendoError):
        cards = teendo.parse_cards(text)
        assert teendo.parse_cards(" ".join(cards)) == cards
    with suppress(teendo.TeendoError):
        teendo.parse_trump(text[: rng.randrange(9)])
    read = teendo.parse_deal(text, rng.choice([None, deal.rules, rng.choice(teendo.GAMES)]))
    yield "accepted"
    assert teendo.parse_deal(str(read), read.rules) == read
    assert teendo.parse_deal(f" {read}", read.rules) == read  # The space keeps it from the quick reader.


def record_case(rng):
    text = a_record(rng)
    if rng.random() < 0.3:
        text = marked(rng, text.replace("trump ", "trump - "))
    data = saved(rng, damaged(rng, text))
    yield data
    state = teendo.read_record(io.BytesIO(data))
    yield "accepted"
    assert teendo.parse_record(teendo.format_record(state)) == state


def sheet_case(rng):
    text, hands = a_sheet(rng)
    assert teendo.keep_score(text).score == teendo.keep_score(hands).score, text
    text = damaged(rng, text)
    yield text
    standing = teendo.keep_score(text, players=rng.choice([None, ["Asha", "Bala", "Chitra"]]))
    yield "accepted"
    rows = [[hand.tricks[hand.seating.index(player)] for player in range(3)] for hand in standing.hands]
    assert teendo.keep_score(rows, players=standing.players).score == standing.score


def memory_case(rng):
    deal, trump = ending(rng, teendo.Rules(rng.choice(["3-2-5", "3-2-5", "532", "3-5-8"])), most=10, kitty=False), "S"
    position = teendo.Position.start(deal, trump)
    for _ in range(rng.randint(0, 3 * deal.tricks)):
        position = position.play(rng.choice(list(position.legal)))
    texts = [
        " / ".join(half_remembered(rng, hand, 0) for hand in deal.hands),
        half_remembered(rng, position.played, 0.1),
    ]
    teendo.tell(texts[0], trump, played=texts[1], game=deal.rules).open()  # A true memory is never refused.
    at = rng.randrange(2)
    texts[at] = damaged(rng, texts[at])
    yield texts
    told = teendo.tell(
        texts[0], trump, played=texts[1], game=rng.choice([None, deal.rules]), seat=rng.choice([None, 0])
    )
    example = next(Fillings(told).some())
    yield "accepted"
    again = teendo.tell(told.deal, trump, played=told.played, game=told.rules)
    assert (again.deal, again.played) == (told.deal, told.played)
    assert all(mark.could_be(told.rules) & card.bit for mark, card in zip(told._played, example.played, strict=True))


def remembered_record_case(rng):
    def blurred(line):
        cards = r"\b[2-9TJQKA][SHDC]\b"
        return re.sub(cards, lambda card: half_remembered(rng, [teendo.Card(card[0])], 0.05), line)

    text = re.sub(r"(?m)^(played:| |.*: (pull|return|give|discard)).*", lambda line: blurred(line[0]), a_record(rng))
    text = re.sub(r"\S*\.\S*\.\S*\.\S*", lambda hand: rng.choice([hand[0], "?", re.sub("[2-9]", "x", hand[0])]), text)
    text = damaged(rng, text) if rng.random() < 0.7 else text
    yield text
    try:
        examples = [teendo.parse_record(text)]
    except teendo.HalfRememberedError as error:
        examples = error.record.examples
    yield "accepted"
    assert all(teendo.parse_record(teendo.format_record(state)) == state for state in examples)


def told_case(rng):
    """A moment of a random hand, in any form, perhaps half remembered and damaged."""
    rules = teendo.Rules(rng.choice(teendo.GAMES))
    up = rng.choice(UPS) if rules.pulling or rules.exchange else None
    state = teendo.GameState(teendo.Standing.start(rules, up=up), rng.randrange(1000)).apply("deal")
    for _ in range(rng.randrange(3, 25)):
        state = state.apply(random_action(state, rng))
    view = state.view()
    flags = {key: " ".join(value) if key in ("hand", "played") else value for key, value in typed(view, up).items()}
    flags["played"] = half_remembered(rng, view.played, 0.1) if rng.random() < 0.5 else flags["played"]
    whole = {"deal": presented(rng, state.deal or ending(rng)), "hand": None}
    said = rng.choice([flags, flags | whole, {"deal": teendo.format_record(state), "seat": view.seat}])
    for key in rng.sample(sorted(said), rng.randrange(3)):
        value = "; ".join(said[key]) if key == "events" else said[key]
        said[key] = damaged(rng, value) if isinstance(value, str) and rng.random() < 0.7 else odd_value(rng)
    yield said
    with teendo.Limits(SLOW / 2).heeded():
        told = teendo.tell(**said)
        seen = rng.choice([told.view, told.view, told.open, told.match])()
    yield "accepted"
    assert not isinstance(seen, teendo.View) or seen.legal or seen.phase == "over"


def asks_case(rng):
    name = rng.choice(list(VALID))
    fields = VALID[name]
    for _ in range(rng.randint(1, 3)):
        fields = mutated(fields, rng)
    yield name, fields
    status, body = reply_to(
        name if rng.random() < 0.6 else rng.choice(list(VALID)), fields, teendo.Limits(0.1, threads=1)
    )
    assert status != 500, body
    json.dumps(body, allow_nan=False)
    if status != 200:
        raise teendo.InputError(body["error"])
    yield "accepted"


def where_case(rng):
    rules, text = teendo.Rules(rng.choice(teendo.GAMES)), damaged(rng, conditions(rng))
    yield text
    deal = teendo.random_deal(rules, 0, where=text)
    yield "accepted"
    places = [*map(deal.cards_of, range(rules.seats)), deal.kitty]
    for (place, cards, least, most), _ in read_where(text, rules).facts:
        assert least <= (places[place].bits & cards).bit_count() <= most


def json_case(rng):
    questions = [a_question(rng) for _ in range(8)]
    for question in rng.sample(questions, 4):
        question[rng.choice(HEADER)] = odd_value(rng)
    lines = [json.dumps(question, ensure_ascii=rng.random() < 0.5) for question in questions]
    lines += [presented(rng, ending(rng, teendo.Rules())) for _ in range(rng.choice([0, 0, 3]))]
    data = saved(rng, "\n".join(damaged(rng, line) if rng.random() < 0.4 else line for line in lines))
    yield data
    yield from _answered(data, rng)


def csv_case(rng):
    columns = list(dict.fromkeys(["deal", "game", *rng.sample(HEADER, rng.randrange(len(HEADER)))]))
    rng.shuffle(columns)
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=rng.choice(",;\t|"), quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer.writerow(columns)
    for question in (a_question(rng) for _ in range(8)):
        question["options"] = " ".join(f"{name}={value}" for name, value in question["options"].items())
        if not isinstance(question["deal"], str):
            question["deal"] = json.dumps(question["deal"])
        writer.writerow(odd_value(rng) if rng.random() < 0.03 else question.get(column) for column in columns)
    data = saved(rng, damaged(rng, sheet.getvalue()))
    yield data
    yield from _answered(data, rng)


def _answered(data, rng):
    """Check that each answer, asked again in its own standard spelling, comes out the same."""
    if rng.random() < 0.2:
        rows = list(csv.reader(io.StringIO(_batch(data, "--csv"))))
        assert len({len(row) for row in rows}) <= 1, "the rows of CSV differ in length"
    answers = [json.loads(line, parse_constant=_not_json) for line in _batch(data).split("\n") if line]
    answers = [answer for answer in answers if "error" not in answer and "discard" not in answer]
    if not answers:
        raise teendo.InputError("every line was refused")
    yield "accepted"
    questions = [{key: answer[key] for key in QUESTION_KEYS if key in answer} for answer in answers]
    again = _batch("\n".join(map(json.dumps, questions))).split("\n")[:-1]
    for first, second in zip(answers, map(json.loads, again), strict=True):
        assert all(first.get(key) == second.get(key) for key in ("id", "deal", "game", "guaranteed")), (first, second)


def _not_json(word):
    raise AssertionError(f"{word} is not JSON")


def _batch(data, *flags):
    arguments = ["batch", "-", "--threads", "1", "--time-limit", "10", *flags]
    result = CliRunner().invoke(teendo_command, arguments, input=data, catch_exceptions=False)
    assert result.exit_code in (0, 1), result.stderr
    return result.stdout


def arrays_case(rng):
    rules = teendo.Rules(rng.choice([game for game in teendo.GAMES if game != "7-8"]))
    deals = [ending(rng, rules, kitty=False) for _ in range(rng.randrange(6))]
    words = np.array([[hand.bits for hand in deal.hands] for deal in deals], np.uint64).reshape(-1, 3)
    array = damaged_array(rng, words)
    yield array
    game = rng.choice([rules, rules, None, rng.choice(teendo.GAMES)])
    before = repr(array)
    tables = teendo.solve_batch(array, game=game, threads=rng.choice([1, 1, 1, 3]))
    yield "accepted"
    assert repr(array) == before, "the array was changed"
    for row, table in zip(np.asarray(array), tables, strict=True):
        text = " ".join(str(teendo.Hand.from_bits(word)) for word in row)
        assert table.tolist() == _table(text, game)


def _table(text, game):
    return [list(result.guaranteed) for result in teendo.trump_table(text, game=game, threads=1).values()]


#: A case yields its input, then a word once the reader has accepted it. After that no error at all is allowed.
TARGETS = {
    "deal": deal_case,
    "record": record_case,
    "sheet": sheet_case,
    "csv": csv_case,
    "json": json_case,
    "arrays": arrays_case,
    "memory": memory_case,
    "remembered-record": remembered_record_case,
    "where": where_case,
    "told": told_case,
    "asks": asks_case,
}


def run_case(target, seed, number, steps):
    """Run one case, adding what it yields to `steps`, and raise on a fault."""
    start, message = time.process_time(), ""
    try:
        steps.extend(TARGETS[target](Random(f"{target} {seed} {number}")))
    except teendo.TeendoError as error:
        if len(steps) != 1:
            raise
        message = str(error)
    assert not re.search("[\0-\x1f\x7f-\x9f]", message), f"the message is not one clean line: {message!r}"
    assert len(message) < 1_000, "the message is too long"
    assert time.process_time() - start < SLOW, "too slow"


def fuzz(target, seed, seconds):
    """Print the first case of each kind of fault, and return how many kinds there were."""
    kinds, accepted, end = set(), 0, time.process_time() + seconds
    for number in count():
        if time.process_time() > end:
            break
        steps = []
        try:
            run_case(target, seed, number, steps)
        except KeyboardInterrupt:  # The count so far is still worth having.
            break
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := f"{type(error).__name__} in {frame.name}, line {frame.lineno}") not in kinds:
                kinds.add(kind)
                print(f"case {number}: {kind}: {error!a:.400}\n    {steps[:1]!a:.600}", flush=True)
        accepted += len(steps) > 1
    print(f"{target}: {number:,} cases, {accepted:,} accepted, {time.process_time():.0f} s of CPU, {len(kinds)} faults")
    return len(kinds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--case", type=int)
    asked = parser.parse_args()
    faulthandler.enable()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if asked.case is None:
        sys.exit(fuzz(asked.target, asked.seed, asked.seconds) > 0)
    steps = []
    try:
        run_case(asked.target, asked.seed, asked.case, steps)
    finally:
        print(*map(ascii, steps), sep="\n")


if __name__ == "__main__":
    main()
