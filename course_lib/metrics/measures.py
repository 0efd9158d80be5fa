"""Each measure's formula, written once for single counts and for arrays of counts."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr


def ratio(numerator: Any, denominator: Any) -> Any:
    """Divide quietly: 0/0 is NaN. Scalars give a plain float."""
    with np.errstate(invalid="ignore", divide="ignore"):
        result = np.true_divide(numerator, denominator)
    return result if result.ndim else float(result)


def weighted_harmonic_mean(precision: Any, recall: Any, beta: float = 1) -> Any:
    """F-beta from the two rates: the score of counts that have this precision and recall."""
    counts = Counts(tp=precision * recall, fp=(1 - precision) * recall, fn=precision * (1 - recall), tn=0)
    return counts.fbeta(beta)


class Measures:
    """What follows from four counts. A 0/0 is NaN."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @property
    def precision(self) -> Any:
        """Of the samples predicted positive, the share that really are: TP / (TP + FP).

        NaN (undefined) when nothing is predicted positive.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).precision
        0.4
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        """Of the actual positives, the share that were found: TP / (TP + FN).

        Also called sensitivity, or the true positive rate. NaN (undefined) without actual positives.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).recall
        1.0
        """
        return ratio(self.tp, self._actual_positives)

    @property
    def fpr(self) -> Any:
        """The false positive rate. Of the actual negatives, the share wrongly picked: FP / (FP + TN).

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).fpr
        0.375
        """
        return ratio(self.fp, self._actual_negatives)

    @property
    def specificity(self) -> Any:
        """Of the actual negatives, the share rightly left alone: TN / (FP + TN), which is 1 − `fpr`.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).specificity
        0.625
        """
        return ratio(self.tn, self._actual_negatives)

    @property
    def accuracy(self) -> Any:
        """The share of all predictions that are right: (TP + TN) / all. It flatters a model when positives are rare.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).accuracy
        0.7
        """
        return ratio(self.tp + self.tn, self._actual_positives + self._actual_negatives)

    @property
    def prevalence(self) -> Any:
        """The share of all samples that are actually positive: (TP + FN) / all. The model has no effect on it.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).prevalence
        0.2
        """
        return ratio(self._actual_positives, self._actual_positives + self._actual_negatives)

    @property
    def lift(self) -> Any:
        """How many times more positives the picked samples hold than a random pick would: precision / prevalence.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).lift
        2.0
        """
        return ratio(self.precision, self.prevalence)

    @property
    def balanced_accuracy(self) -> Any:
        """The mean of recall and specificity. Guessing gets 0.5, however rare the positives are.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).balanced_accuracy
        0.8125
        """
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> Any:
        """The harmonic mean of precision and recall, high only when both are: 2 TP / (2 TP + FP + FN).

        >>> cl.Confusion(tp=30, fp=20, fn=0, tn=50).f1
        0.75
        """
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Any:
        """Like F1, but leaning towards recall or precision: (1 + β²) TP / ((1 + β²) TP + β² FN + FP).

        beta: above 1 favours recall, and below 1 precision.

        >>> round(cl.Confusion(tp=20, fp=30, fn=0, tn=50).fbeta(2), 3)
        0.769
        """
        if not 0 <= beta < math.inf:
            raise InputError(
                tr(f"beta must be 0 or more, and finite, not {beta}.", f"beta 应是有限的非负数，而不是 {beta}。")
            )
        weight = float(beta) ** 2
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + weight * self.fn + self.fp)

    @property
    def mcc(self) -> Any:
        # Floats, because the product of four margins overflows int64 at about 110,000 samples.
        """Matthews correlation between truth and prediction: 1 is perfect, 0 is chance, and −1 is always wrong.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).mcc
        0.5
        """
        tp, fp, fn, tn = (np.asarray(count, dtype=float) for count in (self.tp, self.fp, self.fn, self.tn))
        return ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    def cost(self, fp_cost: float, fn_cost: float) -> Any:
        """The total price of the errors.

        fp_cost, fn_cost: the price of one false alarm, and of one miss.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).cost(fp_cost=1, fn_cost=5)
        30.0
        """
        if not (0 <= fp_cost < math.inf and 0 <= fn_cost < math.inf):
            raise InputError(
                tr(
                    f"Costs must be finite and not negative, but fp_cost={fp_cost} and fn_cost={fn_cost}.",
                    f"代价应是有限的非负数，但 fp_cost={fp_cost}，fn_cost={fn_cost}。",
                )
            )
        return float(fp_cost) * self.fp + float(fn_cost) * self.fn

    @property
    def _actual_positives(self) -> Any:
        return self.tp + self.fn

    @property
    def _actual_negatives(self) -> Any:
        return self.fp + self.tn


@dataclass(frozen=True, kw_only=True, eq=False)
class Counts(Measures):
    """Unchecked counts of any one shape: arrays, or expected counts that need not be whole."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any


def why_undefined(measure: str) -> str:
    """The reason to show when a measure is NaN."""
    no_positives = tr("there are no actual positives", "没有实际正例")
    no_negatives = tr("there are no actual negatives", "没有实际反例")
    one_class = tr("only one class is present", "只有一个类别")
    no_samples = tr("there are no samples", "没有样本")
    return {
        "precision": tr("nothing is predicted positive", "没有样本被预测为正"),
        "recall": no_positives,
        "lift": tr("no sample is picked, or none is positive", "没有样本被选中，或没有实际正例"),
        "average_precision": no_positives,
        "fpr": no_negatives,
        "specificity": no_negatives,
        "f1": tr("there are no positives, actual or predicted", "既没有实际正例，也没有样本被预测为正"),
        "accuracy": no_samples,
        "prevalence": no_samples,
        "balanced_accuracy": one_class,
        "roc_auc": one_class,
        "mcc": tr("a whole row or column of the matrix is 0", "混淆矩阵有一整行或一整列为 0"),
    }[measure]


def measure_name(measure: str) -> str:
    return {
        "precision": tr("Precision", "精确率"),
        "recall": tr("Recall", "召回率"),
        "average_precision": tr("Average precision", "平均精确率"),
        "fpr": tr("False positive rate", "假正例率"),
        "specificity": tr("Specificity", "特异度"),
        "f1": "F1",
        "lift": tr("Lift", "提升度"),
        "accuracy": tr("Accuracy", "准确率"),
        "prevalence": tr("Prevalence", "正例占比"),
        "balanced_accuracy": tr("Balanced accuracy", "平衡准确率"),
        "roc_auc": "ROC AUC",
        "mcc": "MCC",
    }[measure]


def cell_name(cell: str) -> str:
    return {
        "tp": tr("true positive", "真正例"),
        "fp": tr("false positive", "假正例"),
        "fn": tr("false negative", "假反例"),
        "tn": tr("true negative", "真反例"),
    }[cell]


def show_value(measure: str, value: float) -> str:
    """Three decimals, or "undefined" with the reason."""
    if math.isnan(value):
        return tr(f"undefined ({why_undefined(measure)})", f"无定义（{why_undefined(measure)}）")
    return f"{value:.3f}"
