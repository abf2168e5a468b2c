"""Alpha-beta on real cards with nothing else, for check_misere.py. It shares no code with ext/."""

cdef struct Table:
    int cards[3][16]  # 16 * suit + rank, or -1 once played.
    int size, trump, must_trump, lone, sign


cdef bint has(Table* table, int seat, int suit):
    for at in range(table.size):
        if table.cards[seat][at] >= 0 and table.cards[seat][at] >> 4 == suit:
            return True
    return False


cdef int search(Table* table, int left, int seat, int turn, int led, int best, int winner, int low, int high):
    """The lone seat's tricks to come times `sign`, which it wants high."""
    cdef int at, card, gain, worth, suit = -1
    cdef bint wins
    if turn == 3:
        gain = table.sign * (winner == table.lone)
        return gain + (search(table, left - 1, winner, 0, -1, -1, -1, low - gain, high - gain) if left > 1 else 0)
    if turn and has(table, seat, led):
        suit = led
    elif turn and table.must_trump and has(table, seat, table.trump):
        suit = table.trump
    for at in range(table.size):
        card = table.cards[seat][at]
        if card < 0 or suit not in (-1, card >> 4):
            continue
        wins = not turn or (card > best if card >> 4 == best >> 4 else card >> 4 == table.trump)
        table.cards[seat][at] = -1
        worth = search(
            table, left, (seat + 1) % 3, turn + 1, led if turn else card >> 4, card if wins else best,
            seat if wins else winner, low, high,
        )
        table.cards[seat][at] = card
        if seat == table.lone:
            low = max(low, worth)
        else:
            high = min(high, worth)
        if low >= high:
            break
    return low if seat == table.lone else high


def guarantees(hands, int trump, bint must_trump, int sign, int leader):
    cdef Table table
    table.size, table.trump, table.must_trump, table.sign = len(hands[0]), trump, must_trump, sign
    for seat, hand in enumerate(hands):
        for at, card in enumerate(hand):
            table.cards[seat][at] = card
    found = []
    for seat in range(3):
        table.lone = seat
        found.append(sign * search(&table, table.size, leader, 0, -1, -1, -1, -table.size - 1, table.size + 1))
    return tuple(found)
