"""The base of explorers that move a threshold over a sweep."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import traitlets

from ..metrics import Sweep
from .base import Explorer, Threshold, compact_json, json_threshold
from .stops import Floats, Stops, usual_threshold
from .tables import CELLS, rates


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
