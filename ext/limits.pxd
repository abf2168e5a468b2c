# When a search must give up: a deadline, a flag set by another thread, or a signal such as Ctrl-C.

from libc.stdint cimport uint64_t

cdef extern from "cpu.h" nogil:
    double seconds "cpu_seconds" ()
    uint64_t read_shared "cpu_read_shared" (const uint64_t* word)
    void write_shared "cpu_write_shared" (uint64_t* word, uint64_t value)

cdef extern from "Python.h":
    int PyErr_CheckSignals()  # No `except`: the error stays pending until the search has unwound.

cdef enum:
    NODES_BETWEEN_POLLS = 1024


ctypedef struct Limits:
    uint64_t nodes           # Cards played so far; every search counts its own here.
    uint64_t next_poll
    double deadline
    double next_signal_check  # Infinite off the main thread.
    const uint64_t* flags[2]
    bint stopped             # From here on, results are void and must not be stored.


cdef inline bint signalled() noexcept with gil:
    return PyErr_CheckSignals() != 0


cdef inline bint poll(Limits* limits) noexcept nogil:
    if limits.stopped:
        return True
    cdef double now = seconds()
    limits.stopped = now >= limits.deadline or read_shared(limits.flags[0]) or read_shared(limits.flags[1])
    if now >= limits.next_signal_check and not limits.stopped:
        limits.next_signal_check = now + 0.02  # Rarely, as taking the GIL may mean waiting for it.
        limits.stopped = signalled()
    limits.next_poll = 0 if limits.stopped else limits.nodes + NODES_BETWEEN_POLLS
    return limits.stopped


cdef inline bint must_stop(Limits* limits) noexcept nogil:
    return limits.nodes >= limits.next_poll and poll(limits)
