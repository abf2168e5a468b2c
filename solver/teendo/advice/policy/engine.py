"""The only way in to the compiled playouts."""

import os
from functools import cache

from teendo import _playouts
from teendo._playouts import SCORE_UNIT as SCORE_UNIT
from teendo._playouts import Dealer as Dealer
from teendo._playouts import FastHand as FastHand
from teendo._playouts import Past as Past
from teendo._playouts import moments as moments
from teendo._playouts import over_seatings as over_seatings
from teendo.advice.policy import weights

AVX2 = bool(_playouts.HAS_AVX2) and os.environ.get("TEENDO_PORTABLE") != "1"

NOBODY = -1
YES = 1 << 63  #: The move that defers, asks for a new deal, owes, pulls or takes. A pass is 0.


@cache
def policy(kind: str, avx2: bool) -> _playouts.Policy:
    return _playouts.Policy(weights.decode(weights.file_of(kind).read_bytes()), avx2)
