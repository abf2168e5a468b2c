# Tricks that a seat can be sure of without seeing the other hands: by one line of play, however the cards lie.
#
# The others are given more than they can have. They share every card that is `out`, each may be void at will, they
# play the cheapest card that does the job, and they lose nothing by discarding. So what is proved here is true.

from bits cimport Cards, at_or_below, count_each, first, lane_of, where_at_least
from luck cimport size_of
from state cimport above, beats


ctypedef struct Proof:
    Cards trumps
    Cards duty    # The trumps, if a seat that cannot follow must play one.
    int patience  # The cards that may still be tried. A search that runs out proves nothing.


cdef inline Cards cashable(Cards mine, Cards out, Cards trumps) noexcept nogil:
    """The cards that a seat on lead can win one after another: trumps first, then the tops, then the long cards."""
    cdef Cards tops = mine & ~at_or_below(out)
    cdef Cards run_out = where_at_least(count_each(tops), count_each(out))
    return tops | mine & run_out if run_out & trumps == trumps else tops & trumps


cdef inline int sure_winners(Cards mine, Cards out, Cards trumps) noexcept nogil:
    return size_of(cashable(mine, out, trumps))


cdef inline bint takes_the_rest(Cards mine, Cards out, Cards trumps) noexcept nogil:
    return cashable(mine, out, trumps) == mine


cdef inline bint sure_after(Proof* proof, Cards mine, Cards out, Cards card, Cards led, Cards best, Cards threats,
                            int need) noexcept nogil:
    """Whether playing `card` makes sure of `need` tricks, this one included. `threats` may still be played to it."""
    cdef Cards trumps = proof.trumps
    proof.patience -= 1
    mine ^= card
    if best and not beats(card, best, trumps):
        return sure_off_lead(proof, mine, out, out, need)
    cdef Cards higher = first(threats & above(card)), ruff = 0 if card & trumps else first(threats & trumps)
    cdef Cards following = 0 if best else first(out & led)  # To my own lead, somebody who has the suit must follow.
    if higher and not sure_when_beaten(proof, mine, out ^ higher, not best and led == trumps, need):
        return False
    if ruff and not sure_off_lead(proof, mine, out ^ ruff, out ^ ruff, need):
        return False
    return sure_on_lead(proof, mine, out ^ following, need - 1)


cdef inline bint sure_when_beaten(Proof* proof, Cards mine, Cards out, bint led_a_trump, int need) noexcept nogil:
    """To my trump lead the third player has either followed, or has no trump to ruff the next trick with."""
    cdef Cards fallen = first(out & proof.trumps) if led_a_trump else 0
    if fallen and not sure_off_lead(proof, mine, out, out & ~proof.trumps, need):
        return False
    return sure_off_lead(proof, mine, out ^ fallen, out ^ fallen, need)


cdef inline bint sure_with_any(Proof* proof, Cards mine, Cards out, Cards best, Cards threats,
                               int need) noexcept nogil:
    """Whether some legal card will do, when I lead or `best` has been led."""
    cdef Cards led = lane_of(best) if best else 0
    cdef Cards card, cards = mine & led or (mine & proof.duty if best else 0) or mine
    while cards and proof.patience > 0:
        card = first(cards & proof.trumps or cards)
        if sure_after(proof, mine, out, card, led or lane_of(card), best, threats, need):
            return True
        cards &= ~(lane_of(card) & first((out | best) & above(card)) - 1)  # With its equals.
    return False


cdef inline bint sure_on_lead(Proof* proof, Cards mine, Cards out, int need) noexcept nogil:
    if sure_winners(mine, out, proof.trumps) >= need:
        return True
    return size_of(mine) >= need and sure_with_any(proof, mine, out, 0, out, need)


cdef inline bint sure_off_lead(Proof* proof, Cards mine, Cards out, Cards threats, int need) noexcept nogil:
    """`threats` are the cards that may be played after mine to the next trick."""
    cdef Cards card, leads = out
    if size_of(mine & proof.trumps & ~at_or_below(out)) >= need:
        return True
    if size_of(mine) < need:
        return False
    while leads:
        card = first(leads)
        if not sure_with_any(proof, mine, out ^ card, card, threats & ~card, need):
            return False
        leads &= ~(lane_of(card) & first(mine & above(card)) - 1)
    return True
