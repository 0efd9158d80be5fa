"""The bootstrap. A round draws how many rows lie in each slot (see slots.py), so it never sorts."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .influence import AREAS, require_two_of_each
from .intervals import Interval, require_choice, tail_for
from .measures import Counts, ratio, why_undefined
from .slots import row_slots, slot_counts
from .sweep import Sweep

THRESHOLD_MEASURES = ("precision", "recall", "f1", "accuracy", "fpr", "specificity", "balanced_accuracy", "mcc")
MAX_ROUNDS = 1_000_000
_COMMON = 12  # rows of one kind
_BATCH_CELLS = 150_000  # rounds are drawn in batches small enough to stay in the processor's cache
# The mean weights of the imagined positive and negative. They are whole rows at a threshold, and lighter for an area,
# where a row at the very end of the ranking is far worse than the usual error.
_IMAGINED_WEIGHTS = {"roc_auc": (0.75, 0.75), "average_precision": (0.75, 0.5)}

Tallies = NDArray[np.int64]


@dataclass(frozen=True)
class Bootstrap(Interval):
    """An interval from `bootstrap`. `samples` has each redrawn test set's value, NaN where it was undefined.

    >>> len(cl.bootstrap([1, 1, 0, 1, 0, 0], [6, 5, 4, 3, 2, 1], rounds=200).samples)
    200
    """

    samples: NDArray[np.float64] = field(kw_only=True, repr=False, compare=False)


def bootstrap(
    y_true: ArrayLike,
    scores: ArrayLike,
    measure: str = "roc_auc",
    *,
    threshold: float | None = None,
    minus: ArrayLike | None = None,
    positive: Any = None,
    rounds: int = 1000,
    seed: int = 0,
    level: float = 0.95,
    stratified: bool = False,
    method: str | None = None,
) -> Bootstrap:
    """An interval for a measure, from redrawing the rows with replacement `rounds` times.

    `measure` is "roc_auc", "average_precision", or one such as "precision" with a `threshold`.
    With a second model's scores as `minus`, the result is the difference, both models meeting the same draws.
    The default `method`, "padded", allows for errors that the test set happened to miss; "percentile" does not.
    `stratified=True` is the textbook's bootstrap for class sizes fixed by design, and so defaults to "percentile".

    >>> print(cl.bootstrap([1] * 20 + [0] * 20, range(40, 0, -1), "recall", threshold=21))
    1.000 (95% interval 0.829 to 1.000)
    """
    tail = tail_for(level)
    if method is None:
        method = "percentile" if stratified else "padded"
    require_choice("method", method, ("padded", "percentile"))
    _check_request(measure, threshold, rounds)
    sweeps = [Sweep(y_true, values, positive=positive) for values in (scores, minus) if values is not None]
    require_two_of_each(sweeps[0])
    estimates = [getattr(sweep if threshold is None else sweep.at(threshold), measure) for sweep in sweeps]
    estimate = estimates[0] if minus is None else estimates[0] - estimates[1]
    if math.isnan(estimate):
        raise InputError(
            tr(
                f"{measure} is undefined: {why_undefined(measure)}. Try another threshold.",
                f"{measure} 无定义：{why_undefined(measure)}。请换一个阈值。",
            )
        )
    samples, lows, highs = _run_rounds(sweeps, measure, threshold, rounds, seed, stratified)
    if method == "padded":
        low, high = float(np.quantile(lows, tail)), float(np.quantile(highs, 1 - tail))
    else:
        same_model = minus is not None and np.array_equal(sweeps[0].scores, sweeps[1].scores)
        _require_usable_rounds(samples, measure, tail, same_model)
        low, high = np.nanquantile(samples, [tail, 1 - tail]).tolist()
    return Bootstrap(estimate, min(low, estimate), max(high, estimate), level, samples=samples)


def _check_request(measure: str, threshold: float | None, rounds: int) -> None:
    require_choice("measure", measure, AREAS + THRESHOLD_MEASURES)
    if measure in AREAS and threshold is not None:
        raise InputError(
            tr(
                f"{measure} covers every threshold: leave out threshold=.",
                f"{measure} 涵盖所有阈值，请去掉 threshold=。",
            )
        )
    if measure not in AREAS and threshold is None:
        raise InputError(tr(f"{measure} needs threshold=.", f"计算 {measure} 需要给出 threshold=。"))
    if not isinstance(rounds, Integral) or not 10 <= rounds <= MAX_ROUNDS:
        raise InputError(
            tr(
                f"rounds must be a whole number from 10 to {MAX_ROUNDS:,}, not {rounds!r}.",
                f"rounds 应是 10 到 {MAX_ROUNDS:,} 之间的整数，而不是 {rounds!r}。",
            )
        )


def _require_usable_rounds(samples: NDArray[np.float64], measure: str, tail: float, same_model: bool) -> None:
    if np.isnan(samples).mean() > tail:
        raise InputError(
            tr(
                f'{measure} is undefined in too many rounds: {why_undefined(measure)}. Use method="padded".',
                f'{measure} 在太多轮里无定义：{why_undefined(measure)}。请改用 method="padded"。',
            )
        )
    value = np.nanmax(samples)
    if value - np.nanmin(samples) < 1e-12 and not same_model:
        raise InputError(
            tr(
                f"Every round gives {value:g}. The percentile bootstrap can only redraw the errors that it has seen, "
                'so it cannot tell how uncertain this result is. Use method="padded".',
                f"每一轮的结果都是 {value:g}。百分位自助法只能重抽已经见过的错误，因此无法估计这个结果的不确定性。"
                '请改用 method="padded"。',
            )
        )


def _run_rounds(
    sweeps: list[Sweep], measure: str, threshold: float | None, rounds: int, seed: int, stratified: bool
) -> NDArray[np.float64]:
    """Three rows: each round's value as drawn, padded downwards, and padded upwards."""
    rng = np.random.RandomState(seed)  # default_rng's draws for a seed change between NumPy versions
    imagined = rng.standard_gamma(_IMAGINED_WEIGHTS.get(measure, (1, 1)), size=(rounds, 2))
    kinds = _Kinds(sweeps, threshold)
    batch = max(1, _BATCH_CELLS // max(len(kinds.counts), *kinds.widths))
    results = []
    for start in range(0, rounds, batch):
        weights = imagined[start : start + batch]
        drawn = kinds.redraw(len(weights), rng, stratified)
        values = [_measure(measure, *kinds.tally(drawn, model), *weights.T) for model in range(len(sweeps))]
        # A difference is lowest where A is padded downwards and B upwards.
        results.append(values[0] if len(sweeps) == 1 else values[0] - values[1][[0, 2, 1]])
    return np.hstack(results)


class _Kinds:
    """The rows, grouped into kinds that share a class and, for each model, a slot. Positives come first.

    For a model with k slots, a kind's place is its slot if it is positive, and k more than that if it is negative.
    """

    def __init__(self, sweeps: list[Sweep], threshold: float | None) -> None:
        tables = [_slot_table(sweep, threshold) for sweep in sweeps]
        self.widths = [table.size for table in tables]
        if len(sweeps) == 1:
            self._places = [np.flatnonzero(tables[0])]
            self.counts = tables[0].ravel()[self._places[0]]
        else:
            a, b = (_row_places(sweep, table, threshold) for sweep, table in zip(sweeps, tables, strict=True))
            pairs, self.counts = np.unique(a * self.widths[1] + b, return_counts=True)
            self._places = list(np.divmod(pairs, self.widths[1]))
        self._positive_kinds = np.count_nonzero(self._places[0] < self.widths[0] // 2)

    def redraw(self, rounds: int, rng: np.random.RandomState, stratified: bool) -> Tallies:
        """How many rows of each kind each round draws."""
        if not stratified:
            return _redraw(self.counts, rounds, rng)
        return np.hstack([_redraw(counts, rounds, rng) for counts in np.split(self.counts, [self._positive_kinds])])

    def tally(self, drawn: Tallies, model: int) -> tuple[Tallies, Tallies]:
        """The positives and the negatives in each of one model's slots, for each round."""
        rounds, width = len(drawn), self.widths[model]
        tallies = np.zeros(rounds * width, dtype=np.int64)
        np.add.at(tallies, (width * np.arange(rounds)[:, None] + self._places[model]).ravel(), drawn.ravel())
        by_class = tallies.reshape(rounds, 2, -1)
        return by_class[:, 0], by_class[:, 1]


def _slot_table(sweep: Sweep, threshold: float | None) -> Tallies:
    """The positives' slot counts above the negatives'. A threshold makes just two slots: left out, and picked."""
    if threshold is None:
        return np.array(slot_counts(sweep))
    matrix = sweep.at(threshold)
    return np.array([[matrix.fn, matrix.tp], [matrix.tn, matrix.fp]])


def _row_places(sweep: Sweep, table: Tallies, threshold: float | None) -> NDArray[np.int64]:
    slots = row_slots(sweep, table.sum(axis=0)) if threshold is None else sweep.scores >= sweep.rounded(threshold)
    return slots + table.shape[1] * ~sweep.y_true


def _redraw(counts: Tallies, rounds: int, rng: np.random.RandomState) -> Tallies:
    # Drawing a count costs as much as drawing several rows, so the rare kinds get one count and are drawn row by row.
    common = np.flatnonzero(counts >= _COMMON)
    rare_rows = np.repeat(np.arange(len(counts)), np.where(counts < _COMMON, counts, 0))
    totals = rng.multinomial(counts.sum(), np.append(counts[common], len(rare_rows)) / counts.sum(), size=rounds)
    kinds = rare_rows.take((rng.random_sample(totals[:, -1].sum()) * len(rare_rows)).astype(np.int64))
    kinds += np.repeat(len(counts) * np.arange(rounds), totals[:, -1])
    drawn = np.bincount(kinds, minlength=rounds * len(counts)).reshape(rounds, -1)
    drawn[:, common] = totals[:, :-1]
    return drawn


def _measure(
    measure: str, positives: Tallies, negatives: Tallies, positive: NDArray[np.float64], negative: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Each round's value as drawn; then its lower and its higher value with two imagined rows.

    The rows are a `positive` and a `negative` with these weights. The model gets both wrong, or both right.
    """
    if measure == "roc_auc":
        return _auc(positives, negatives, positive, negative)
    if measure == "average_precision":
        return _average_precision(positives, negatives, positive, negative)
    (fn, tp), (tn, fp) = positives.T, negatives.T
    drawn = getattr(Counts(tp=tp, fp=fp, fn=fn, tn=tn), measure)
    wrong = getattr(Counts(tp=tp, fp=fp + negative, fn=fn + positive, tn=tn), measure)
    right = getattr(Counts(tp=tp + positive, fp=fp, fn=fn, tn=tn + negative), measure)
    return np.array([drawn, np.minimum(wrong, right), np.maximum(wrong, right)])


def _auc(
    positives: Tallies, negatives: Tallies, positive: NDArray[np.float64], negative: NDArray[np.float64]
) -> NDArray[np.float64]:
    gain, up_to = positives[:, 1::2], negatives.cumsum(axis=1)
    m, n = gain.sum(axis=1), up_to[:, -1]
    wins = np.einsum("ij,ij->i", gain, up_to[:, :-1:2] + up_to[:, 1::2]) / 2  # so that a tie counts half
    padded_pairs = (m + positive) * (n + negative)
    return np.array([ratio(wins, m * n), wins / padded_pairs, 1 - (m * n - wins) / padded_pairs])


def _average_precision(
    positives: Tallies, negatives: Tallies, positive: NDArray[np.float64], negative: NDArray[np.float64]
) -> NDArray[np.float64]:
    # From the highest edge down.
    gain = positives[:, -2::-2].astype(float)
    tp, from_top = gain.cumsum(axis=1), negatives[:, ::-1].cumsum(axis=1)
    picked = tp + from_top[:, 1::2]
    m, n = tp[:, -1], from_top[:, -1]
    drawn = np.einsum("ij,ij->i", gain, tp / np.maximum(picked, 1))
    # Each positive counts itself in its own precision, which flatters a small test set. The lower value leaves it out.
    wrong = np.einsum("ij,ij->i", gain, (tp - 1) / (np.maximum(picked - 1, 0) + negative[:, None]))
    wrong += positive * (m + positive) / (m + positive + n + negative)
    right = np.einsum("ij,ij->i", gain, (tp + positive[:, None]) / (picked + positive[:, None])) + positive
    return np.array([ratio(drawn, m), wrong / (m + positive), right / (m + positive)])
