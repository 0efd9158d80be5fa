"""Whether two models that scored the same rows really differ."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .area_intervals import area_as_share, check_auc_method, class_sizes
from .clusters import cluster_codes
from .influence import AREAS, Influence
from .intervals import Interval, Share, require_choice, z_for
from .sweep import Sweep


@dataclass(frozen=True)
class Comparison:
    """What `compare_auc` found. `difference` is A's AUC minus B's, and `p_value` is two-sided.

    >>> cl.compare_auc([1, 1, 0, 0], [4, 3, 2, 1], [4, 2, 3, 1]).difference.estimate
    0.25
    """

    auc_a: float
    auc_b: float
    difference: Interval
    z: float
    p_value: float

    def __str__(self) -> str:
        p = "p < 1e-300" if self.p_value < 1e-300 else f"p = {self.p_value:.2g}"
        return f"AUC  A {self.auc_a:.4f}  B {self.auc_b:.4f}\nA - B = {self.difference}\nz = {self.z:.2f}  {p}"


def compare_auc(
    y_true: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
    cluster: ArrayLike | None = None,
    method: str = "score",
) -> Comparison:
    """Test whether two models that scored the same rows have the same AUC.

    The other arguments are `auc_interval`'s. `method="delong"` is the textbook test.

    >>> y = np.arange(200) < 100
    >>> noise = np.random.RandomState(0).normal(size=200)
    >>> cl.compare_auc(y, 2 * y + noise, y + noise).p_value < 0.05
    True
    """
    check_auc_method(method, cluster)
    a, b = (Sweep(y_true, scores, positive=positive) for scores in (scores_a, scores_b))
    if method == "delong":
        difference, z = _delong_test(a, b, level)
    else:
        pair = _pair(a, b, "roc_auc", cluster)
        difference, z = pair.interval(level), pair.z()
    return Comparison(a.roc_auc, b.roc_auc, difference, z, math.erfc(abs(z) / math.sqrt(2)))


def difference_interval(
    a: Sweep, b: Sweep, measure: str, level: float = 0.95, *, cluster: ArrayLike | None = None
) -> Interval:
    """A's "roc_auc" or "average_precision" minus B's, for two sweeps of the same rows."""
    require_choice("measure", measure, AREAS)
    if not np.array_equal(a.y_true, b.y_true):
        raise InputError(tr("The two models must score the same rows.", "两个模型必须给同一批样本打分。"))
    return _pair(a, b, measure, cluster).interval(level)


@dataclass(frozen=True)
class _Pair:
    """Two intervals joined into one for their difference, by Newcombe's (1998) squaring and adding."""

    a: Share
    b: Share
    correlation: float
    error: float  # the standard error of the difference

    def interval(self, level: float) -> Interval:
        return Interval(self.a.value - self.b.value, *self._ends(z_for(level)), level)

    def z(self) -> float:
        """The z at which the interval first reaches 0, so that the test and the interval agree."""
        excludes, includes = 0.0, 10_000.0
        for _ in range(50):
            middle = (excludes + includes) / 2
            low, high = self._ends(middle)
            if low <= 0 <= high:
                includes = middle
            else:
                excludes = middle
        return math.copysign(excludes, self.a.value - self.b.value)

    def _ends(self, z: float) -> tuple[float, float]:
        a, b = self.a.value, self.b.value
        (a_low, a_high), (b_low, b_high) = self.a.ends(z), self.b.ends(z)
        # Joining lopsided intervals can cancel too much, so neither side may be shorter than the plain z errors.
        below = max(self._join(a - a_low, b_high - b), z * self.error)
        above = max(self._join(a_high - a, b - b_low), z * self.error)
        return max(-1.0, a - b - below), min(1.0, a - b + above)

    def _join(self, one: float, other: float) -> float:
        return math.sqrt((one - other) ** 2 + 2 * (1 - self.correlation) * one * other)


def _pair(a: Sweep, b: Sweep, measure: str, cluster: ArrayLike | None) -> _Pair:
    codes = None if cluster is None else cluster_codes(cluster, a.n)
    on_a, on_b = (_influences(sweep, measure, codes) for sweep in (a, b))
    variance_a, variance_b = float(np.square(on_a).sum()), float(np.square(on_b).sum())
    scale = math.sqrt(variance_a * variance_b)
    correlation = min(1.0, float((on_a * on_b).sum()) / scale) if scale else 0.0
    if correlation > 0:
        correlation *= 1 - 1 / min(class_sizes(a, codes))  # on the next row, the models might disagree
    share_a, share_b = area_as_share(a, measure, variance_a, codes), area_as_share(b, measure, variance_b, codes)
    return _Pair(share_a, share_b, correlation, error=math.sqrt(np.square(on_a - on_b).sum()))


def _influences(sweep: Sweep, measure: str, codes: NDArray[np.int64] | None) -> NDArray[Any]:
    of_rows = Influence(sweep, measure).of_rows()
    return of_rows if codes is None else np.bincount(codes, of_rows)


def _delong_test(a: Sweep, b: Sweep, level: float) -> tuple[Interval, float]:
    error = math.sqrt(np.square(Influence(a, "roc_auc").of_rows() - Influence(b, "roc_auc").of_rows()).sum())
    difference = a.roc_auc - b.roc_auc
    if difference and error < 1e-15:
        raise InputError(
            tr(
                f"The AUCs are {a.roc_auc:g} and {b.roc_auc:g}, and every sample shows the same difference, so "
                "DeLong's test has no variation to measure. Leave out method= to use the default test.",
                f"两个 AUC 分别是 {a.roc_auc:g} 和 {b.roc_auc:g}，而且每个样本上的差异都相同，"
                "DeLong 检验无从估计波动。请去掉 method=，改用默认的检验。",
            )
        )
    reach = z_for(level) * error
    interval = Interval(difference, max(-1.0, difference - reach), min(1.0, difference + reach), level)
    return interval, difference / error if difference else 0.0
