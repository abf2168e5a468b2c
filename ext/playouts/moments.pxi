# The sums behind a weighted mean and its interval. Advice has too many deals to add them up in Python.

ctypedef signed char Small

ctypedef fused Figure:
    Small
    double


def moments(values, less, const double[::1] weights not None):
    """For `values` less those of `less`, which may be empty: the sums of w, w * x, w**2 and (w * (x - mean))**2."""
    if memoryview(values).format == "d":  # Cython's own choice between the types would import numpy.
        return sums[double](values, less, weights)
    return sums[Small](values, less, weights)


cdef tuple sums(const Figure[::1] values, const Figure[::1] less, const double[::1] weights):
    cdef Py_ssize_t at, count = len(values)
    cdef bint gaps = len(less) > 0
    cdef double weight = 0, total = 0, squares = 0, spread = 0, mean, off
    if not count or len(weights) < count or (gaps and len(less) < count):
        raise ValueError("the columns differ in length")
    for at in range(count):
        weight += weights[at]
        squares += weights[at] * weights[at]
        total += weights[at] * (values[at] - (less[at] if gaps else 0))
    mean = total / weight
    for at in range(count):
        off = weights[at] * (values[at] - (less[at] if gaps else 0) - mean)
        spread += off * off
    return weight, total, squares, spread


def over_seatings(const signed char[::1] values not None, const double[::1] chances not None, double[::1] means):
    """Fill in the weighted mean of each run of SEATINGS values. The `chances` start again with each column."""
    cdef Py_ssize_t run, at
    cdef double total, weight
    if len(values) != SEATINGS * len(means) or not len(chances) or len(values) % len(chances):
        raise ValueError("the columns differ in length")
    for run in range(len(means)):
        total = weight = 0
        for at in range(run * SEATINGS, (run + 1) * SEATINGS):
            total += chances[at % len(chances)] * (values[at] - values[run * SEATINGS])
            weight += chances[at % len(chances)]
        means[run] = values[run * SEATINGS] + (total / weight if total else 0)  # Whole, if they all agree.
