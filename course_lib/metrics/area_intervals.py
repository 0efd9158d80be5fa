"""Intervals for the ROC AUC and the average precision of one model, without resampling."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .clusters import cluster_codes, independent_rows
from .influence import AREAS, Influence
from .intervals import Interval, Share, as_share, require_choice, tail_for, z_for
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
    1.000 (95% interval 0.883 to 1.000)
    """
    require_choice("method", method, ("score", "delong"))
    sweep = Sweep(y_true, scores, positive=positive)
    if method == "delong":
        return _delong_interval(sweep, level, cluster)
    return area_interval(sweep, "roc_auc", level, cluster=cluster)


def average_precision_interval(
    y_true: ArrayLike, scores: ArrayLike, *, positive: Any = None, level: float = 0.95, cluster: ArrayLike | None = None
) -> Interval:
    """The average precision, and how far it might move on another test set. The arguments are `auc_interval`'s.

    >>> print(cl.average_precision_interval([1, 1, 0, 1, 0] * 20, range(100, 0, -1)))
    0.883
    """
    return area_interval(Sweep(y_true, scores, positive=positive), "average_precision", level, cluster=cluster)


def area_interval(sweep: Sweep, measure: str, level: float = 0.95, *, cluster: ArrayLike | None = None) -> Interval:
    """The default interval for a sweep's "roc_auc" or "average_precision"."""
    require_choice("measure", measure, AREAS)
    codes = None if cluster is None else cluster_codes(cluster, sweep.n)
    return area_as_share(sweep, measure, _variance(sweep, measure, codes), codes).interval(level)


def area_as_share(sweep: Sweep, measure: str, variance: float, codes: NDArray[np.int64] | None) -> Share:
    value = getattr(sweep, measure)
    m, n = _class_sizes(sweep, codes)
    if measure == "average_precision":
        return as_share(value, variance, min(m, n), cautious_size=min(m, n))
    # Newcombe (2006), method 5: Hanley and McNeil's variance, made the same for both classes.
    overlap = (1 - value) / (2 - value) + value / (1 + value)
    return as_share(value, variance, min(m, n), cautious_size=m * n / (1 + ((m + n) / 2 - 1) * overlap))


def _class_sizes(sweep: Sweep, codes: NDArray[np.int64] | None) -> tuple[float, float]:
    if codes is None:
        return sweep.positives, sweep.negatives
    return independent_rows(codes[sweep.y_true]), independent_rows(codes[~sweep.y_true])


def _variance(sweep: Sweep, measure: str, codes: NDArray[np.int64] | None) -> float:
    influence = Influence(sweep, measure)
    if codes is None:
        return influence.variance()
    return float(np.square(np.bincount(codes, influence.of_rows())).sum())


def _delong_interval(sweep: Sweep, level: float, cluster: ArrayLike | None) -> Interval:
    auc = sweep.roc_auc
    codes = None if cluster is None else cluster_codes(cluster, sweep.n)
    reach = z_for(level) * math.sqrt(_variance(sweep, "roc_auc", codes))
    if reach:
        return Interval(auc, max(0.0, auc - reach), min(1.0, auc + reach), level)
    # Every pair was won, or lost, or tied, and DeLong's variance of 0 would claim certainty. But k pairs that share
    # no sample are independent, so an outcome with probability p fills them all with probability p ** k.
    least = tail_for(level) ** (1 / min(_class_sizes(sweep, codes)))
    return Interval(auc, auc * least, auc * least + (1 - least), level)
