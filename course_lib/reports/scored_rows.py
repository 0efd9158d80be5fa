"""Some rows of one model, and the figures and intervals that they give."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..metrics import Confusion, Sweep
from ..metrics.area_intervals import area_interval
from ..metrics.comparison import difference_interval
from ..metrics.intervals import Interval, mean_interval, share_interval

RATES = ("precision", "recall", "specificity")
_FEWEST_FOR_AN_AREA = 2  # rows of each class


class Area(NamedTuple):
    value: float
    interval: Interval | None


@dataclass(frozen=True)
class Outcome:
    """What a threshold does. `intervals` has one for each of `RATES`, or None where the rate is undefined."""

    threshold: float
    counts: Confusion
    intervals: dict[str, Interval | None]


@dataclass(frozen=True, eq=False)
class ScoredRows:
    """`cluster` numbers each row's cluster, and is None where the rows are independent."""

    sweep: Sweep
    cluster: NDArray[np.int64] | None

    def where(self, kept: NDArray[np.bool_]) -> "ScoredRows":
        rows = np.flatnonzero(kept)
        sweep = Sweep(self.sweep.y_true[rows], self.sweep.scores[rows])
        return ScoredRows(sweep, None if self.cluster is None else self.cluster[rows])

    def fewest_of_a_class(self) -> int:
        """How many rows, or clusters, the rarer class appears in."""
        y_true = self.sweep.y_true
        if self.cluster is None:
            return min(self.sweep.positives, self.sweep.negatives)
        return min(int(np.count_nonzero(np.bincount(self.cluster[rows]))) for rows in (y_true, ~y_true))

    def area(self, measure: str) -> Area:
        value = getattr(self.sweep, measure)
        if self.fewest_of_a_class() < _FEWEST_FOR_AN_AREA:
            return Area(value, None)
        return Area(value, area_interval(self.sweep, measure, cluster=self.cluster))

    def area_minus(self, other: "ScoredRows", measure: str) -> Area:
        value = getattr(self.sweep, measure) - getattr(other.sweep, measure)
        if self.fewest_of_a_class() < _FEWEST_FOR_AN_AREA:
            return Area(value, None)
        return Area(value, difference_interval(self.sweep, other.sweep, measure, cluster=self.cluster))

    def outcome(self, threshold: float) -> Outcome:
        y_true, flagged = self.sweep.y_true, self.sweep.scores >= threshold
        intervals = {
            "precision": self.share(y_true, among=flagged),
            "recall": self.share(flagged, among=y_true),
            "specificity": self.share(~flagged, among=~y_true),
        }
        return Outcome(threshold, self.sweep.at(threshold), intervals)

    def share(self, hits: NDArray[np.bool_], among: NDArray[np.bool_]) -> Interval | None:
        """The share of some rows that are hits. None if there are no such rows."""
        total = int(np.count_nonzero(among))
        if not total:
            return None
        if self.cluster is None:
            return share_interval(int(np.count_nonzero(hits & among)) / total, total)
        rows = np.flatnonzero(among)
        return mean_interval(hits[rows], cluster=self.cluster[rows])

    def mean(self, values: NDArray[Any]) -> Interval:
        return mean_interval(values, cluster=self.cluster)
