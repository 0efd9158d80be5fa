"""Work out every figure that a report shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..files.score_files import ScoreFile
from ..language import tr
from ..metrics import Sweep
from ..metrics.calibration import CalibrationBins, are_probabilities, calibration_bins, squared_errors
from ..metrics.influence import AREAS
from ..metrics.intervals import Interval
from ..metrics.short_thresholds import shortened
from .candidates import FEWEST_TO_SPLIT, Candidate, find_candidates, held_out_half
from .request import Request
from .scored_rows import Area, Outcome, ScoredRows

MOST_GROUPS = 50
_MOST_BINS = 10
_ROWS_A_BIN = 20


@dataclass(frozen=True)
class Budget:
    """The highest scores, `top` of them at most."""

    top: int
    outcome: Outcome

    @property
    def flagged(self) -> int:
        return self.outcome.counts.tp + self.outcome.counts.fp


@dataclass(frozen=True)
class Calibration:
    """`bin_intervals` are for the share of positives in each bin."""

    brier: Interval
    mean_score: float
    prevalence: Interval
    bins: CalibrationBins
    bin_intervals: list[Interval | None]


@dataclass(frozen=True)
class Group:
    name: str
    n: int
    positives: int
    areas: dict[str, Area]
    outcome: Outcome | None


@dataclass(frozen=True)
class Model:
    """One column of scores. A part that was not asked for, or does not apply, is None or empty."""

    name: str | None
    sweep: Sweep
    areas: dict[str, Area]
    in_use: Outcome | None
    budget: Budget | None
    hard_predictions: Outcome | None  # the only matrix there is, when the scores take just two values
    candidates: list[Candidate]
    calibration: Calibration | None
    groups: list[Group]
    groups_held_out: bool  # whether the groups' outcomes count only the held-out half

    @property
    def warnings(self) -> list[str]:
        lowest, highest = self.sweep.sorted_scores[[0, -1]]
        found = {
            "constant_scores": lowest == highest,
            "hard_predictions": self.hard_predictions is not None,
            "below_chance": self.sweep.roc_auc < 0.5,
            "perfect_separation": self.sweep.roc_auc == 1,
            "threshold_outside_scores": self.in_use and not lowest < self.in_use.threshold <= highest,
        }
        return [name for name, applies in found.items() if applies]


@dataclass(frozen=True)
class Findings:
    """`differences` holds the first model's areas minus the second's, and is empty for one model."""

    request: Request
    file: ScoreFile | None
    models: list[Model]
    differences: dict[str, Area]
    clusters: int | None
    enough_to_split: bool

    @property
    def sweep(self) -> Sweep:
        return self.models[0].sweep

    @property
    def warnings(self) -> list[str]:
        return self.models[0].warnings + ([] if self.enough_to_split else ["few_rows"])


def find(sweeps: Sequence[Sweep], file: ScoreFile | None, request: Request) -> Findings:
    _require_both_classes(sweeps[0])
    _require_few_groups(file)
    cluster = file.cluster.codes if file and file.cluster else None
    rows = [ScoredRows(sweep, cluster) for sweep in sweeps]
    enough_to_split = rows[0].fewest_of_a_class() >= FEWEST_TO_SPLIT
    held_out = held_out_half(rows) if enough_to_split and request.targets else None
    models = [_model(index, own, file, request, held_out) for index, own in enumerate(rows)]
    differences = {area: rows[0].area_minus(rows[1], area) for area in AREAS} if len(rows) == 2 else {}
    clusters = None if cluster is None else int(cluster.max()) + 1
    return Findings(request, file, models, differences, clusters, enough_to_split)


def _model(
    index: int, rows: ScoredRows, file: ScoreFile | None, request: Request, held_out: NDArray[np.bool_] | None
) -> Model:
    sweep, threshold, top = rows.sweep, request.thresholds[index], request.budget(rows.sweep.n)
    lowest, highest = sweep.sorted_scores[[0, -1]]
    second_lowest = sweep.sorted_scores.take(np.searchsorted(sweep.sorted_scores, lowest, side="right"), mode="clip")
    is_ranking = second_lowest < highest

    in_use = None if threshold is None else rows.outcome(threshold)
    budget = Budget(top, rows.outcome(shortened(sweep, sweep.threshold_for_top(top), digits=3))) if top else None
    hard = rows.outcome(float(highest)) if lowest < highest and not is_ranking else None
    candidates = find_candidates(rows, request.targets, held_out) if is_ranking and request.targets else []

    # The groups are judged at the first threshold on the page, unless that is only an example.
    on_all_rows = in_use or (budget and budget.outcome) or hard
    chosen = None if request.shows_examples else next((c.outcome for c in candidates if c.outcome), None)
    groups = _groups(rows, file, on_all_rows or chosen, None if on_all_rows else held_out)
    return Model(
        name=list(file.sweeps)[index] if file else None,
        sweep=sweep,
        areas={area: rows.area(area) for area in AREAS},
        in_use=in_use,
        budget=budget,
        hard_predictions=hard,
        candidates=candidates,
        calibration=_calibration(rows) if is_ranking and are_probabilities(sweep) else None,
        groups=groups,
        groups_held_out=bool(chosen and not on_all_rows),
    )


def _groups(
    rows: ScoredRows, file: ScoreFile | None, overall: Outcome | None, counted: NDArray[np.bool_] | None
) -> list[Group]:
    if not file or not file.by:
        return []
    groups = []
    for code, name in enumerate(file.by.names):
        members = file.by.codes == code
        own, outcome = rows.where(members), None
        if overall and counted is None:
            outcome = own.outcome(overall.threshold)
        elif overall and counted is not None and counted[members].any():
            outcome = own.where(counted[members]).outcome(overall.threshold)
        groups.append(Group(name, own.sweep.n, own.sweep.positives, {a: own.area(a) for a in AREAS}, outcome))
    return groups


def _calibration(rows: ScoredRows) -> Calibration:
    sweep = rows.sweep
    bins = calibration_bins(sweep, bins=min(max(sweep.n // _ROWS_A_BIN, 1), _MOST_BINS), strategy="balanced")
    edges = [*bins.lowest.tolist(), np.inf]
    members = ((start <= sweep.scores) & (sweep.scores < end) for start, end in pairwise(edges))
    return Calibration(
        brier=rows.mean(squared_errors(sweep)),
        mean_score=float(np.average(bins.mean_score, weights=bins.rows)),
        prevalence=rows.mean(sweep.y_true),
        bins=bins,
        bin_intervals=[rows.share(sweep.y_true, among) for among in members],
    )


def _require_both_classes(sweep: Sweep) -> None:
    if not sweep.positives or not sweep.negatives:
        raise InputError(
            tr(
                f"A report needs both classes, but there are {sweep.positives} positives and {sweep.negatives} "
                "negatives. Check that the labels are the true ones, and that no class was filtered out.",
                f"生成报告需要两个类别，现在却是 {sweep.positives} 个正例、{sweep.negatives} 个反例。"
                "请检查所用的是不是真实标签，以及是否有一类被筛掉了。",
            )
        )


def _require_few_groups(file: ScoreFile | None) -> None:
    if file and file.by and len(file.by.names) > MOST_GROUPS:
        column, count = file.by.column, len(file.by.names)
        raise InputError(
            tr(
                f"Column {column!r} has {count:,} different values, and a report shows at most {MOST_GROUPS} groups. "
                "Merge them first, as into age bands. For several rows a person, use --cluster (in Python, cluster=).",
                f"{column!r} 列有 {count:,} 种取值，而报告最多列出 {MOST_GROUPS} 组。请先合并，例如把年龄分成几段。"
                "如果是同一个人有多行，请用 --cluster（Python 中用 cluster=）。",
            )
        )
