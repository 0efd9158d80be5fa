"""How much each row moves an area. The squares add up to the area's variance; for the AUC this is DeLong's method."""

import math

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..language import tr
from .slots import row_slots, slot_counts
from .sweep import Sweep

AREAS = ("roc_auc", "average_precision")


class Influence:
    """The influence on `measure` of a positive, and of a negative, in each slot."""

    def __init__(self, sweep: Sweep, measure: str) -> None:
        require_two_of_each(sweep)
        self._sweep = sweep
        self._positives, self._negatives = slot_counts(sweep)
        on_area = _on_auc if measure == "roc_auc" else _on_average_precision
        self._of_positive, self._of_negative = on_area(sweep, self._positives, self._negatives)

    def variance(self) -> float:
        return float((self._positives * self._of_positive**2).sum() + (self._negatives * self._of_negative**2).sum())

    def of_rows(self) -> NDArray[np.float64]:
        slots = row_slots(self._sweep, self._positives + self._negatives)
        influence = self._of_negative[slots]
        influence[self._sweep.y_true] = self._of_positive[slots[self._sweep.y_true]]
        return influence


def require_two_of_each(sweep: Sweep) -> None:
    if min(sweep.positives, sweep.negatives) < 2:
        raise InputError(
            tr(
                "Measuring uncertainty takes at least 2 positives and 2 negatives, but there are "
                f"{sweep.positives} and {sweep.negatives}.",
                f"估计不确定性至少需要 2 个正例和 2 个反例，现在分别只有 {sweep.positives} 个和 {sweep.negatives} 个。",
            )
        )


def _on_auc(
    sweep: Sweep, positives: NDArray[np.int64], negatives: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    m, n = sweep.positives, sweep.negatives
    # The share of its pairs that a row ranks rightly, a tie counting half.
    of_positive = (negatives.cumsum() - negatives / 2) / n
    of_negative = (m - positives.cumsum() + positives / 2) / m
    return (
        (of_positive - sweep.roc_auc) / math.sqrt(m * (m - 1)),
        (of_negative - sweep.roc_auc) / math.sqrt(n * (n - 1)),
    )


def _on_average_precision(
    sweep: Sweep, positives: NDArray[np.int64], negatives: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    tp = positives[::-1].cumsum()[::-1]
    picked = np.maximum(tp + negatives[::-1].cumsum()[::-1], 1)  # the top slot may be empty
    precision = tp / picked
    # A row changes the precision at every positive that it ties with or outranks. A positive also adds its own.
    of_positive = (positives * (1 - precision) / picked).cumsum() + precision - sweep.average_precision
    of_negative = -(positives * precision / picked).cumsum()
    return of_positive / sweep.positives, of_negative / sweep.positives
