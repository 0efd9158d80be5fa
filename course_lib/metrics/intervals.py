"""Wilson's interval, on which every default interval rests. docs/intervals.md gives the methods and their coverage."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Real
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .clusters import cluster_codes, independent_rows

_ENOUGH_ERRORS = 4


@dataclass(frozen=True)
class Interval:
    """An `estimate`, and the range from `low` to `high` that holds the true value with confidence `level`.

    >>> interval = cl.auc_interval([1, 1, 1, 0, 0, 0], [9, 8, 4, 5, 2, 1])
    >>> interval.low < interval.estimate < interval.high
    True
    """

    estimate: float
    low: float
    high: float
    level: float = 0.95

    def __str__(self) -> str:
        width = self.high - self.low
        digits = min(6, max(3, 1 - math.floor(math.log10(width)))) if width > 0 else 3
        estimate, low, high = (f"{value:.{digits}f}" for value in (self.estimate, self.low, self.high))
        level = f"{100 * self.level:g}%"
        return tr(f"{estimate} ({level} interval {low} to {high})", f"{estimate}（{level} 置信区间 {low} 至 {high}）")


class Share(NamedTuple):
    """A value from 0 to 1 that is as uncertain as a share of `size` independent rows."""

    value: float
    size: float
    slack_below: float = 0  # a further continuity correction, where one row can move the value by more than 1 / size
    slack_above: float = 0

    def ends(self, z: float, correction: float = 0.5) -> tuple[float, float]:
        """Wilson's limits at `z` standard errors, after moving the count outwards by `correction` rows."""
        pull = z**2 / self.size

        def lower_limit(share: float) -> float:
            share -= correction / self.size
            if share <= 0:
                return 0.0
            return (share + pull / 2 - math.sqrt(pull * (share * (1 - share) + pull / 4))) / (1 + pull)

        return lower_limit(self.value - self.slack_below), 1 - lower_limit(1 - self.value - self.slack_above)

    def interval(self, level: float, correction: float = 0.5) -> Interval:
        return Interval(self.value, *self.ends(z_for(level), correction), level)


def effective_size(value: float, variance: float, *, rows: float, errors: float, cautious_size: float) -> float:
    """The size of a share as uncertain as `value`, whose `variance` was measured on `rows` independent rows.

    A variance measured on a few `errors` is too small just when the test set was lucky. So the size starts from
    `cautious_size`, which needs no errors, and moves to the measured one as they accumulate.
    """
    measured = variance / (value * (1 - value)) if 0 < value < 1 else 0.0
    measured *= 1 + 3 / rows  # about what Student's t adds for a variance that is itself an estimate
    doubt = math.exp(-((errors / _ENOUGH_ERRORS) ** 2))
    blended = doubt / cautious_size + (1 - doubt) * measured
    least = 2 / rows**2  # rows that are all alike have no variance, yet the next one could differ
    return 1 / max(measured, blended, least)


def share_interval(share: float, total: int, level: float = 0.95, *, method: str = "corrected") -> Interval:
    """The interval for a `share` of `total` independent rows, such as a recall of 18 in 20.

    The default is Wilson's interval with a continuity correction; `method="wilson"` leaves the correction out.

    >>> print(cl.share_interval(18 / 20, 20))
    0.900 (95% interval 0.669 to 0.982)
    """
    require_choice("method", method, ("corrected", "wilson"))
    if not (isinstance(share, Real) and isinstance(total, Real) and 0 <= float(share) <= 1 <= float(total) < math.inf):
        raise InputError(
            tr(
                f"Give a share from 0 to 1 and a total of 1 or more, such as (18 / 20, 20), not ({share}, {total}).",
                f"请给出 0 到 1 之间的比例和不小于 1 的总数，例如 (18 / 20, 20)，而不是 ({share}, {total})。",
            )
        )
    return Share(float(share), float(total)).interval(level, 0.5 if method == "corrected" else 0)


def mean_interval(values: NDArray[Any], level: float = 0.95, *, cluster: ArrayLike | None = None) -> Interval:
    """The interval for the mean of one value a row, each from 0 to 1.

    Booleans give a share, such as a precision. Squared errors of probabilities give the Brier score.
    """
    if not len(values) or not 0 <= values.min() <= values.max() <= 1:
        raise InputError(tr("Give at least one value, each from 0 to 1.", "请至少给出一个值，且都在 0 到 1 之间。"))
    mean = float(values.mean())
    if cluster is None and values.dtype == bool:
        return share_interval(mean, len(values), level)
    influence = (values - mean) / len(values)
    rows = float(len(values))
    if cluster is not None:
        codes = cluster_codes(cluster, len(values))
        influence, rows = np.bincount(codes, influence), independent_rows(codes)
    variance = float(np.square(influence).sum())
    size = effective_size(mean, variance, rows=rows, errors=rows * min(mean, 1 - mean), cautious_size=rows)
    return Share(mean, size).interval(level)


def z_for(level: float) -> float:
    """How many standard errors an interval reaches to each side: 1.96 for 0.95."""
    return -NormalDist().inv_cdf(tail_for(level))


def tail_for(level: float) -> float:
    if not isinstance(level, Real) or not 0 < level < 1:
        raise InputError(
            tr(
                f"level must lie between 0 and 1 (write 95% as 0.95), not {level!r}.",
                f"level 应在 0 和 1 之间（95% 写作 0.95），而不是 {level!r}。",
            )
        )
    return (1 - level) / 2


def require_choice(name: str, given: str, choices: tuple[str, ...]) -> None:
    if given not in choices:
        listed = ", ".join(choices)
        raise InputError(tr(f"{name} must be one of: {listed}.", f"{name} 只能是：{listed}。"))
