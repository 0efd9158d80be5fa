"""Choose a threshold on one half of the rows, and try it on the other."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..metrics import Confusion, Sweep
from ..metrics.intervals import Interval
from ..metrics.short_thresholds import shortened
from .request import Target
from .scored_rows import Outcome, ScoredRows

FEWEST_TO_SPLIT = 20  # independent rows, or clusters, of each class


@dataclass(frozen=True)
class Candidate:
    """`outcome` is on the rows that did not choose the threshold. It is None where there were too few to spare."""

    target: Target
    threshold: float | None
    outcome: Outcome | None

    @property
    def held_out(self) -> Confusion | None:
        return self.outcome.counts if self.outcome else None

    @property
    def precision(self) -> Interval | None:
        return self.outcome.intervals["precision"] if self.outcome else None

    @property
    def recall(self) -> Interval | None:
        return self.outcome.intervals["recall"] if self.outcome else None


def held_out_half(models: Sequence[ScoredRows]) -> NDArray[np.bool_]:
    """A random half of each class, the same for every model, that keeps each cluster whole.

    Dealing in the order of the scores, or of the clusters' names, makes the order of the rows irrelevant.
    """
    y_true, cluster = models[0].sweep.y_true, models[0].cluster
    rng = np.random.RandomState(_seed(models[0].sweep))  # its draws are frozen across NumPy versions
    if cluster is None:
        piles = [_by_score(np.flatnonzero(rows), models) for rows in (y_true, ~y_true)]
        return _deal(piles, len(y_true), rng)
    positives, rows = np.bincount(cluster, weights=y_true), np.bincount(cluster)
    kinds = positives == 0, (positives > 0) & (positives < rows), (positives > 0) & (positives == rows)
    return _deal([np.flatnonzero(kind) for kind in kinds], len(rows), rng)[cluster]


def _seed(sweep: Sweep) -> int:
    """The same for the same data, and different for other data.

    One fixed seed would hold out the same ranks of every test set of a given size, and the halves would not be
    independent. The figures are rounded so that another machine's last digits do not move the split.
    """
    figures = [sweep.roc_auc, *sweep.sorted_scores[:: max(sweep.n // 8, 1)]]
    return zlib.crc32(" ".join(f"{figure:.4g}" for figure in figures).encode())


def _by_score(rows: NDArray[np.intp], models: Sequence[ScoredRows]) -> NDArray[np.intp]:
    first, *others = (model.sweep.scores[rows] for model in models)
    order = np.argsort(first)
    # lexsort is several times slower, so it is kept for ties that another model breaks.
    if others and not np.diff(first[order]).all():
        order = np.lexsort([*others, first])
    return rows[order]


def _deal(piles: list[NDArray[np.intp]], size: int, rng: np.random.RandomState) -> NDArray[np.bool_]:
    held_out = np.zeros(size, dtype=bool)
    for pile in piles:
        rng.shuffle(pile)
        held_out[pile[(len(pile) + 1) // 2 :]] = True
    return held_out


def find_candidates(rows: ScoredRows, targets: Sequence[Target], held_out: NDArray[np.bool_] | None) -> list[Candidate]:
    choosing = rows if held_out is None else rows.where(~held_out)
    thresholds = [target.choose(choosing.sweep) for target in targets]
    del choosing  # one half at a time, to spare memory
    checking = None if held_out is None else rows.where(held_out)
    candidates = []
    for target, threshold in zip(targets, thresholds, strict=True):
        if threshold is None:
            candidates.append(Candidate(target, None, None))
        else:
            short = shortened(rows.sweep, threshold, digits=3)
            candidates.append(Candidate(target, short, checking.outcome(short) if checking else None))
    return candidates
