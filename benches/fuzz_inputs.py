"""Sound input for fuzz.py, and ways to damage it."""

import json
import re
from contextlib import suppress
from functools import cache
from random import Random

import numpy as np

import teendo
from teendo import Phase

HEADER = (
    *("id", "deal", "game", "options", "trump", "leader", "played", "cards", "discard"),
    *("selfish", "rivals", "spread", "line_of_play", "seat", "time_limit", "players"),
)
SIGNS = [
    *".,;:/|-+#=()[]{}\"'\\?*&%$@ \t\n\r\0\x1b\x1a\x85\u2028\xa0\ufeff\u200d\u202e\u0301\udc80\ud800",
    *"…“”’–♠♡❤🂡🂬İıſKßﬁﷺ²½①٣५１",  # Among them, letters that change length or class with their case.
]
_WORDS = r"""
AS 10h 7♥ ... (9D) void none of ka hukum पान ace spades: NT kitty: sand: seat dealer: Asha Bala: Player to from
teendo record game options players seed score up dealer hand deal first settled tricks trump defer redeal owe pull
return give caught take discard pass played 3-2-5 532 3-5-8 9-5-2 7-8 quotas= target= self= game= rounds 0 1 -1 2 16
1.0 1e9 10000 9223372036854775807 -9999999999999999999 null true NaN Infinity \ud800 \u0000
"""
_MARKS = (
    "[25/12/26, 9:40 PM] Asha: ",
    "25/12/2026, 21:40 - ",
    "• ",
    "> ",
    "- ",
    "1. ",
    "#1 ",
    "**",
    "_",
    "Total ",
    "  ",
)
WORDS = [*_WORDS.split(), *_MARKS, "Sunday night", "(seat 0)", "pile: AS on KS", '[Deal "N:', "sep=;", "+1", "Hand 1:"]
ODD_VALUES = (
    *(None, True, False, 0, -1, 3, 2**31, 2**64, 10**400, 0.5, -0.0, 1e-320, 1e308, float("nan"), float("inf")),
    *("", " ", [], {}, [[]], [None] * 3, [0, 0, 0], [1.0, 2, "0"], ["AS", 1], {"": 1}, {"game": 1}, {"self": 1}),
    *({"quotas": [[1], 2, 3]}, {"quotas": "10,0,0"}, {"target": 10**30}, {"top_seven": {}}, "=1+1", "x" * 2_000),
)
_TOKEN = re.compile(r"\w+|\W")
_ENCODINGS = ("utf-8",) * 6 + ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NAMES = (
    *(None, ("Asha", "Bala", "Chitra"), ("आशा", "İpek", "Strauß"), ("Ann–Marie", "Raj ❤️", "K. P.")),
    *(("deal", "to", "Trump S"), ("1", "2", "3"), ("A", "A B", "A=")),
)


def ending(rng, rules=None, most=3, kitty=True):
    """Return a deal of at most `most` tricks."""
    rules = rules or teendo.Rules(rng.choice(teendo.GAMES))
    cards = rng.sample(list(rules.pack), len(rules.pack))
    size = rng.randint(1, min(most, rules.tricks))
    piled = rng.randint(0, min(size // 2, 5)) if rules.piles else 0

    def take(count):
        return [cards.pop() for _ in range(count)]

    hands = tuple(teendo.Hand(take(size - 2 * piled)) for _ in range(rules.seats))
    piles = tuple(tuple(teendo.Pile(*take(2)) for _ in range(piled)) for _ in range(rules.seats))
    return teendo.Deal(rules, hands, teendo.Hand(take(rules.kitty_size * (kitty and rng.random() < 0.3))), piles)


def spelled(rng, deal):
    """Return the deal on one line or several, in one of the styles of docs/notation.md."""
    if any(deal.piles):
        return str(deal)
    style = rng.choice([str, " ".join, lambda hand: "".join(card.symbol for card in hand), _suit_by_suit, _spaced])
    labels = ["Asha: ", "Bala: ", "Chitra: ", "kitty: "] if deal.rules.seats == 3 and rng.random() < 0.3 else [""] * 4
    hands = [label + style(hand) for label, hand in zip(labels, (*deal.hands, deal.kitty), strict=False) if hand]
    return rng.choice([str, str.lower])(rng.choice([" / ", "\n", " | ", "; "]).join(hands))


def presented(rng, deal):
    """Return the deal as a chat, a table, a PBN file or an app might hold it."""
    hands = [hand for hand in (*deal.hands, deal.kitty) if hand]
    names = [*("Asha", "Bala", "Chitra")[: deal.rules.seats], "Kitty"]
    form = "line" if any(deal.piles) else rng.choice(["line", "named", "named", "table", "pbn", "json"])
    if form == "named":
        style, between = rng.choice([str, " ".join, _suit_by_suit, _spaced]), rng.choice([": ", " - ", "\n", "\t"])
        return marked(rng, "\n".join(name + between + style(hand) for name, hand in zip(names, hands, strict=False)))
    if form == "table":
        cells = [re.split(" (?=[♥♦♣])", _suit_by_suit(hand)) for hand in hands]
        return "\n".join(map(rng.choice(["   ", "\t", " | "]).join, [names[: len(hands)], *zip(*cells, strict=True)]))
    if form == "pbn":
        dotted = list(map(str, hands))
        while len(dotted) < 4:
            dotted.insert(rng.randint(0, len(dotted)), "-")
        return f'% PBN 2.1\n[Board "1"]\n{{ a note }}\n[Deal "{rng.choice("NESW")}:{" ".join(dotted)}"]\n'
    return json.dumps(shaped(rng, deal)) if form == "json" else spelled(rng, deal)


def shaped(rng, deal):
    """Return the hands as lists and objects."""
    card = rng.choice([str, lambda card: {"suit": card.suit.word, "rank": card.rank}, lambda card: [card[0], card[1]]])
    hands, kitty = [list(map(card, hand)) for hand in deal.hands], list(map(card, deal.kitty))
    return {"hands": rng.choice([hands, dict(zip(("Asha", "Bala", "Chitra"), hands, strict=False))]), "kitty": kitty}


def marked(rng, text):
    """Return the text under a title, with each line in a chat, a list or bold."""
    line = rng.choice(
        ["{1}", "[25/12/26, 9:40 PM] Ravi: {1}", "25/12/2026, 21:40 - Ravi: {1}", "• {1}", "> {1}", "{0}. {1}"]
    )
    lines = (line.format(number, text) for number, text in enumerate(filter(None, text.splitlines()), start=1))
    return rng.choice(["", "Sunday night game\n", "*Cards, 25/12/2026*\n-----\n"]) + "\n".join(lines)


def a_sheet(rng):
    """Return a score sheet of 3-2-5 in some layout, and its hands' tricks by player."""
    hands = [tuple(map(rng.choices(range(3), k=10).count, range(3))) for _ in range(rng.randint(1, 3))]
    gap, numbered, summed = rng.choice([",", ";", "\t", " ", " | "]), rng.random() < 0.5, rng.random() < 0.3
    rows = [["Hand"] * numbered + ["Asha", "Bala", "Chitra"] + ["Total"] * summed] * (rng.random() < 0.7)
    for number, tricks in enumerate(hands, start=1):
        rows.append([number] * numbered + list(tricks) + [10] * summed)
    if numbered and rng.random() < 0.5:
        rows.append(["Total", *map(sum, zip(*hands, strict=True))])
    text = "\n".join(gap.join(map(str, row)) for row in rows)
    return rng.choice(["", "Sunday night game\n"]) + text if numbered or rng.random() < 0.5 else marked(
        rng, text
    ), hands


def _spaced(hand):
    return " ".join(ranks or "-" for ranks in str(hand).split("."))


def _suit_by_suit(hand):
    return " ".join(f"{suit.symbol} {' '.join(card[0] for card in hand.of_suit(suit)) or '-'}" for suit in teendo.SUITS)


def half_remembered(rng, cards, forgotten):
    """Return the cards with x for most small ones, and ? for some."""

    def written(card):
        if rng.random() < forgotten:
            return rng.choice(["?", f"?{card.suit}"])
        return f"x{card.suit}" if card.rank < 10 and rng.random() < 0.8 else card

    return " ".join(map(written, cards))


def conditions(rng):
    def term():
        length = rng.choice(["{}+", "{}", "0-{}", "at most {}", ">{}", "no"]).format(rng.randrange(6))
        card = rng.choice(["", "no "]) + rng.choice("AKQJT98") + rng.choice("SHDC♠♥")
        return rng.choice([card, f"{length} {rng.choice(['S', 'H', '♦', 'clubs'])}"])

    seats = rng.sample(["0", "seat 1", "dealer", "caller"], rng.randint(1, 3))
    return "; ".join(f"{seat}: {', '.join(term() for _ in range(rng.randint(1, 3)))}" for seat in seats)


def a_question(rng):
    deal, trump = ending(rng), rng.choice("SHDC")
    question = {"id": rng.choice([7, "#7", "deal"]), "deal": spelled(rng, deal), "game": deal.game, "options": {}}
    if not any(deal.piles) and rng.random() < 0.3:
        question["deal"] = shaped(rng, deal)
    if "sevens_high" in deal.rules.option_names and rng.random() < 0.3:
        question["options"] = {"sevens_high": True}
    if rng.random() < 0.8:
        position = teendo.Position.start(deal, trump, leader=rng.randrange(deal.rules.seats))
        question |= {"trump": trump, "leader": position.to_play}
        for _ in range(rng.randint(0, deal.tricks * deal.rules.seats)):
            position = position.play(rng.choice(list(position.legal)))
        question["played"] = " ".join(position.played) or None
    extras = {"cards": True, "selfish": True, "spread": True, "line_of_play": True, "seat": 1, "rivals": [2, 0, 1]}
    return question | {key: value for key, value in extras.items() if rng.random() < 0.08}


def a_record(rng):
    return _record(rng.randrange(200))


@cache
def _record(seed):
    """Return part of a match of random moves, with some hands known only by their tricks."""
    rng = Random(seed)
    usual = teendo.Rules(rng.choice(teendo.GAMES))
    switches = [name for name in usual.option_names if isinstance(getattr(usual, name), bool)]
    rules = teendo.Rules(usual, **{name: rng.random() < 0.5 for name in switches})
    names = rng.choice(_NAMES)
    state = teendo.GameState.start(rules, seed=seed, players=names and names[: rules.seats])
    for _ in range(rng.choice([2, 8, 20, 70])):
        if state.phase == teendo.Phase.OVER:
            break
        if state.phase == teendo.Phase.PLAY and not state.position.played and rng.random() < 0.6:
            winners = rng.choices(range(rules.seats), k=rules.tricks)
            with suppress(teendo.TeendoError):
                state = state.with_tricks([winners.count(seat) for seat in range(rules.seats)])
                state = teendo.parse_record(teendo.format_record(state))
        if state.legal:
            state = state.apply(rng.choice(state.legal))
    return teendo.format_record(state)


def odd_value(rng):
    return rng.choice(rng.choice([ODD_VALUES, ODD_VALUES, WORDS, SIGNS]))


def damaged(rng, text):
    """Return the text after a few slips, each to its letters, its words or its lines."""
    for _ in range(rng.choice([1, 1, 1, 2, 3, 8])):
        parts = rng.choice([list, _TOKEN.findall, _TOKEN.findall, lambda text: text.splitlines(True)])(text) or [""]
        here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
        match rng.randrange(9):
            case 0:
                del parts[here : here + rng.choice([1, 1, 2, 5, len(parts)])]
            case 1:
                parts[here], parts[there] = parts[there], parts[here]
            case 2:
                parts.insert(here, parts[there])
            case 3:
                parts[here] = rng.choice(WORDS)
            case 4:
                parts.insert(here, rng.choice(SIGNS))
            case 5:
                parts.insert(here, " ".join(rng.choices(WORDS, k=rng.randint(1, 3))) + rng.choice(" \n:"))
            case 6:
                parts[here] = rng.choice([str.upper, str.lower, str.title])(parts[here])
            case 7:
                parts[here] = "".join(_look_alike(rng, letter) for letter in parts[here])
            case 8:
                parts[here] = parts[here][:100] * rng.choice([2, 2, 3, 3, 40, 5_000 // (len(parts[here]) + 1)])
        text = "".join(parts)
    return text


def _look_alike(rng, letter):
    twins = {"i": "İı", "s": "ſß", "k": "K", " ": "\xa0\t", "-": "–−", '"': "“”", "1": "١¹１", "2": "२²", "0": "०"}
    return rng.choice(twins.get(letter.lower(), letter))


def saved(rng, text):
    """Return the text as a file, now and then with a damaged byte."""
    data = bytearray(
        text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"])).encode(rng.choice(_ENCODINGS), "replace")
    )
    if rng.random() < 0.1:
        place = rng.randint(0, len(data))
        data[place : place + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
    return bytes(data)


def damaged_array(rng, words):
    """Return the rows of hands with wrong bits, and in a wrong or merely unusual dtype, shape or layout."""
    for _ in range(rng.choice([0, 0, 0, 1, 3]) if words.size else 0):
        row, seat = rng.randrange(len(words)), rng.randrange(3)
        flipped = int(words[row, seat]) ^ 1 << rng.randrange(64)
        words[row, seat] = rng.choice([flipped, flipped, words[row, seat - 1], 0, 2**64 - 1, rng.getrandbits(64)])
    dtypes = [">u8", ">i8", "i8", "u4", "i1", "f8", "c16", "?", "O", "U20", "S20", "T", "m8[s]", "V8", [("a", "u8")]]
    changes = [
        lambda array: array.astype(rng.choice(dtypes)),
        lambda array: array.reshape(rng.choice([(-1,), (-1, 1), (1, -1), (-1, 3, 1), (3, -1)])),
        lambda array: array[::-1, ::-1],
        lambda array: np.repeat(array, 2, axis=1)[:, ::2],
        lambda array: np.broadcast_to(array[:1], (rng.randrange(70), 3)),
        lambda array: np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
        lambda array: np.ma.masked_equal(array, 0),
        lambda array: array[0, 0, ...],
        lambda array: array[:, :2],
        lambda array: array.view(np.recarray),
        np.asfortranarray,
        np.transpose,
        np.ndarray.tolist,
        memoryview,
    ]
    for change in rng.sample(changes, rng.choice([0, 1, 1, 2])):
        with suppress(Exception):  # Not every change can follow every other.
            words = change(words)
    return words


DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
#: A sound question of each kind.
VALID = {
    "solve": {"deal": DEAL, "trump": "C", "played": "AH xH", "seat": 0, "cards": True},
    "discard": {"deal": "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J.", "trump": "C", "discard": "9S 8C"},
    "review": {"deal": DEAL, "trump": "C", "played": "AH 9H", "exact_only": True},
    "trump": {"cards": "AS KS 7S AH 9C", "samples": 8},
    "advise": {"hand": "Q9.AKT9.T.AKT9", "trump": "C", "events": ["0: pull 9H from 1"], "up": [1, -1, 0], "samples": 8},
    "simulate": {"deal": "AKJ87.J9..QJ8 ? ?", "trump": "S", "where": "1: 2+ S", "samples": 4},
    "claim": {"hand": "AKQJ.AK.AK.AK", "trump": "S", "seat": 0, "played": "AS 7S 8S"},
    "why": {"hand": "K7.AKT8.AT8.8", "trump": "H", "choice": "KS"},
    "bot": {"bot": "quick", "hand": "AKJ87.J9..QJ8", "trump": "C", "played": "AH"},
    "referee": {"record": f"seed: 1\ndeal: {DEAL}", "action": "trump S"},
    "deal": {"game": "7-8", "seed": 1, "where": "0: 3+ S"},
    "rules": {"game": "532", "options": {"quotas": [4, 4, 2]}},
    "position": {"deal": DEAL, "trump": "C", "played": "AH", "leader": 0},
    "record": {"deal": DEAL, "trump": "C", "played": "AH", "players": ["A", "B", "C"]},
    "view": {"steps": ["hand AS KS 7S AH 9C", "trump S"], "seat": 0, "up": [1, -1, 0]},
    "tell": {"deal": DEAL, "trump": "C", "played": "AH xH", "players": ["A", "B", "C"]},
    "table": {"game": "7-8", "seed": 1, "players": ["A", "B"], "dealer": "A", "you": "A", "bot": "novice"},
    "lessons": {"hand": "K7.AKT8.AT8.8", "seat": 0, "trump": "H", "played": "KS", "blind": True},
    "puzzle": {"game": "3-2-5", "seed": 4, "tried": ""},
}


ODD = [None, True, -1, 1, 2, 10**30, 0.5, "", "?", "x", "NT", "7-8", "AS", "\0", [], [[]], ["AS", 1], {}, {"a": None}]


def mutated(fields, luck):
    fields, other = dict(fields), luck.choice(list(VALID.values()))
    key = luck.choice([*fields, *other])
    value = fields.get(key)
    if key in fields and isinstance(value, str) and luck.random() < 0.6:
        at = luck.randrange(len(value) + 1)
        fields[key] = value[:at] + luck.choice(["", "x", "?", " ", ".", "7", "\n", value[:at]]) + value[at + 1 :]
    else:
        fields[key] = other[key] if key in other and luck.random() < 0.5 else luck.choice(ODD)
    return fields


UPS = [(2, -1, -1), (-3, 2, 1), (1, 1, -2), (0, -2, 2), (-1, -2, 3), (2, 0, -2)]


def random_action(state, chance):
    """Each verb is as likely as another, or nobody would ever pass. But a view does not show a waived pull."""
    if state.phase == Phase.PULL:
        return state.legal[0]
    verb = chance.choice(sorted({action.verb for action in state.legal}))
    return chance.choice([action for action in state.legal if action.verb == verb])


def typed(view, up):
    """Return what the view's player would type."""
    events = []
    for event in view.events:
        if event.verb in ("trump", "discard", "take") or (event.verb in ("return", "reply") and not event.cards):
            continue
        cards = event.suit or " ".join(event.cards) or "?" * event.count
        events.append(f"{event.seat}: {event.verb} {cards}" + ("" if event.other is None else f" to {event.other}"))
    if view.sand and view.phase == Phase.PLAY and not any(event.verb == "take" for event in view.events):
        events.append(f"{view.caught or 0}: pass")
    sides = (
        " ".join(f"{card}(?)" if card in tops else card for card in shown | tops)
        for shown, tops in zip(view.face_up, view.covering, strict=True)
    )
    return {
        **{name: getattr(view, name) for name in ("hand", "seat", "phase", "trump", "played", "sand", "discard")},
        **{"game": view.rules, "events": events, "face_up": " / ".join(sides), "up": up},
    }
