"""Whether scores can be read as probabilities: of the samples scored 0.3, are 30% positive?"""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..language import tr
from .sweep import Sweep

MOST_BINS = 1000
_STRATEGIES = "quantile, uniform, balanced"


@dataclass(frozen=True, eq=False)
class CalibrationBins:
    """One entry for each bin that holds a sample, lowest scores first."""

    lowest: NDArray[np.float64]  # the lowest score in the bin
    rows: NDArray[np.int64]
    positives: NDArray[np.int64]
    mean_score: NDArray[np.float64]

    @property
    def observed(self) -> NDArray[np.float64]:
        """The share of each bin that is positive."""
        return self.positives / self.rows


def are_probabilities(sweep: Sweep) -> bool:
    """Whether every score lies from 0 to 1."""
    return bool(sweep.sorted_scores[0] >= 0 and sweep.sorted_scores[-1] <= 1)


def brier_score(sweep: Sweep) -> float:
    """The mean squared gap between a probability and its outcome, 1 or 0. Lower is better.

    >>> from course_lib.metrics.calibration import brier_score
    >>> brier_score(cl.Sweep([0, 1], [0.5, 1.0]))
    0.125
    """
    return float(squared_errors(sweep).mean())


def squared_errors(sweep: Sweep) -> NDArray[np.float64]:
    """Each sample's part in the Brier score."""
    _require_probabilities(sweep)
    gaps = np.subtract(sweep.scores, sweep.y_true, dtype=np.float64)
    return np.square(gaps, out=gaps)


def calibration_bins(sweep: Sweep, bins: int = 10, strategy: str = "quantile") -> CalibrationBins:
    """Group the samples by score, to set each group's mean score against its share of positives.

    bins: how many groups at most. Equal scores stay together, and a score on an edge joins the lower bin.
    strategy: "quantile" for bins with equally many samples, or "uniform" for bins of equal width. "balanced" is
        like "quantile", but cuts finer among the high scores, which would share one bin where positives are rare.

    >>> from course_lib.metrics.calibration import calibration_bins
    >>> found = calibration_bins(cl.Sweep([0, 0, 0, 1], [0.1, 0.1, 0.5, 1.0]), bins=2)
    >>> found.mean_score.tolist(), found.observed.tolist()
    ([0.1, 0.75], [0.0, 0.5])
    """
    _require_probabilities(sweep)
    if not isinstance(bins, Integral) or not 1 <= bins <= MOST_BINS:
        raise InputError(
            tr(
                f"bins must be a whole number from 1 to {MOST_BINS:,}, not {bins!r}.",
                f"bins 应是 1 到 {MOST_BINS:,} 之间的整数，而不是 {bins!r}。",
            )
        )
    scores = sweep.sorted_scores
    if strategy == "quantile":
        edges = scores[np.arange(1, bins) * (sweep.n - 1) // bins]
    elif strategy == "uniform":
        edges = np.linspace(0, 1, bins + 1)[1:-1]
    elif strategy == "balanced":
        # Half of a sample's weight is for being a sample, and half for its part in the expected positives.
        weights = np.add(scores, scores.mean(), dtype=np.float64)
        running = np.cumsum(weights, out=weights)
        edges = scores[np.searchsorted(running, running[-1] * np.arange(1, bins) / bins)]
    else:
        raise InputError(tr(f"strategy must be one of: {_STRATEGIES}.", f"strategy 只能是：{_STRATEGIES}。"))
    bounds = np.unique([0, *np.searchsorted(scores, edges, side="right"), sweep.n])
    starts, rows = bounds[:-1], np.diff(bounds)
    lowest = scores[starts].astype(np.float64)
    positives = np.diff(sweep.counts_at(lowest).fn, append=sweep.positives)
    return CalibrationBins(lowest, rows, positives, np.add.reduceat(scores, starts, dtype=np.float64) / rows)


def _require_probabilities(sweep: Sweep) -> None:
    if not are_probabilities(sweep):
        low, high = sweep.sorted_scores[[0, -1]]
        raise InputError(
            tr(
                f"Calibration needs probabilities, but the scores run from {low:g} to {high:g}. Use predict_proba.",
                f"评估校准需要概率，但这些分数的范围是 {low:g} 至 {high:g}。请改用 predict_proba 的结果。",
            )
        )
