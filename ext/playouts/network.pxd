# The learned policy: each fact about a choice picks one row of weights, and the rows add up to its score.
# docs/sampling.md describes the facts, the file and the training.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

cdef extern from "cpu.h" nogil:
    bint has_avx2 "cpu_has_avx2" ()

cdef extern from "network.h" nogil:
    enum:
        WIDTH "NET_WIDTH"
        NARROW "NET_NARROW"
        OWN "NET_OWN"
        MOST_SHARED "NET_SHARED"
    void net_score(int, const int16_t*, const int16_t*, const int*, int, const int*, int, int, int*)
    void net_score_avx2(int, const int16_t*, const int16_t*, const int*, int, const int*, int, int, int*)

cdef enum:
    MOST_OPTIONS = 36  # Four cards can come from the bottoms of four suits in 35 ways.
    STYLES = 5         # Of playing the cards. Style 0 is the strongest, and alone makes the choices before play.
    ROW_SCALE = 16     # A row's weights are in 16ths, and those of the output in 256ths.
    OUTPUT_SCALE = 256
    SCORE_SCALE = ROW_SCALE * OUTPUT_SCALE  # An option that scores this much more is e times as likely.


ctypedef struct Style:
    int width
    int16_t* rows  # Row 0 is all zeros.
    int16_t output[WIDTH]


ctypedef struct Network:
    Style styles[STYLES]
    bint avx2
    const Network* without_trumps[2]  # For no trump and for misère, in a game that has them; or NULL.
    # By byte of a lane: its cards, and its bits read in base 3. By two such numbers added: see `whose`.
    uint8_t count[256]
    uint16_t ternary[256]
    uint8_t squeezed[6561]


ctypedef struct Options:
    int count
    uint64_t moves[MOST_OPTIONS]
    int scores[MOST_OPTIONS]
    int own[MOST_OPTIONS][OWN]  # The rows for each option,
    int shared[MOST_SHARED]     # and those for all of them.
    int own_count, shared_count


cdef inline void fill_tables(Network* net) noexcept nogil:
    cdef int byte, number, rest, place
    net.count[0] = net.ternary[0] = 0
    for byte in range(1, 256):
        net.count[byte] = net.count[byte >> 1] + (byte & 1)
        net.ternary[byte] = 3 * net.ternary[byte >> 1] + (byte & 1)
    for number in range(6561):
        net.squeezed[number], rest, place = 0, number, 0
        while rest:
            net.squeezed[number] |= (rest % 3 == 2) << place
            place += rest % 3 != 0
            rest //= 3


cdef inline int count_in(const Network* net, uint64_t lane) noexcept nogil:
    """The cards in the lowest lane of a word."""
    return net.count[lane & 255] + net.count[lane >> 8 & 255]


cdef inline int whose(const Network* net, uint64_t mine, uint64_t live) noexcept nogil:
    """Five bits for the top five live cards of the lowest lane: 1 if it is mine."""
    cdef int high = net.squeezed[net.ternary[live >> 8 & 255] + net.ternary[mine >> 8 & 255]]
    cdef int low = net.squeezed[net.ternary[live & 255] + net.ternary[mine & 255]]
    return (high << net.count[live & 255] | low) << 5 >> count_in(net, live) & 31


cdef inline int whose_lowest(const Network* net, uint64_t mine, uint64_t live) noexcept nogil:
    """The same for the bottom five. In a shorter suit, the bits left over are the high ones."""
    cdef int high = net.squeezed[net.ternary[live >> 8 & 255] + net.ternary[mine >> 8 & 255]]
    return (high << net.count[live & 255] | net.squeezed[net.ternary[live & 255] + net.ternary[mine & 255]]) & 31


cdef inline const Network* for_contract(const Network* net, int trump) noexcept nogil:
    """Before the call there is no trump, so that network also makes the call."""
    return net.without_trumps[trump - 4] if trump >= 4 and net.without_trumps[0] else net


cdef inline void score(const Network* net, int number, Options* options) noexcept nogil:
    cdef const Style* style = &net.styles[number]
    if options.count == 1:
        options.scores[0] = 0
    elif net.avx2:
        net_score_avx2(style.width, style.rows, style.output, options.shared, options.shared_count, options.own[0],
                       options.own_count, options.count, options.scores)
    else:
        net_score(style.width, style.rows, style.output, options.shared, options.shared_count, options.own[0],
                  options.own_count, options.count, options.scores)


cdef inline int best_option(const Options* options) noexcept nogil:
    cdef int option, best = 0
    for option in range(1, options.count):
        best = option if options.scores[option] > options.scores[best] else best
    return best


cdef inline void likelihoods(const Options* options, double softness, double* chances) noexcept nogil:
    """A softmax of the scores over `softness`. It takes no exp(), whose last digit differs between machines."""
    cdef int option, top = options.scores[best_option(options)]
    cdef double chance, whole = 0
    for option in range(options.count):
        chance = 1 / (1 + (top - options.scores[option]) / (64 * softness * SCORE_SCALE))
        for _ in range(6):
            chance *= chance
        chances[option] = chance
        whole += chance
    for option in range(options.count):
        chances[option] /= whole
