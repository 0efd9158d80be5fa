"""Intervals for the ROC AUC and the average precision of one model, without resampling."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .clusters import cluster_codes, independent_rows
from .influence import AREAS, Influence
from .intervals import Interval, Share, effective_size, require_choice, tail_for, z_for
from .sweep import Sweep


def auc_interval(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
    cluster: ArrayLike | None = None,
    method: str = "score",
) -> Interval:
    """The ROC AUC, and how far it might move on another test set.

    `positive` names the positive label. `cluster` gives each row's patient, or whatever else ties rows together.
    `method="delong"` is the textbook interval, which is too narrow when the errors are few.

    >>> print(cl.auc_interval([1] * 20 + [0] * 20, range(40, 0, -1)))
    1.000 (95% interval 0.886 to 1.000)
    """
    check_auc_method(method, cluster)
    sweep = Sweep(y_true, scores, positive=positive)
    if method == "delong":
        return _delong_interval(sweep, level)
    return area_interval(sweep, "roc_auc", level, cluster=cluster)


def average_precision_interval(
    y_true: ArrayLike, scores: ArrayLike, *, positive: Any = None, level: float = 0.95, cluster: ArrayLike | None = None
) -> Interval:
    """The average precision, and how far it might move on another test set. The arguments are `auc_interval`'s.

    >>> print(cl.average_precision_interval([1, 1, 0, 1, 0] * 20, range(100, 0, -1)))
    0.634 (95% interval 0.474 to 0.767)
    """
    return area_interval(Sweep(y_true, scores, positive=positive), "average_precision", level, cluster=cluster)


def area_interval(sweep: Sweep, measure: str, level: float = 0.95, *, cluster: ArrayLike | None = None) -> Interval:
    """The default interval for a sweep's "roc_auc" or "average_precision"."""
    require_choice("measure", measure, AREAS)
    codes = None if cluster is None else cluster_codes(cluster, sweep.n)
    return area_as_share(sweep, measure, _variance(sweep, measure, codes), codes).interval(level)


def area_as_share(sweep: Sweep, measure: str, variance: float, codes: NDArray[np.int64] | None) -> Share:
    """The share that is as uncertain as the sweep's area."""
    area = getattr(sweep, measure)
    m, n = class_sizes(sweep, codes)
    rows = min(m, n)
    if measure == "average_precision":
        size = effective_size(area, variance, rows=rows, errors=rows * (1 - area), cautious_size=rows)
        # Ranked first, a negative could take away about area × ln(m) / m, and a positive add nearly 1 / m.
        return Share(area, size, slack_below=area * math.log(m) / m / 4, slack_above=(1 - area) / m)
    # Newcombe (2006), method 5: Hanley and McNeil's variance, made the same for both classes.
    overlap = (1 - area) / (2 - area) + area / (1 + area)
    newcombe = m * n / (1 + ((m + n) / 2 - 1) * overlap)
    errors = rows * min(area, 1 - area)
    return Share(area, effective_size(area, variance, rows=rows, errors=errors, cautious_size=newcombe))


def class_sizes(sweep: Sweep, codes: NDArray[np.int64] | None) -> tuple[float, float]:
    """How many independent positives and negatives there are."""
    if codes is None:
        return sweep.positives, sweep.negatives
    return independent_rows(codes[sweep.y_true]), independent_rows(codes[~sweep.y_true])


def check_auc_method(method: str, cluster: ArrayLike | None) -> None:
    require_choice("method", method, ("score", "delong"))
    if method == "delong" and cluster is not None:
        raise InputError(
            tr(
                "DeLong's method takes every row as independent. To use cluster=, leave out method=.",
                "DeLong 方法假定各行相互独立。要使用 cluster=，请去掉 method=。",
            )
        )


def _variance(sweep: Sweep, measure: str, codes: NDArray[np.int64] | None) -> float:
    influence = Influence(sweep, measure)
    if codes is None:
        return influence.variance()
    return float(np.square(np.bincount(codes, influence.of_rows())).sum())


def _delong_interval(sweep: Sweep, level: float) -> Interval:
    auc = sweep.roc_auc
    reach = z_for(level) * math.sqrt(Influence(sweep, "roc_auc").variance())
    if reach:
        return Interval(auc, max(0.0, auc - reach), min(1.0, auc + reach), level)
    # Every pair was won, or lost, or tied, and DeLong's variance of 0 would claim certainty. But k pairs that share
    # no sample are independent, so an outcome with probability p fills them all with probability p ** k.
    least = tail_for(level) ** (1 / min(sweep.positives, sweep.negatives))
    return Interval(auc, auc * least, auc * least + (1 - least), level)
