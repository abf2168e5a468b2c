"""Check that ten times the input costs each reader about ten times as much: python benches/fuzz_growth.py

Sound input is grown by its hands or lines. Awkward input repeats one short piece up to the reader's limit, alone or
after a start that leads further into the reader. Times are of CPU.
"""

import io
import json
import sys
import time
import warnings
from contextlib import suppress
from itertools import product

import teendo

DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
MOST_RATIO = 20
TOO_QUICK_TO_JUDGE = 0.05  # Seconds.
PIECES = (
    *("a", "A", "1", " ", ".", "-", "*", "_", "♠", "(", "[", "{", ":", ",", "\t", "\n", '"', "#", "=", "|", "\u0301"),
    *("AH", "AS ", "a ", "1 ", "1.", "1-", "1,", "*a ", "a: ", "a - ", "A\n", "a\n", "a:\n", "♠ A  ", "S ", "9:40 "),
    *("A... ", "a A... ", "KS(9D) ", "pile ", "trump ", "[9:40] a: AS\n", "• ", '[A "', "Hand 1 ", "a1 ", "spades"),
)


def batch(text):
    for _ in teendo.read_questions(io.BytesIO(text.encode())):
        pass


#: The reader, its limit on a line or a deal, and the starts.
AWKWARD = {
    "deal": (teendo.parse_deal, 9_900, ("", "Asha: AS\n", "a\tb\tc\n♠ A  ♠ K  ♠ Q\n")),
    "cards": (teendo.parse_cards, 9_900, ("",)),
    "record": (teendo.parse_record, 9_900, ("", "players: A, B, C\ntricks: ", f"deal: {DEAL}\ntrump: C\n")),
    "sheet": (teendo.keep_score, 990, ("", "Asha,Bala,Chitra\n6")),
    "batch": (batch, 60_000, ("", "id,deal\n", '[Board "1"]\n')),
}
_ENDLESS = "options: target=none\nplayers: Asha, Bala, Chitra\n"
_HAND = f"[9:40 PM] Ravi: deal: {DEAL}\nsettled\ntrump - C\ntricks: 5 3 2\n"
SOUND = {
    "record": (teendo.parse_record, 60, lambda count: _ENDLESS + _HAND * count),
    "sheet": (
        lambda text: teendo.keep_score(text, game=teendo.Rules(target=None)),
        500,
        lambda count: "Hand,Asha,Bala,Chitra\n" + "".join(f"{hand + 1},5,3,2\n" for hand in range(count)),
    ),
    "csv": (batch, 1_000, lambda count: "Deal #,Deal\n" + f"#1,{DEAL}\n" * count),
    "json": (batch, 1_000, lambda count: (json.dumps({"hands": DEAL.split()}) + "\n") * count),
    "pbn": (batch, 1_000, lambda count: f'[Board "1"]\n[Deal "N:{DEAL} -"]\n\n' * count),
    "chat": (batch, 300, lambda count: f"[25/12/26, 9:40 PM] Asha: {DEAL}\n" * count),
}


def seconds(read, text):
    start = time.process_time()
    read(text)
    return time.process_time() - start


def refusing(read):
    def attempt(text):
        with suppress(teendo.TeendoError):
            read(text)

    return attempt


def main():
    warnings.simplefilter("ignore")
    faults = 0
    for name, (read, count, make) in SOUND.items():
        read(make(1))
        ratio = seconds(read, make(10 * count)) / min(seconds(read, make(count)) for _ in range(2))
        faults += ratio > MOST_RATIO
        print(f"{name}: {count:,} to {10 * count:,} costs {ratio:.1f} times as much", flush=True)
    for name, (read, size, starts) in AWKWARD.items():
        slowest = 0.0
        for start, piece in product(starts, PIECES):
            small, large = (start + piece * (length // len(piece)) + "!" for length in (size // 10, size))
            taken = seconds(refusing(read), large)
            slowest = max(slowest, taken)
            if taken > TOO_QUICK_TO_JUDGE and (ratio := taken / seconds(refusing(read), small)) > MOST_RATIO:
                faults += 1
                print(
                    f"  {name}: {start[-12:]!r} + {piece!r} takes {taken:.2f} s, {ratio:.0f} times as much", flush=True
                )
        print(f"{name}: the slowest of {len(starts) * len(PIECES)} awkward inputs took {slowest:.2f} s", flush=True)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
