"""The counts at every threshold, and the curves, areas and best thresholds read from them."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .confusion import Confusion
from .inputs import labels_and_scores
from .measures import Counts, Measures, measure_name, ratio, show_value, why_undefined

_WORTH_A_THREAD = 200_000


class _Steps(NamedTuple):
    """The distinct scores of the positives, lowest first: the only thresholds at which recall changes."""

    scores: NDArray[np.float64]
    gain: NDArray[np.int64]  # positives with exactly this score
    tp: NDArray[np.int64]
    rank: NDArray[np.int64]  # samples of either class with a lower score


def _run_starts(ordered: NDArray[np.float64]) -> NDArray[np.int64]:
    is_start = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_start[1:])
    return np.flatnonzero(is_start)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def _sort_all_and_positives(
    y_true: NDArray[np.bool_], scores: NDArray[np.floating]
) -> tuple[NDArray[Any], NDArray[Any]]:
    # Sorting values is many times faster than the argsort that would carry the labels along.
    def sort_all() -> NDArray[np.float64]:
        return _frozen(np.sort(scores).astype(np.float64, copy=False))

    def sort_positives() -> NDArray[np.float64]:
        positives = np.compress(y_true, scores)
        positives.sort()
        return positives.astype(np.float64, copy=False)

    if len(scores) < _WORTH_A_THREAD:
        return sort_all(), sort_positives()
    with ThreadPoolExecutor(1) as pool:
        positives = pool.submit(sort_positives)
        return sort_all(), positives.result()


def _no_threshold(undefined: str) -> InputError:
    reason = why_undefined(undefined)
    return InputError(tr(f"No threshold can be chosen: {reason}.", f"无法选择阈值：{reason}。"))


class Sweep(Measures):
    """How a model does at every threshold. A sample is predicted positive when `score >= threshold`.

    y_true: the true label of each sample.
    scores: the model's score for each, higher for "more likely positive".
    positive: the class you are looking for, against all others. Needed unless the labels are true/false, 0/1 or -1/1.

    `thresholds`, the counts (`tp`, ...) and the measures (`precision`, ...) are arrays with one entry for each distinct
    score, highest first. `n`, `positives` and `negatives` count the samples.

    >>> sweep = cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    >>> sweep.roc_auc
    0.75
    >>> sweep.at(0.5)
    Confusion(tp=1, fp=1, fn=1, tn=1)
    """

    def __init__(self, y_true: ArrayLike, scores: ArrayLike, *, positive: Any = None) -> None:
        self.y_true, self.scores = map(_frozen, labels_and_scores(y_true, scores, positive))
        self.sorted_scores, self._sorted_positives = _sort_all_and_positives(self.y_true, self.scores)
        self.n = len(self.scores)
        self.positives = len(self._sorted_positives)
        self.negatives = self.n - self.positives

    def __repr__(self) -> str:
        areas = (f"{measure_name(m)} {show_value(m, getattr(self, m))}" for m in ("roc_auc", "average_precision"))
        return f"<Sweep: n={self.n}, positives={self.positives}, {', '.join(areas)}>"

    def at(self, threshold: float) -> Confusion:
        """The `Confusion` when every sample with `score >= threshold` is predicted positive.

        threshold: any number. `inf` picks nothing.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).at(0.4)
        Confusion(tp=2, fp=1, fn=0, tn=1)
        """
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise InputError(
                tr(f"The threshold must be a number, not {threshold!r}.", f"阈值应是数字，而不是 {threshold!r}。")
            )
        return Confusion(**vars(self.counts_at(threshold)))

    def counts_at(self, thresholds: ArrayLike) -> Counts:
        """The counts and measures at many thresholds at once, as arrays.

        thresholds: a list or an array of numbers.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).counts_at([0.2, 0.8]).recall
        array([1. , 0.5])
        """
        if not isinstance(thresholds, np.ndarray | np.generic):
            thresholds = self.rounded(thresholds)
        fn = np.searchsorted(self._sorted_positives, thresholds)
        tn = np.searchsorted(self.sorted_scores, thresholds) - fn
        return Counts(tp=self.positives - fn, fp=self.negatives - tn, fn=fn, tn=tn)

    def rounded(self, thresholds: ArrayLike) -> NDArray[np.float64]:
        """Thresholds in the scores' own precision, as NumPy rounds a plain number before it compares.

        `at` does this for you. It is why a float32 score of 0.7 is picked at threshold 0.7.

        >>> cl.Sweep([0, 1], np.float32([0.2, 0.7])).rounded([0.7])
        array([0.69999999])
        """
        with np.errstate(over="ignore"):
            return np.asarray(thresholds, dtype=self.scores.dtype).astype(np.float64)

    @cached_property
    def thresholds(self) -> NDArray[np.float64]:
        """Each distinct score, highest first: the thresholds to which the counts and measures belong.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).thresholds
        array([0.9, 0.6, 0.4, 0.1])
        """
        return _frozen(self.sorted_scores[self._starts][::-1])

    @cached_property
    def tp(self) -> NDArray[np.int64]:
        """True positives at each of `thresholds`: the positives that are picked.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).tp
        array([1, 1, 2, 2])
        """
        gain = np.zeros(self.n, dtype=np.int64)
        gain[self._steps.rank] = self._steps.gain
        return _frozen(np.cumsum(gain[self._starts][::-1]))

    @cached_property
    def fp(self) -> NDArray[np.int64]:
        """False positives at each of `thresholds`: the negatives that are picked.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).fp
        array([0, 1, 1, 2])
        """
        fp = self.n - self._starts[::-1]
        fp -= self.tp
        return _frozen(fp)

    @property
    def fn(self) -> NDArray[np.int64]:
        """False negatives at each of `thresholds`: the positives that are missed.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).fn
        array([1, 1, 0, 0])
        """
        return self.positives - self.tp

    @property
    def tn(self) -> NDArray[np.int64]:
        """True negatives at each of `thresholds`: the negatives that are left alone.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).tn
        array([2, 1, 1, 0])
        """
        return self.negatives - self.fp

    @cached_property
    def roc_auc(self) -> float:
        """The area under the ROC curve: the share of positive-negative pairs in which the positive scores higher.

        A tie counts half. Chance gets 0.5. NaN (undefined) with only one class.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).roc_auc
        0.75
        """
        steps = self._steps
        end = steps.rank + steps.gain
        # A second search is needed only where a negative shares the score.
        tied = np.flatnonzero(self.sorted_scores.take(end, mode="clip") == steps.scores)
        end[tied] = np.searchsorted(self.sorted_scores, steps.scores[tied], side="right")
        # Twice the Mann-Whitney U, in whole numbers so that nothing is rounded before the division.
        twice_wins = int(steps.gain @ (steps.rank + end)) - self.positives**2
        return ratio(twice_wins, 2 * self.positives * self.negatives)

    @cached_property
    def average_precision(self) -> float:
        """The area under the PR curve: the mean, over the positives, of the precision at each one's score.

        Chance gets about the prevalence. NaN (undefined) without positives.

        >>> cl.Sweep([1, 0, 0, 1], [0.1, 0.4, 0.6, 0.9]).average_precision
        0.75
        """
        steps = self._steps
        precision = Counts(tp=steps.tp, fp=self.n - steps.rank - steps.tp, fn=None, tn=None).precision
        return ratio((steps.gain * precision).sum(), self.positives)

    def threshold_for(
        self, *, precision: float | None = None, recall: float | None = None, specificity: float | None = None
    ) -> float:
        """The threshold that meets one target, from 0 to 1, and does best on the opposite measure.

        precision, specificity: reach at least this, with the highest recall.
        recall: reach at least this, with the highest precision.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).threshold_for(recall=1)
        0.4
        """
        targets = {"precision": precision, "recall": recall, "specificity": specificity}
        given = [(name, target) for name, target in targets.items() if target is not None]
        if len(given) != 1:
            raise InputError(
                tr(
                    "Give exactly one target: precision=, recall= or specificity=.",
                    "precision=、recall= 和 specificity= 必须且只能给一个。",
                )
            )
        name, target = given[0]
        if not isinstance(target, Real) or not 0 <= float(target) <= 1:
            raise InputError(
                tr(
                    f"{name} must be a number from 0 to 1 (write 90% as 0.9), not {target!r}.",
                    f"{name} 应在 0 到 1 之间（90% 写作 0.9），而不是 {target!r}。",
                )
            )
        self._require_positives()
        if name == "specificity" and not self.negatives:
            raise _no_threshold("specificity")
        aimed, other = getattr(self, name), self.precision if name == "recall" else self.recall
        meets = aimed >= target
        if not meets.any():
            best = int(aimed.argmax())
            value, threshold = aimed[best], self.thresholds[best]
            raise InputError(
                tr(
                    f"No threshold reaches {name} {target}. The best is {value:.6g}, at threshold {threshold:g}.",
                    f"没有阈值能让{measure_name(name)}达到 {target}。最高只有 {value:.6g}（阈值 {threshold:g}）。",
                )
            )
        finalists = np.flatnonzero(meets & (other == other[meets].max()))
        return float(self.thresholds[finalists[aimed[finalists].argmax()]])

    def threshold_for_top(self, k: int) -> float:
        """The lowest threshold that picks at most `k` samples: a budget.

        Samples with one score go together, so a tie at the edge leaves fewer than `k`, or none (`inf`).

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).threshold_for_top(2)
        0.6
        """
        if not isinstance(k, Real) or not (k >= 1 and float(k).is_integer()):
            raise InputError(
                tr(f"The budget must be a whole number, 1 or more, not {k!r}.", f"名额应是正整数，而不是 {k!r}。")
            )
        best_left_out = self.sorted_scores[-int(k) - 1] if k < self.n else -math.inf
        first = np.searchsorted(self.sorted_scores, best_left_out, side="right")
        return float(self.sorted_scores[first]) if first < self.n else math.inf

    def best_f1_threshold(self) -> float:
        """The threshold with the highest F1. If several tie, the highest of them.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).best_f1_threshold()
        0.4
        """
        self._require_positives()
        return float(self.thresholds[self.f1.argmax()])

    def cheapest_threshold(self, *, fp_cost: float, fn_cost: float) -> float:
        """The highest threshold with the lowest total cost: `inf` where predicting nothing is cheapest.

        fp_cost, fn_cost: the price of one false alarm, and of one miss.

        >>> cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]).cheapest_threshold(fp_cost=1, fn_cost=5)
        0.4
        """
        costs = self.cost(fp_cost, fn_cost)
        # Costs such as 3 × 0.1 and 0.3 tie, though their floats differ in the last place.
        lowest = costs.min() * (1 + 1e-14)
        if self.at(math.inf).cost(fp_cost, fn_cost) <= lowest:
            return math.inf
        return float(self.thresholds[(costs <= lowest).argmax()])

    def _require_positives(self) -> None:
        if not self.positives:
            raise _no_threshold("recall")

    @property
    def _actual_positives(self) -> int:
        return self.positives

    @property
    def _actual_negatives(self) -> int:
        return self.negatives

    @cached_property
    def _starts(self) -> NDArray[np.int64]:
        return _run_starts(self.sorted_scores)

    @cached_property
    def _steps(self) -> _Steps:
        starts = _run_starts(self._sorted_positives)
        scores = self._sorted_positives[starts]
        gain = np.diff(starts, append=self.positives)
        return _Steps(scores, gain, self.positives - starts, np.searchsorted(self.sorted_scores, scores))
