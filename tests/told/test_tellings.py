"""However a hand is told, and wherever it is asked about, the same knowledge gets the same answer."""

import json
import random

import pytest

import teendo
from command_line import ask, json_lines, run
from fuzz_inputs import UPS, random_action, typed
from known import DEAL
from seat_forms import TABLES, known, said, steps_seen
from teendo_cli.service.hands import view_json

HANDS, PLAYED = DEAL.split(), "AH 9H 7H TH JH 8H"
PLAY = {"trump": "C", "played": PLAYED}
RECORD = f"deal: {DEAL}\ntrump: C\nplayed: {PLAYED}"
WHOLE = {
    "flags": {"deal": DEAL, **PLAY},
    "lists": {"deal": [list(teendo.parse_cards(hand)) for hand in HANDS], "trump": "clubs", "played": PLAYED.split()},
    "a third hand left out": {"deal": f"{HANDS[0]} ? {HANDS[2]}", **PLAY},
    "lines beside a deal": {"deal": f"{DEAL}\ntrump - clubs\ntrick 1: AH 9H 7H\ntrick 2: TH JH 8H"},
    "a chat": {"deal": "\n".join(f"[9:40 pm] Asha: {line}" for line in (DEAL, "clubs are trumps", f"played {PLAYED}"))},
    "a record": {"record": RECORD},
    "a record as the deal": {"deal": RECORD},
    "PBN": {"deal": f'[Dealer "N"]\n[Deal "N:{HANDS[2]} {HANDS[0]} {HANDS[1]} -"]', **PLAY},
}

OWN, EVENTS, SEEN = "T8.K9.AKT.AKT", ["1: pull TS from 2", "1: return 9D"], "8D TD 9D TS KS 7S 9S QS 8S 7H"
KNOWS = {"seat": 1, "trump": "S", "up": "0,+1,-1", "events": EVENTS, "played": SEEN}
STEPS = ["hand 8S KH 9H AD KD TD 9D AC KC TC", "trump S", "pull TS", "return 9D", *SEEN.split()]
ONE_SEAT = {
    "flags": {"hand": OWN, **KNOWS},
    "the hand as it is now": {"hand": ".K9.AK.AKT", **KNOWS},
    "the hand as it was dealt": {"hand": "8.K9.AKT9.AKT", **KNOWS},
    "a deal with unknown hands": {"deal": f"? {OWN} ?", **KNOWS},
    "a record": {
        "record": "up: 0 +1 -1\ndeal: ? 8.K9.AKT9.AKT ?\ntrump: S\n" + "\n".join(EVENTS) + f"\nplayed: {SEEN}",
        "seat": 1,
    },
    "taps": {"steps": STEPS, "seat": 1, "up": [0, 1, -1]},
}
EFFORT = {"samples": 60, "seed": 1}
#: What else each question is given, and the keys of its answer that do not merely repeat it.
QUESTIONS = {
    "solve": ({}, "guaranteed cards lower upper"),
    "advise": (EFFORT, "choices best seat"),
    "simulate": (EFFORT, "outcomes"),
    "review": ({"cards_only": True}, "decisions"),
    "bot": ({"bot": "quick"}, "action"),
}


def piped(name, fields):
    answer = ask(name, **fields, **QUESTIONS[name][0])
    return {key: answer[key] for key in QUESTIONS[name][1].split() if key in answer}


def by_command(name, fields):
    fields = fields | QUESTIONS[name][0]
    source = next(fields.pop(key) for key in ("deal", "record", "hand") if key in fields)
    flags = []
    for key, value in fields.items():
        if key == "events":
            flags += [f"--event={event}" for event in value]
        elif value is True:
            flags.append(f"--{key.replace('_', '-')}")
        else:
            flags.append(f"--{key}={' '.join(value) if isinstance(value, list) else value}")
    [answer] = json_lines(
        run(name, "-", "--json", *flags, input=source if isinstance(source, str) else json.dumps(source))
    )
    return {key: answer[key] for key in QUESTIONS[name][1].split() if key in answer}


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("forms", [WHOLE, ONE_SEAT], ids=["a whole deal", "one seat"])
def test_every_question_takes_every_form(forms, name):
    expected = piped(name, forms["flags"])
    assert expected
    for form, fields in forms.items():
        assert piped(name, fields) == expected, form
        if name != "bot" and "steps" not in fields:
            assert by_command(name, fields) == expected, form


def test_python_takes_every_form_and_the_librarys_own_objects():
    state = teendo.parse_record(RECORD)
    told = [teendo.tell(json.dumps(fields)) for fields in WHOLE.values()]
    for form in (*told, RECORD, WHOLE["flags"], state, state.position):
        assert teendo.solve(form).guaranteed == (5, 4, 0)
        assert [verdict.cost for verdict in teendo.review(form, cards_only=True).cards] == [0, 0, 0, 0, 0, 1]
        assert teendo.advise(form, **EFFORT).choices == teendo.advise(state.view(), **EFFORT).choices


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_a_random_hand_gives_each_seat_the_same_view_in_every_form(game, options):
    rules = teendo.Rules(game, **options)
    for seed, up in enumerate(UPS[:3]):
        chance, seat = random.Random(seed), seed % rules.seats
        up = list(up) if rules.pulling or rules.exchange else None
        state = teendo.GameState(teendo.Standing.start(rules, up=up), seed).apply("deal")
        steps, pending = [said("hand", state.view(seat).hand if seat == rules.caller else state.deal.hands[seat])], []
        while state.deal:
            view = state.view(seat)
            if state.to_act == seat and len(view.legal) > 1 and view.phase != "pull" and len(view.played) % 4 < 2:
                flags = typed(view, up)
                forms = {
                    "match": teendo.tell(state),
                    "record": teendo.tell(teendo.format_record(state)),
                    "view": teendo.tell(view),
                    "flags": teendo.tell(**flags),
                    "taps": teendo.tell(steps=steps, game=rules, seat=seat, up=up),
                }
                for form, told in forms.items():
                    assert known(told.view()) == known(view), form
                move = {"action": str(teendo.BOTS["quick"](view, None))}
                assert ask("bot", bot="quick", view=json.loads(json.dumps(view_json(view)))) == move
            action = random_action(state, chance)
            action = state.legal[0] if state.phase == "give" else action  # A view does not show who gave nothing.
            after = state.apply(action)
            steps += steps_seen(state, action, after, seat, pending) if after.deal else ()
            state = after


KITTY = "Q542.9432.J53.T9653 T73.KQT7.A982.QJ872 A986.AJ65.KQT764.K4 KJ.8..A"


@pytest.mark.parametrize("question", [teendo.solve, teendo.review, teendo.card_values])
def test_a_kitty_does_not_vanish_when_a_card_is_played(question):
    with pytest.raises(teendo.InputError, match="name the discard"):
        question(KITTY, "S", played="QS")


def test_a_discard_or_settled_hands_say_what_became_of_the_kitty():
    best = teendo.best_discard(KITTY, "S")
    assert teendo.solve(KITTY, "S", discard=best.cards, played="QS").guaranteed[2] == 13
    assert teendo.solve(KITTY, "S", settled=True, played="QS").guaranteed[2] == 8


def test_a_review_does_not_blame_a_card_that_a_return_made_right():
    def blamed(**more):
        judgement = teendo.judge(OWN, "S", seat=1, played="8D TD 9D TS KS 7S 9S QS 8S", **more)
        return [str(mistake.action) for mistake in judgement.mistakes], " ".join(judgement.notes)

    assert "TD" in blamed()[0]
    assert "TD" not in blamed(events="1: pull TS from 0; 1: return QD; 1: pull 8S from 0; 1: return JD")[0]
    assert "The pulls are not told" in blamed(up="0,+1,-1")[1]


def test_advice_asks_for_the_suit_led_and_allows_for_an_unseen_ruff():
    with pytest.raises(teendo.InputError, match="suit that was led"):
        teendo.advise(HANDS[1], "C", played="?")
    advice = teendo.advise("J.Q987.JT.", "D", seat=2, played="AC QC 9C 8C ? KC QS AS TS", **EFFORT)
    assert advice.seat == 2


def test_filling_in_heeds_a_stop():
    stop = teendo.Stop()
    stop.set()
    with pytest.raises(teendo.SearchStopped, match="filled in the unnamed cards"):
        teendo.advise("K7.AKT8.AT8.8", "S", played="? " * 21, stop=stop)


def test_a_simulation_reads_the_call_as_advice_does():
    own, given = "K83.AQ72.KJ94.QT652", {"game": "3-5-8", "seat": 0, "seed": 1, "samples": 1500}
    best = teendo.advise(own, "S", **given).choices[0]
    called = next(one for one in teendo.simulate(own, "S", **given).outcomes if best.cards <= one.lead)
    assert called.real.tricks == pytest.approx(best.tricks_by_seat, abs=0.25)


def test_small_cards_and_the_past_tense_are_read():
    assert teendo.advise_trump("AKx.A..x", **EFFORT).best == "S"
    assert teendo.make_view("Q9.AKT9.T.AKT9", trump="C", events="0: pulled 9H from 1").phase == "return"


def test_the_referee_deals_the_cards_that_it_is_given():
    answer = ask("referee", seed=1, deal=DEAL)
    assert len(answer["view"]["hand"]) == 5
    assert teendo.Hand(answer["view"]["hand"]) <= teendo.parse_deal(DEAL).hands[0]
    for action in answer["legal"]:
        assert f"deal: {DEAL}" in ask("referee", record=answer["record"], action=action)["record"]
    assert str(teendo.GameState.start().with_deal(DEAL).apply("defer").deal) == DEAL


def test_a_name_follows_its_player_from_hand_to_hand():
    match = teendo.play_match("3-2-5", "quick", seed=1, players="Asha,Bala,Chitra", max_hands=2)
    for answer in json_lines(run("review", "--all", "--seat", "Bala", "--json", input=teendo.format_record(match))):
        assert {answer["players"][made["seat"]] for made in answer["decisions"]} == {"Bala"}


@pytest.mark.parametrize(
    "text",
    [
        f'[Board{" " * 12}"7"]\n[Deal{" " * 12}"N:{DEAL} -"]',
        f'[Deal "N:{DEAL} -"]\n[Board "7"]',
        f'[Board "##7"]\n\n[Deal "N:{DEAL} -"]',
        f'[Board "7"]\n[Deal "N:{DEAL} -"]\n[Play "N"]\nHA H9 H7 {{a note\n[Deal "N:x"]\nover lines}}\n*',
    ],
)
def test_pbn_as_programs_write_it(text):
    [answer] = json_lines(run("batch", "-t", "S", input=text))
    assert (answer["id"], answer["guaranteed"]) == ("7", [4, 5, 0])
