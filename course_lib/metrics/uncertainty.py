"""How far a result might move on another test set of the same size. The fitted model is taken as fixed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from numbers import Integral, Real
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .intervals import Interval
from .measures import Counts, why_undefined
from .sweep import Sweep

AREAS = ("roc_auc", "average_precision")
THRESHOLD_MEASURES = ("precision", "recall", "f1", "accuracy", "fpr", "specificity", "balanced_accuracy", "mcc")
MAX_ROUNDS = 1_000_000
_BATCH_CELLS = 100_000  # rounds are drawn in batches small enough to stay in the processor's cache
_COARSE_STEPS = 500


@dataclass(frozen=True)
class Bootstrap(Interval):
    """A percentile interval. `samples` has each round's value, NaN where the measure was undefined."""

    samples: NDArray[np.float64] = field(kw_only=True, repr=False, compare=False)


@dataclass(frozen=True)
class Comparison:
    """DeLong's paired test. `difference` is A's AUC minus B's, and `p_value` is two-sided."""

    auc_a: float
    auc_b: float
    difference: Interval
    z: float
    p_value: float

    def __str__(self) -> str:
        p = "p < 1e-300" if self.p_value < 1e-300 else f"p = {self.p_value:.2g}"
        return f"AUC  A {self.auc_a:.4f}  B {self.auc_b:.4f}\nA - B = {self.difference}\nz = {self.z:.2f}  {p}"


def auc_interval(y_true: ArrayLike, scores: ArrayLike, *, positive: Any = None, level: float = 0.95) -> Interval:
    """ROC AUC with DeLong's confidence interval, cut off at 0 and 1."""
    return sweep_auc_interval(Sweep(y_true, scores, positive=positive), level)


def sweep_auc_interval(sweep: Sweep, level: float = 0.95) -> Interval:
    tail = _tail(level)
    _require_two_of_each(sweep)
    auc = sweep.roc_auc
    error = _standard_error(*_placements(*sorted_classes(sweep)))
    if error:
        return _normal_interval(auc, error, level, lowest=0)
    # Every pair was won, or lost, or tied, and DeLong's variance of 0 would claim certainty. But k pairs that share
    # no sample are independent, so an outcome with probability p fills them all with probability p ** k.
    least = tail ** (1 / min(sweep.positives, sweep.negatives))
    return Interval(auc, auc * least, auc * least + (1 - least), level)


def compare_auc(
    y_true: ArrayLike, scores_a: ArrayLike, scores_b: ArrayLike, *, positive: Any = None, level: float = 0.95
) -> Comparison:
    """DeLong's test of whether two models that scored the same samples have the same AUC."""
    a, b = (Sweep(y_true, scores, positive=positive) for scores in (scores_a, scores_b))
    _require_two_of_each(a)
    error = _standard_error(*(x - y for x, y in zip(_row_placements(a), _row_placements(b), strict=True)))
    difference = a.roc_auc - b.roc_auc
    if difference and not error:
        raise InputError(
            tr(
                f"The AUCs are {a.roc_auc:g} and {b.roc_auc:g}, and every sample shows the same difference, so "
                "DeLong's test has no variation to measure. Use more samples.",
                f"两个 AUC 分别是 {a.roc_auc:g} 和 {b.roc_auc:g}，而且每个样本上的差异都相同，"
                "DeLong 检验无从估计波动。请增加样本。",
            )
        )
    z = difference / error if difference else 0.0
    interval = _normal_interval(difference, error, level, lowest=-1)
    return Comparison(a.roc_auc, b.roc_auc, interval, z, math.erfc(abs(z) / math.sqrt(2)))


def share_interval(share: float, total: int, level: float = 0.95) -> Interval:
    """Wilson's interval for a share of `total` samples, such as a recall. It keeps a width at 0 and at 1."""
    pull = NormalDist().inv_cdf(_tail(level)) ** 2 / total
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Interval(share, max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach)), level)


def sorted_classes(sweep: Sweep) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The scores of the positives and of the negatives, lowest first."""
    return np.sort(sweep.scores[sweep.y_true]), np.sort(sweep.scores[~sweep.y_true])


def _tail(level: float) -> float:
    if not isinstance(level, Real) or not 0 < level < 1:
        raise InputError(
            tr(
                f"level must lie between 0 and 1 (write 95% as 0.95), not {level!r}.",
                f"level 应在 0 和 1 之间（95% 写作 0.95），而不是 {level!r}。",
            )
        )
    return (1 - level) / 2


def _require_two_of_each(sweep: Sweep) -> None:
    if min(sweep.positives, sweep.negatives) < 2:
        raise InputError(
            tr(
                "Measuring uncertainty takes at least 2 positives and 2 negatives, but there are "
                f"{sweep.positives} and {sweep.negatives}.",
                f"估计不确定性至少需要 2 个正例和 2 个反例，现在分别只有 {sweep.positives} 个和 {sweep.negatives} 个。",
            )
        )


def _normal_interval(estimate: float, error: float, level: float, lowest: float) -> Interval:
    reach = -NormalDist().inv_cdf(_tail(level)) * error
    return Interval(estimate, max(float(lowest), estimate - reach), min(1.0, estimate + reach), level)


def _placements(positives: NDArray[np.float64], negatives: NDArray[np.float64]) -> list[NDArray[np.int64]]:
    """From sorted scores: twice the number of the other class that each outranks, a tie counting half."""
    below, up_to = np.searchsorted(negatives, positives), np.searchsorted(negatives, positives, side="right")
    # Going up the negatives, the placement rises by one wherever a positive's tie begins or ends.
    runs = np.diff(np.sort(np.concatenate([below, up_to])), prepend=0, append=len(negatives))
    return [below + up_to, np.repeat(np.arange(len(runs)), runs)]


def _row_placements(sweep: Sweep) -> list[NDArray[np.int64]]:
    """Placements in the order of the rows, to pair them with another model's."""
    classes = sweep.scores[sweep.y_true], sweep.scores[~sweep.y_true]
    orders = [np.argsort(scores) for scores in classes]
    placements = _placements(classes[0][orders[0]], classes[1][orders[1]])
    for placement, order in zip(placements, orders, strict=True):
        placement[order] = placement.copy()
    return placements


def _standard_error(of_positives: NDArray[np.int64], of_negatives: NDArray[np.int64]) -> float:
    m, n = len(of_positives), len(of_negatives)
    return math.sqrt(of_positives.var(ddof=1) / (2 * n) ** 2 / m + of_negatives.var(ddof=1) / (2 * m) ** 2 / n)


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
) -> Bootstrap:
    """Redraw the positives and the negatives, each with replacement, and measure every redrawn test set.

    `measure` is "roc_auc", "average_precision", or one such as "precision" with a `threshold`.
    With a second model's scores as `minus`, the result is the difference, both models meeting the same draws.
    """
    tail = _tail(level)
    _check_request(measure, threshold, rounds)
    sweeps = [Sweep(y_true, values, positive=positive) for values in (scores, minus) if values is not None]
    _require_two_of_each(sweeps[0])
    estimates = [getattr(sweep if threshold is None else sweep.at(threshold), measure) for sweep in sweeps]
    edges = [np.unique(s.scores[s.y_true]) if threshold is None else np.array([float(threshold)]) for s in sweeps]
    rng = np.random.RandomState(seed)  # default_rng's draws for a seed change between NumPy versions
    if minus is None:
        estimate, samples = estimates[0], _resample(sweeps[0], edges[0], measure, rounds, rng)
    else:
        estimate, samples = estimates[0] - estimates[1], _resample_difference(sweeps, edges, measure, rounds, rng)
    if np.isnan(samples).mean() > tail:
        raise InputError(
            tr(
                f"{measure} is undefined in too many rounds: {why_undefined(measure)}. Try another threshold.",
                f"{measure} 在太多轮里无定义：{why_undefined(measure)}。请换一个阈值。",
            )
        )
    same_model = minus is not None and np.array_equal(sweeps[0].scores, sweeps[1].scores)
    if np.nanmax(samples) - np.nanmin(samples) < 1e-12 and not same_model:
        raise InputError(
            tr(
                f"Every round gives {estimate:g}. The bootstrap can only redraw the errors that it has seen, so it "
                "cannot tell how uncertain this result is. Use more samples, or auc_interval for an AUC.",
                f"每一轮的结果都是 {estimate:g}。自助法只能重抽已经见过的错误，因此无法估计这个结果的不确定性。"
                "请增加样本；如果是 AUC，可以改用 auc_interval。",
            )
        )
    low, high = np.nanquantile(samples, [tail, 1 - tail]).tolist()
    return Bootstrap(estimate, low, high, level, samples=samples)


def average_precision_interval(sweep: Sweep) -> Interval | None:
    """A 95% bootstrap interval in bounded time, or None where the bootstrap sees no variation.

    Past 500 distinct positive scores, neighbours are merged, and the interval is moved back by what that changed.
    """
    _require_two_of_each(sweep)
    edges = np.unique(sweep.scores[sweep.y_true])
    edges = edges[:: math.ceil(len(edges) / _COARSE_STEPS)]
    samples = _resample(sweep, edges, "average_precision", 1000, np.random.RandomState(0))
    if np.ptp(samples) < 1e-12:
        return None
    shift = sweep.average_precision - _measure("average_precision", *_slot_counts(sweep, edges)[:, None])[0]
    low, high = np.clip(np.quantile(samples, [0.025, 0.975]) + shift, 0, 1).tolist()
    return Interval(sweep.average_precision, low, high)


def _check_request(measure: str, threshold: float | None, rounds: int) -> None:
    if measure not in AREAS + THRESHOLD_MEASURES:
        listed = ", ".join(AREAS + THRESHOLD_MEASURES)
        raise InputError(tr(f"measure must be one of: {listed}.", f"measure 只能是：{listed}。"))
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


# A measure depends only on how many of each class lie in each slot: below the first edge (slot 0), on it (1), between
# it and the next (2), and so on. So a round draws counts for the slots, and never sorts.


def _slots(edges: NDArray[np.float64], scores: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.searchsorted(edges, scores) + np.searchsorted(edges, scores, side="right")


def _slot_counts(sweep: Sweep, edges: NDArray[np.float64]) -> NDArray[np.int64]:
    below = sweep.counts_at(np.column_stack([edges, np.nextafter(edges, np.inf)]).ravel())
    return np.array(
        [np.diff(below.fn, prepend=0, append=sweep.positives), np.diff(below.tn, prepend=0, append=sweep.negatives)]
    )


def _measure(measure: str, positives: NDArray[np.int64], negatives: NDArray[np.int64]) -> NDArray[np.float64]:
    """One value for each row of slot counts."""
    m, n = int(positives[0].sum()), int(negatives[0].sum())
    if measure == "roc_auc":
        twice_beaten = 2 * negatives.cumsum(axis=1) - negatives
        return np.einsum("ij,ij->i", positives, twice_beaten) / (2 * m * n)
    fn, tn = (counts.cumsum(axis=1)[:, :-1:2] for counts in (positives, negatives))
    at_edges = Counts(tp=m - fn, fp=n - tn, fn=fn, tn=tn)
    if measure == "average_precision":
        gain = positives[:, 1::2] + positives[:, 2::2]
        return np.where(gain, gain * at_edges.precision, 0).sum(axis=1) / m
    return getattr(at_edges, measure)[:, 0]


def _batches(rounds: int, cells: int) -> Iterator[int]:
    size = max(1, _BATCH_CELLS // cells)
    return (min(size, rounds - done) for done in range(0, rounds, size))


def _tally(slots: NDArray[np.int64], draws: NDArray[np.int64], width: int) -> NDArray[np.int64]:
    return np.array([np.bincount(slots[row], minlength=width) for row in draws])


def _redraw(counts: NDArray[np.int64], rounds: int, rng: np.random.RandomState) -> NDArray[np.int64]:
    total, used = int(counts.sum()), np.flatnonzero(counts)
    if total < 8 * len(used):  # with few samples to a slot, drawing samples is quicker than drawing counts
        slots = np.repeat(used, counts[used])
        return _tally(slots, rng.randint(total, size=(rounds, total)), len(counts))
    drawn = np.zeros((rounds, len(counts)), dtype=np.int64)
    drawn[:, used] = rng.multinomial(total, counts[used] / total, size=rounds)
    return drawn


def _resample(
    sweep: Sweep, edges: NDArray[np.float64], measure: str, rounds: int, rng: np.random.RandomState
) -> NDArray[np.float64]:
    positives, negatives = _slot_counts(sweep, edges)
    return np.concatenate(
        [
            _measure(measure, _redraw(positives, size, rng), _redraw(negatives, size, rng))
            for size in _batches(rounds, len(positives))
        ]
    )


def _resample_difference(
    sweeps: list[Sweep], edges: list[NDArray[np.float64]], measure: str, rounds: int, rng: np.random.RandomState
) -> NDArray[np.float64]:
    classes = sweeps[0].y_true, ~sweeps[0].y_true
    slots = [[_slots(own, s.scores[rows]) for rows in classes] for s, own in zip(sweeps, edges, strict=True)]
    differences = []
    for size in _batches(rounds, sweeps[0].n):
        draws = [rng.randint(total, size=(size, total)) for total in (sweeps[0].positives, sweeps[0].negatives)]
        a, b = (
            _measure(measure, *(_tally(*pair, 2 * len(own) + 1) for pair in zip(model, draws, strict=True)))
            for model, own in zip(slots, edges, strict=True)
        )
        differences.append(a - b)
    return np.concatenate(differences)
