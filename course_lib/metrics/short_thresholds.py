"""Thresholds that are short enough to read and copy, and pick the very same samples."""

import math
from decimal import ROUND_FLOOR, Decimal

import numpy as np

from .sweep import Sweep


def shortest_between(below: float, score: float, digits: int = 1, kind: type = float) -> float:
    """The threshold with the fewest digits, but at least `digits`, that picks `score` and leaves `below`.

    `kind` is the scores' type, such as np.float32, in which NumPy would compare.
    """
    exact = Decimal(str(kind(score)))
    cuts = (exact.quantize(Decimal(1).scaleb(exact.adjusted() - kept), ROUND_FLOOR) for kept in range(digits - 1, 17))
    return next((float(cut) for cut in cuts if below < float(kind(float(cut))) <= score), score)


def shortened(sweep: Sweep, threshold: float, digits: int = 1) -> float:
    """A threshold that is one of the scores, or infinite, in the fewest digits that give the same counts."""
    threshold = float(sweep.rounded(threshold))
    rank = int(np.searchsorted(sweep.sorted_scores, threshold))
    if rank == sweep.n:
        return threshold
    below = float(sweep.sorted_scores[rank - 1]) if rank else -math.inf
    return shortest_between(below, threshold, digits, sweep.scores.dtype.type)
