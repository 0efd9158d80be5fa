"""Scores reduced to what the two areas can see of them.

The distinct scores of the positives are the edges. A row lies below the first edge (slot 0), on it (1), between it
and the next (2), and so on. An area depends only on how many rows of each class lie in each slot.
"""

import numpy as np
from numpy.typing import NDArray

from .sweep import Sweep


def slot_counts(sweep: Sweep) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How many positives, and how many negatives, lie in each slot."""
    edges, on_edges = np.unique(sweep.scores[sweep.y_true], return_counts=True)
    starts = np.searchsorted(sweep.sorted_scores, edges)
    ends = starts + on_edges
    # A second search is needed only where a negative shares the score.
    tied = np.flatnonzero(sweep.sorted_scores.take(ends, mode="clip") == edges)
    ends[tied] = np.searchsorted(sweep.sorted_scores, edges[tied], side="right")
    bounds = np.zeros(2 * len(edges) + 2, dtype=np.int64)
    bounds[1:-1:2], bounds[2:-1:2], bounds[-1] = starts, ends, sweep.n
    positives = np.zeros(2 * len(edges) + 1, dtype=np.int64)
    positives[1::2] = on_edges
    return positives, np.diff(bounds) - positives


def row_slots(sweep: Sweep, rows_in_slots: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each row's slot."""
    slots = np.empty(sweep.n, dtype=np.int64)
    slots[np.argsort(sweep.scores)] = np.repeat(np.arange(len(rows_in_slots)), rows_in_slots)
    return slots
