# Arrays of positions, solved with no Python work for a row. Included by _search.pyx.
#
# A position's row is seven words, as in Layout: three hands, the open trick's two cards or 0, trump, leader.

from moves cimport legal_cards
from root cimport bit_of


cdef bint read_row(Root* root, Layout* layout, const uint64_t* row) noexcept nogil:
    """Set up from a row, and return whether it is a position that legal play can reach."""
    layout.hand[0], layout.hand[1], layout.hand[2] = row[0], row[1], row[2]
    layout.trick[0], layout.trick[1], layout.turn = row[3], row[4], 2 if row[4] else row[3] != 0
    layout.trump, layout.leader = <int>row[5], <int>row[6]
    if row[5] > MISERE or row[6] > 2 or not is_sound(layout):
        return False
    set_up(root, layout)
    return layout.turn < 2 or legal_cards(&root.position, &root.trick, 1) & bit_of(root, 1, row[4]) != 0


def first_bad_row(const uint64_t[:, ::1] rows, tuple house, Cards pack):
    """Return the number of the first row that is no position of this pack's cards, or None."""
    cdef Layout layout
    cdef Root root
    cdef Py_ssize_t row
    if rows.shape[1] != 7:
        raise ValueError("not rows of positions")
    layout.promoted[0], layout.promoted[1], layout.must_trump = house
    for row in range(rows.shape[0]):
        if (rows[row, 0] | rows[row, 1] | rows[row, 2]) & ~pack or not read_row(&root, &layout, &rows[row, 0]):
            return row
    return None


def fill_positions(
    Searcher searcher not None, const uint64_t[:, ::1] rows, tuple house, int8_t[:, ::1] now,
    int8_t[:, :, :, ::1] after=None,
):
    """Fill `now[row, seat]` with guarantees, and `after[row, suit, rank, seat]` with those after each legal card."""
    cdef Layout layout
    cdef Root root
    cdef CardValues values
    cdef Py_ssize_t row, count = rows.shape[0]
    cdef int seat
    cdef bint each_card = after is not None
    if rows.shape[1] != 7 or (now.shape[0], now.shape[1]) != (count, 3) or each_card and (
        (after.shape[0], after.shape[1], after.shape[2], after.shape[3]) != (count, 4, 13, 3)
    ):
        raise ValueError("the arrays do not match")
    layout.promoted[0], layout.promoted[1], layout.must_trump = house
    with nogil:
        for row in range(count):
            if not read_row(&root, &layout, &rows[row, 0]):
                raise ValueError("not a position")
            searcher.turn_to(layout.hand[0], layout.hand[1])
            if each_card:
                list_runs(&values, &root)
                for seat in range(3):
                    value_runs(&searcher.search, &root, seat, &values)
                copy_values(&root, &values, &after[row, 0, 0, 0])
            else:
                values.now = guarantees(&searcher.search, &root)
            for seat in range(3):
                now[row, seat] = <int8_t>as_tricks(&root, values.now.lower[seat])
            if searcher.search.limits.stopped:
                break
    searcher.catch_signal()


cdef void copy_values(const Root* root, const CardValues* values, int8_t* by_card) noexcept nogil:
    cdef Cards cards
    cdef int i, bit, at, seat
    for i in range(values.size):
        cards = values.real[i]
        while cards:
            bit = first_bit(cards)
            at = 3 * (13 * (bit >> 4) + (bit & 15))
            for seat in range(3):
                by_card[at + seat] = <int8_t>as_tricks(root, values.after[i].lower[seat])
            cards &= cards - 1
