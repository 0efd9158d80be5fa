"""The base of explorers that move a threshold over a sweep."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import traitlets

from ...metrics import Sweep
from ..explorer import Explorer, Threshold, compact_json, json_threshold
from .columns import CELLS, rates
from .slider_stops import Floats, Stops, usual_threshold

_JUST_PAST = 2e-7  # of a score: more than the rounding of a float32


def starting_threshold(sweep: Sweep) -> float:
    usual = usual_threshold(sweep)
    return float(sweep.sorted_scores[sweep.n // 2]) if usual is None else usual


def count_columns(sweep: Sweep, thresholds: Floats, measures: Sequence[str] = ()) -> dict[str, Any]:
    counts = sweep.counts_at(thresholds)
    return (
        {"threshold": [json_threshold(threshold) for threshold in thresholds.tolist()]}
        | {cell: getattr(counts, cell).tolist() for cell in CELLS}
        | {measure: rates(getattr(counts, measure)) for measure in measures}
    )


def sweep_columns(sweep: Sweep, thresholds: Floats, measures: Sequence[str] = ()) -> dict[str, Any]:
    """Also each row's span, from `first` to `last`, so that a page without Python knows any threshold within it."""
    counts = sweep.counts_at(thresholds)
    left_out = counts.tn + counts.fn
    scores = sweep.sorted_scores
    below = np.where(left_out > 0, scores.take(left_out - 1, mode="clip").astype(float), -np.inf)
    last = np.where(left_out < sweep.n, scores.take(left_out, mode="clip").astype(float), np.inf)
    # A span starts just past the score below. Where rounding would still pick that score, it starts at the row's own.
    first = below + abs(np.nan_to_num(below)) * _JUST_PAST + np.finfo(float).tiny
    at_first = sweep.counts_at(first)
    first = np.where(at_first.tn + at_first.fn == left_out, first, thresholds)
    spans = {"first": first, "last": last}
    return count_columns(sweep, thresholds, measures) | {
        name: [json_threshold(end) for end in ends.tolist()] for name, ends in spans.items()
    }


class SweepExplorer(Explorer):
    """A threshold that the table lacks gets a row of its own, so that what is shown is always exact."""

    sweep: Sweep
    stops: Stops
    threshold = Threshold()
    _own_row = traitlets.Unicode("null").tag(sync=True)

    def _rows(self, thresholds: Floats) -> dict[str, Any]:
        raise NotImplementedError

    @traitlets.observe("threshold")
    def _cover_threshold(self, _change: object = None) -> None:
        if self.threshold not in self.stops.every:
            self._own_row = compact_json(self._rows(np.array([self.threshold])))
