"""Choose a bounded set of thresholds that covers a sweep of any size: round ones, and ones spread along its curves."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...language import tr
from ...metrics import Sweep
from ...metrics.short_thresholds import shortened

Floats = NDArray[np.float64]
FEW_SCORES = 120  # up to this many distinct scores, each has its own bar and its own place on the slider
_CROWDED = 1 / 50  # half the scores within this share of the axis from 0 call for a log axis
_MOST_DECADES = 8
_TAIL = 0.005  # the share of each class that a default axis may leave out at either end


def require_sweep(sweep: object, argument: str = "sweep") -> None:
    if not isinstance(sweep, Sweep):
        raise InputError(
            tr(
                f"{argument} must be a Sweep. Make one with cl.Sweep(y_true, scores).",
                f"{argument} 应是 Sweep，请先用 cl.Sweep(y_true, scores) 创建。",
            )
        )


def round_values(low: float, high: float, at_least: int, leading: Sequence[int] = (5, 1)) -> Floats:
    """Multiples of the largest round step that cuts the range into `at_least` parts, covering both ends."""
    start, end = Decimal(repr(float(low))), Decimal(repr(float(high)))
    widest = (end - start) / at_least
    step = next(size for digit in leading if (size := Decimal(digit).scaleb(widest.adjusted())) <= widest)
    values = np.unique([float(i * step) for i in range(math.floor(start / step), math.ceil(end / step) + 1)])
    return values[np.isfinite(values)]


def landmarks(sweep: Sweep, count: int) -> Floats:
    """About `count` scores, highest first, spread along the PR and ROC curves. All of them if there are no more."""
    if len(sweep.thresholds) <= max(count, FEW_SCORES):
        return sweep.thresholds
    by_recall = np.searchsorted(sweep.tp, np.linspace(0, sweep.positives, count // 2).astype(int))
    by_fpr = np.searchsorted(sweep.fp, np.linspace(0, sweep.negatives, count // 4).astype(int))
    from_the_top = np.geomspace(1, len(sweep.thresholds), count // 4).round().astype(int) - 1
    return sweep.thresholds[np.unique(np.concatenate([by_recall, by_fpr, from_the_top]))]


def usual_threshold(sweep: Sweep) -> float | None:
    """0.5 for probabilities, 0 for signed scores, and None for scores that are neither."""
    lowest, highest = sweep.sorted_scores[[0, -1]]
    return 0.5 if lowest >= 0 and highest <= 1 else 0.0 if lowest < 0 <= highest else None


def _default_view(sweep: Sweep) -> tuple[float, float]:
    usual = usual_threshold(sweep)
    if usual == 0.5:
        return 0, 1
    ends = [] if usual is None else [usual]
    for picked, total in ((sweep.tp, sweep.positives), (sweep.fp, sweep.negatives)):
        if total:
            tail = int(total * _TAIL)
            ends += sweep.thresholds[np.searchsorted(picked, [tail + 1, total - tail])].tolist()
    low, high = min(ends), max(ends)
    margin = high / 50 - low / 50 or max(abs(low), 1) / 2
    return max(low - margin, np.finfo(float).min), min(high + margin, np.finfo(float).max)


def _log_grid(sweep: Sweep, high: float, detail: int) -> Floats | None:
    """Round values along a log axis, if the scores crowd so near 0 that an even axis would hide them in one bar."""
    above_zero = sweep.sorted_scores[np.searchsorted(sweep.sorted_scores, 0, side="right") :]
    if sweep.sorted_scores[0] < 0 or len(sweep.thresholds) <= FEW_SCORES:
        return None
    if above_zero[len(above_zero) // 2] >= high * _CROWDED:
        return None
    top = math.ceil(math.log10(high))
    bottom = max(math.floor(math.log10(above_zero[int(len(above_zero) * _TAIL)])), top - _MOST_DECADES)
    exponents = np.linspace(bottom, top, (top - bottom) * (detail // (top - bottom)) + 1)
    return np.unique([float(f"{10.0**exponent:.2g}") for exponent in exponents])


def _checked_view(view: Any) -> tuple[float, float]:
    try:
        low, high = map(float, view)
    except (TypeError, ValueError):
        low = high = math.nan
    if not -math.inf < low < high < math.inf:
        raise InputError(
            tr(
                f"view= takes the two ends of the score axis, lower first, such as (-5, 5), not {view!r}.",
                f"view= 应是分数轴的两端，小的在前，例如 (-5, 5)，而不是 {view!r}。",
            )
        )
    return low, high


@dataclass(frozen=True, eq=False)
class Stops:
    """`grid` is the round values of the score axis, `slider` what the slider reaches, `every` the whole table."""

    grid: Floats
    slider: Floats
    every: Floats
    log: bool

    @classmethod
    def covering(cls, sweep: Sweep, view: Any, named: Iterable[float], *, detail: int = 200) -> "Stops":
        low, high = _default_view(sweep) if view is None else _checked_view(view)
        log_grid = _log_grid(sweep, high, detail) if view is None else None
        grid = round_values(low, high, at_least=detail) if log_grid is None else log_grid
        scores = sweep.sorted_scores
        marks = landmarks(sweep, detail)
        # A landmark that picks the same samples as a round value adds nothing.
        ranks = np.searchsorted(scores, marks)
        new = (ranks > 0) & ~np.isin(ranks, np.searchsorted(scores, sweep.rounded(grid)))
        cuts = [shortened(sweep, mark) for mark in marks[new].tolist()]
        everything = min(grid[0], shortened(sweep, float(scores[0])))
        slider = np.unique([everything, *grid, *(cuts if len(sweep.thresholds) <= FEW_SCORES else ()), math.inf])
        return cls(grid, slider, np.unique([*slider, *cuts, *named]), log_grid is not None)

    @property
    def view(self) -> tuple[float, float]:
        return float(self.grid[0]), float(self.grid[-1])

    def axis(self) -> dict[str, Any]:
        low, high = self.view
        if self.log:
            powers = range(round(math.log10(low)), round(math.log10(high)) + 1)
            ticks = np.array([float(f"1e{power}") for power in powers])
        else:
            ticks = round_values(low, high, 4, leading=(5, 2, 1))
        return {
            "view": self.view,
            "log": self.log,
            "ticks": ticks[(low <= ticks) & (ticks <= high)].tolist(),
            "slider": np.searchsorted(self.every, self.slider).tolist(),
        }
