"""Two bell curves of scores: pull them apart, make positives rare, and see which curve cares."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...language import tr
from ...metrics.measures import Counts
from ..explorer import Explorer, Stepped
from ..shared.columns import packed_rates, rates, shared_words
from ..shared.slider_stops import Floats

SEPARATIONS = [tenths / 10 for tenths in range(-10, 41)]
PREVALENCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]
THRESHOLDS = [tenths / 10 for tenths in range(-40, 71)]
_erfc = np.vectorize(math.erfc)


def _share_above(distance: ArrayLike) -> Floats:
    return _erfc(np.divide(distance, math.sqrt(2))) / 2


def bell(scores: ArrayLike) -> Floats:
    return np.exp(-np.square(scores) / 2)


def expected_counts(separation: Any, prevalence: Any, threshold: Any) -> Counts:
    """Shares of a population whose negatives score N(0, 1) and whose positives score N(separation, 1)."""
    recall, fpr = _share_above(np.subtract(threshold, separation)), _share_above(threshold)
    rest = 1 - prevalence
    return Counts(tp=prevalence * recall, fn=prevalence * (1 - recall), fp=rest * fpr, tn=rest * (1 - fpr))


def _areas() -> dict[str, Any]:
    """Both areas are means over the positives' scores: of the negatives' share below, and of the precision."""
    offsets = np.linspace(-6, 6, 121)
    separation, prevalence, offset = np.meshgrid(SEPARATIONS, PREVALENCES, offsets, indexing="ij", sparse=True)
    counts = expected_counts(separation, prevalence, separation + offset)
    auc, precision = (
        np.average(rate, axis=2, weights=bell(offsets)) for rate in (counts.specificity, counts.precision)
    )
    return {"roc_auc": rates(auc[:, 0]), "average_precision": list(map(rates, precision))}


class SeparationExplorer(Explorer):
    kind = "separation"
    state_names = ("separation", "prevalence", "threshold")
    separation = Stepped(SEPARATIONS, 1.5)
    prevalence = Stepped(PREVALENCES, 0.5)
    threshold = Stepped(THRESHOLDS, 1.0)

    def __init__(self, with_prevalence: bool) -> None:
        counts = expected_counts(*np.ix_(SEPARATIONS, PREVALENCES, THRESHOLDS))
        offsets = np.arange(-40, 41) / 10
        table = _areas() | {
            "withPrevalence": bool(with_prevalence),
            "separations": SEPARATIONS,
            "prevalences": PREVALENCES,
            "thresholds": THRESHOLDS,
            "bell": [offsets.tolist(), rates(bell(offsets))],
            "precision": packed_rates(counts.precision),
            "recall": packed_rates(counts.recall[:, 0]),
            "fpr": rates(counts.fpr[0, 0]),
            "words": shared_words()
            | {
                "separation": tr("Separation", "两类的间距"),
                "scores": tr("Scores of an imagined population", "一个假想总体的分数分布"),
                "drag": tr("drag the threshold or the round handle", "可以拖动阈值线或圆形手柄"),
                "classes": [tr("negatives", "反例"), tr("positives", "正例")],
            },
        }
        title = tr("Pull the classes apart", "把两类拉开")
        super().__init__(title + (tr(", then make positives rare", "，再让正例变少") if with_prevalence else ""), table)


def explore_separation(prevalence: bool = True) -> SeparationExplorer:
    """Pull two bell curves of scores apart, make positives rare, and see what the ROC and PR curves do.

    prevalence: False hides that slider. Read or set `.separation`, `.prevalence` and `.threshold`.

    >>> explorer = cl.explore_separation()
    >>> explorer.prevalence = 0.01
    """
    return SeparationExplorer(prevalence)
