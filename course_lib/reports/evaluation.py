"""Gather what a report says."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ..errors import InputError
from ..files.score_files import ScoreFile, read_score_file
from ..language import tr
from ..metrics import Confusion, Sweep
from ..metrics.uncertainty import Interval, average_precision_interval, sweep_auc_interval
from .candidates import EXAMPLE_TARGETS, Candidate, can_split, find_candidates, targets_from

FORMAT = 1
_SLOW_BYTES = 20 * 2**20


@dataclass(frozen=True, repr=False)
class Report:
    """Shows itself in a notebook, and prints as plain text. An interval is None where the rows cannot give one."""

    sweep: Sweep
    file: ScoreFile | None
    roc_auc_interval: Interval | None
    average_precision_interval: Interval | None
    candidates: list[Candidate]
    hard_predictions: Confusion | None  # the only matrix there is, when the scores take just two values

    @property
    def has_example_targets(self) -> bool:
        return bool(self.candidates) and self.candidates[0].target is EXAMPLE_TARGETS[0]

    @property
    def warnings(self) -> list[str]:
        sweep = self.sweep
        found = {
            "constant_scores": sweep.sorted_scores[0] == sweep.sorted_scores[-1],
            "hard_predictions": self.hard_predictions is not None,
            "below_chance": sweep.roc_auc < 0.5,
            "perfect_separation": sweep.roc_auc == 1,
            "few_rows": not can_split(sweep),
        }
        return [name for name, applies in found.items() if applies]

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, the same in both languages."""
        sweep, file = self.sweep, self.file
        return {
            "format": FORMAT,
            "label_column": file and file.label_column,
            "score_column": file and file.score_column,
            "positive": file and file.classes[1],
            "n": sweep.n,
            "positives": sweep.positives,
            "negatives": sweep.negatives,
            "prevalence": sweep.positives / sweep.n,
            "roc_auc": sweep.roc_auc,
            "roc_auc_interval": _ends(self.roc_auc_interval),
            "average_precision": sweep.average_precision,
            "average_precision_interval": _ends(self.average_precision_interval),
            "warnings": self.warnings,
            "hard_predictions": self.hard_predictions and asdict(self.hard_predictions),
            "candidates": list(map(_candidate_dict, self.candidates)),
        }

    def save_html(self, path: str | Path) -> None:
        """Write the report, with its explorer, as one page that needs neither Python nor a network."""
        from .page import full_page

        html_path(path).write_text(full_page(self), encoding="utf-8")

    def _repr_html_(self) -> str:
        from .page import summary

        return summary(self)

    def __repr__(self) -> str:
        from .page import plain_text

        return plain_text(self)


def html_path(path: str | Path) -> Path:
    """Any other ending is refused, so that a slip cannot overwrite the file of scores."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr(f"The page's name must end in .html: {path}", f"网页的文件名应以 .html 结尾：{path}"))
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _ends(interval: Interval | None) -> list[float] | None:
    return [interval.low, interval.high] if interval else None


def _candidate_dict(candidate: Candidate) -> dict[str, Any]:
    target, threshold = candidate.target, candidate.threshold
    costs = dict(zip(("fp_cost", "fn_cost"), target.costs or (), strict=False))
    measures = {
        key: value
        for name, interval in (("precision", candidate.precision), ("recall", candidate.recall))
        for key, value in ((name, interval and interval.estimate), (f"{name}_interval", _ends(interval)))
    }
    return {
        "target": costs or {name: value for name, value in asdict(target).items() if value},
        "threshold": "inf" if threshold == math.inf else threshold,  # JSON has no infinity
        "held_out": candidate.held_out and asdict(candidate.held_out) | measures,
    }


def report(
    source: str | Path | Sweep,
    *,
    label: str | int | None = None,
    score: str | int | None = None,
    positive: Any = None,
    sheet: str | None = None,
    precision: float | None = None,
    recall: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
) -> Report:
    """Evaluate a Sweep, or a file as `read_scores` reads it.

    Each target given (`precision`, `recall`, or the two costs) gets a candidate threshold.
    """
    targets = targets_from(precision, recall, fp_cost, fn_cost)
    is_file = isinstance(source, str | Path)
    if not is_file and not (isinstance(source, Sweep) and all(x is None for x in (label, score, positive, sheet))):
        raise InputError(
            tr(
                "Give a file's name, or a Sweep. label=, score=, positive= and sheet= are only for files: "
                "for arrays, write report(Sweep(y_true, scores, positive=...)).",
                "请传入文件名或一个 Sweep。label=、score=、positive= 和 sheet= 只用于文件；"
                "如果数据在数组里，请写 report(Sweep(y_true, scores, positive=...))。",
            )
        )
    with _progress(source) as progress:
        if isinstance(source, Sweep):
            file, sweep = None, source
        else:
            file = read_score_file(source, label=label, score=score, positive=positive, sheet=sheet)
            sweep = file.sweep
        _require_both_classes(sweep)
        _advance(progress, tr("Estimating intervals", "正在估计置信区间"))
        enough = min(sweep.positives, sweep.negatives) >= 2
        auc = sweep_auc_interval(sweep) if enough else None
        average_precision = average_precision_interval(sweep) if enough else None
        _advance(progress, tr("Choosing thresholds", "正在选择阈值"))
        steps = np.count_nonzero(sweep.sorted_scores[1:] != sweep.sorted_scores[:-1])
        candidates = find_candidates(sweep, targets) if steps > 1 else []
    hard = sweep.at(float(sweep.sorted_scores[-1])) if steps == 1 else None
    return Report(sweep, file, auc, average_precision, candidates, hard)


def _progress(source: str | Path | Sweep) -> tqdm:
    path = None if isinstance(source, Sweep) else Path(source).expanduser()
    return tqdm(
        desc=tr("Reading the file", "正在读取文件"),
        initial=1,
        total=3,
        bar_format="[{n}/{total}] {desc}...",
        leave=False,
        disable=not (path and path.is_file() and path.stat().st_size > _SLOW_BYTES),
    )


def _advance(progress: tqdm, stage: str) -> None:
    progress.update()
    progress.set_description_str(stage)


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
