"""A row of counts for each threshold, and the base of the explorers that move a threshold over them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from ..metrics import Sweep
from ..metrics.measures import Counts
from .explorer import Explorer, Threshold, checked_threshold, compact_json, json_threshold
from .shared.columns import CELLS, rates
from .shared.slider_stops import Floats, Stops, usual_threshold


def starting_threshold(sweep: Sweep, given: float | None = None) -> float:
    if given is not None:
        return checked_threshold(given)
    usual = usual_threshold(sweep)
    return float(sweep.sorted_scores[sweep.n // 2]) if usual is None else usual


def counts_at(sweep: Sweep, thresholds: ArrayLike) -> Counts:
    """The counts that `scores >= threshold` gives for each threshold typed as a plain number, float32 scores too."""
    return sweep.counts_at(sweep.rounded(thresholds))


def _json_thresholds(thresholds: Floats) -> list[float | str]:
    return [json_threshold(threshold) for threshold in thresholds.tolist()]


def count_columns(sweep: Sweep, thresholds: Floats, measures: Sequence[str] = ()) -> dict[str, Any]:
    """Any threshold from a row's `first` to its `last` has the row's counts, so a saved page can take it as typed."""
    counts = counts_at(sweep, thresholds)
    left_out, scores = counts.tn + counts.fn, sweep.sorted_scores
    below = np.where(left_out > 0, scores.take(left_out - 1, mode="clip"), -np.inf)
    with np.errstate(over="ignore"):
        first = np.nextafter(below.astype(sweep.scores.dtype), np.inf)
    last = np.where(left_out < sweep.n, scores.take(left_out, mode="clip"), np.inf)
    return {
        "threshold": _json_thresholds(thresholds),
        "first": _json_thresholds(first),
        "last": _json_thresholds(last),
        **{cell: getattr(counts, cell).tolist() for cell in CELLS},
        **{measure: rates(getattr(counts, measure)) for measure in measures},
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
