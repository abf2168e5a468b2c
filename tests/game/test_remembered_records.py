import re

import pytest

import teendo
from command_line import json_lines, run

MINE = "K7.AKT8.AT8.8"
START = "players: Asha, Bala, Chitra\n"


def remembered(text):
    with pytest.raises(teendo.HalfRememberedError, match="not named") as caught:
        teendo.parse_record(text)
    return caught.value.record


def second_hand(game, seed):
    """Return a match of two hands, the second with pulls or gifts, and its record with no seed."""
    state = teendo.GameState.start(game, seed=seed, players=["Asha", "Bala", "Chitra"])
    while state.standing.number < 3 and state.phase != teendo.Phase.OVER:
        state = state.apply(teendo.bot_action(state, teendo.BOTS["rules"]))
    return state, re.sub("seed: .*\n", "", teendo.format_record(state))


def as_one_seat_remembers(state, text, seat):
    """Forget, in hand 2, the other hands, what passed between them, and which the others' small cards were."""
    history = list(state.history(2))
    deal, name = history[0][0].deal, history[0][0].view().players[seat]
    first, second = text.split("hand 2\n")
    saw_kitty = deal.kitty and (seat == deal.rules.caller or deal.rules.kitty_face_up)
    hands = [str(hand) if at == seat else "?" for at, hand in enumerate(deal.hands)] + [str(deal.kitty)] * bool(
        saw_kitty
    )
    lines, mine = [], True
    for line in second.splitlines():
        if line.startswith("deal:"):
            line = f"deal: {' '.join(hands)}"
        elif re.search(r": (pull|give|discard|return)", line):
            mine = mine if ": return" in line else name in line
            line = line if mine else re.sub(r"\b[2-9TJQKA][SHDC]\b", "?", line)
        elif line.startswith(("played:", " ")):
            line = re.sub(r"\b[2-9]([SHDC])", lambda m: m[0] if m[0] in deal.hands[seat] else f"x{m[1]}", line)
        lines += [line] * (not line.startswith("first:") or seat == deal.rules.caller)
    return first + "hand 2\n" + "\n".join(lines)


@pytest.mark.parametrize(("game", "seed", "seat"), [(g, s, s) for g in ("3-2-5", "532", "9-5-2") for s in (0, 1, 2)])
def test_a_real_match_as_one_player_remembers_it(game, seed, seat):
    state, text = second_hand(game, seed)
    record = remembered(as_one_seat_remembers(state, text, seat))
    assert seat in teendo.judge(record, number=2, samples=1).seats
    real = next(state.history(2))[0].deal
    for example in record.examples:
        assert example.standing == state.standing
        assert next(example.history(1))[0].deal == next(state.history(1))[0].deal
        assert next(example.history(2))[0].deal.hands[seat] == real.hands[seat]


@pytest.mark.parametrize(
    "lines",
    [
        f"deal: {MINE} ? ?\ntrump: H\nplayed: KS xS AS",
        f"deal: Asha: {MINE}\nhearts are trumps\nTrick 1: K♠ x♠ A♠",
        f"deal:\nBala: ?\nAsha: {MINE}\nChitra: ?\ntrump: H\nplayed: KS\n  a small spade, AS",
        f"{MINE} ? ?\ntrump H\nKS xS AS",
    ],
)
def test_ways_to_write_one_hand(lines):
    record = remembered(START + lines)
    assert (teendo.tell(record).deal, teendo.tell(record).played) == (f"{MINE} ? ?", ("KS", "xS", "AS"))
    assert {example.position.played[1] for example in record.examples} == {"8S", "9S"}


def test_with_every_card_played_the_deal_is_worked_out():
    state, text = second_hand("3-2-5", 1)
    worked_out = teendo.parse_record(re.sub("deal: .*\n", "", text))
    assert worked_out.standing == state.standing
    assert [next(worked_out.history(n))[0].deal for n in (1, 2)] == [next(state.history(n))[0].deal for n in (1, 2)]


def test_the_last_hand_is_what_is_left():
    state = teendo.parse_record("deal: Q9.AKT.T.AKT9 AKJ87.J9..QJ8 ?\ntrump: C")
    assert str(state.deal.hands[2]) == "T.Q87.AKQJ98."


def test_a_record_may_stop_in_the_middle_of_a_pull():
    record = remembered(f"{START}up: +1 -1 0\ndeal: {MINE} ? ?\ntrump: H\nAsha: pull QH from Bala")
    assert (record.examples[0].phase, len(record.examples[0].view().hand)) == (teendo.Phase.RETURN, 11)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (f"deal: {MINE} ? ?\ntrump: H\nplayed: KS AH xS", "line 4: .*seat 0 has A♥; seat 1 played A♥"),
        (f"deal: {MINE} / KS ? / ?", "line 2: .*seat 0 has K♠; seat 1 has K♠"),
        (f"up: +1 -1 0\ndeal: {MINE} ? ?\ntrump: H\nAsha: pull AH from Bala", "line 5: Bala does not have A♥"),
        (f"up: +1 -1 0\ndeal: {MINE} ? ?\ntrump: H\npull QH\nreturn 8C\nplayed: KS", "line 6: .*cannot return 8"),
        (f"up: +1 -1 0\ndeal: {MINE} ? ?\ntrump: H\nplayed: KS", "add a line 'settled'"),
        (f"deal: {MINE} ? ?\nplayed: KS xS", "say which suit is trump"),
        (f"deal: {MINE} ? ?\ntrump: H\nplayed: KS xS AS\ntricks: 5 5 0", "cannot end on 0"),
    ],
)
def test_a_clash_has_its_line(lines, message):
    with pytest.raises(teendo.InputError, match=message) as caught:
        teendo.parse_record(START + lines)
    assert not isinstance(caught.value, teendo.HalfRememberedError)


def test_tricks_that_may_turn_on_small_cards_must_be_given():
    _, text = second_hand("3-2-5", 1)
    blurred = re.sub(r"(?m)^(played:| ).*", lambda line: re.sub("[789]([SHDC])", r"x\1", line[0]), text)
    assert remembered(blurred).score_is_sure
    with pytest.raises(teendo.InputError, match="add a 'tricks' line"):
        teendo.parse_record(re.sub("tricks: .*\n", "", blurred))


def test_advice_and_the_score_come_from_such_a_record(tmp_path):
    (file := tmp_path / "hand.txt").write_text(f"{START}deal: {MINE} ? ?\ntrump: H\nplayed: AH xH xH\n")
    [advice] = json_lines(run("advise", file, "--samples", 40, "--json"))
    assert (advice["seat"], advice["best"] in teendo.Hand(teendo.parse_cards(MINE))) == (0, True)
    file.write_text(f"{file.read_text()} KS\n")
    assert "Bala is to act then, but the record does not have" in run("advise", file).stderr
    file.write_text(f"{file.read_text()}tricks: 6 3 1\n")
    assert json_lines(run("score", "--record", file, "--json"))[0]["score"] == [6, 3, 1]
