"""A report's figures as plain data. Programs read these keys, so they only ever grow."""

import math
from dataclasses import asdict
from typing import Any

from ..metrics.intervals import Interval
from .candidates import Candidate
from .findings import Budget, Calibration, Findings, Group, Model
from .request import Costs
from .scored_rows import Area, Outcome

FORMAT = 1
Data = dict[str, Any]


def as_dict(findings: Findings) -> Data:
    sweep, file, costs = findings.sweep, findings.file, findings.request.costs
    first, *others = (_model(model, costs) for model in findings.models)
    return {
        "format": FORMAT,
        "label_column": file and file.label_column,
        "positive": file and file.classes[1],
        "by_column": file and file.by and file.by.column,
        "cluster_column": file and file.cluster and file.cluster.column,
        "unused_columns": list(file.unused) if file else [],
        "n": sweep.n,
        "positives": sweep.positives,
        "negatives": sweep.negatives,
        "prevalence": sweep.positives / sweep.n,
        "clusters": findings.clusters,
        **first,
        "warnings": findings.warnings,
        "second_model": others[0] if others else None,
        "difference": _areas(findings.differences) or None,
    }


def _model(model: Model, costs: Costs | None) -> Data:
    return {
        "score_column": model.name,
        **_areas(model.areas),
        "warnings": model.warnings,
        "hard_predictions": model.hard_predictions and asdict(model.hard_predictions.counts),
        "in_use": model.in_use and _outcome(model.in_use, costs),
        "budget": model.budget and _budget(model.budget, costs),
        "candidates": [_candidate(candidate, costs) for candidate in model.candidates],
        "calibration": model.calibration and _calibration(model.calibration),
        "groups": [_group(group, costs) for group in model.groups],
    }


def _number(value: float | None) -> float | str | None:
    """JSON has no NaN and no infinity."""
    if value is None or math.isnan(value):
        return None
    return "inf" if value == math.inf else float(value)


def _figure(name: str, value: float, interval: Interval | None) -> Data:
    return {name: _number(value), f"{name}_interval": interval and [interval.low, interval.high]}


def _areas(areas: dict[str, Area]) -> Data:
    data: Data = {}
    for name, area in areas.items():
        data |= _figure(name, area.value, area.interval)
    return data


def _outcome(outcome: Outcome, costs: Costs | None) -> Data:
    data = {"threshold": _number(outcome.threshold), **asdict(outcome.counts)}
    for name, interval in outcome.intervals.items():
        data |= _figure(name, getattr(outcome.counts, name), interval)
    return data | {"cost_per_1000": costs and costs.per_thousand(outcome.counts)}


def _budget(budget: Budget, costs: Costs | None) -> Data:
    lift = _number(budget.outcome.counts.lift)
    return {"top": budget.top, "flagged": budget.flagged, "lift": lift} | _outcome(budget.outcome, costs)


def _candidate(candidate: Candidate, costs: Costs | None) -> Data:
    target = candidate.target
    return {
        "target": asdict(target) if isinstance(target, Costs) else {target.measure: target.share},
        "threshold": _number(candidate.threshold),
        "held_out": candidate.outcome and _outcome(candidate.outcome, target if isinstance(target, Costs) else costs),
    }


def _calibration(calibration: Calibration) -> Data:
    bins = calibration.bins
    return {
        **_figure("brier", calibration.brier.estimate, calibration.brier),
        "mean_score": calibration.mean_score,
        **_figure("observed", calibration.prevalence.estimate, calibration.prevalence),
        "bins": [
            {"lowest_score": float(bins.lowest[i]), "n": int(bins.rows[i]), "mean_score": float(bins.mean_score[i])}
            | _figure("observed", bins.observed[i], interval)
            for i, interval in enumerate(calibration.bin_intervals)
        ],
    }


def _group(group: Group, costs: Costs | None) -> Data:
    return {
        "name": group.name,
        "n": group.n,
        "positives": group.positives,
        **_areas(group.areas),
        "at_threshold": group.outcome and _outcome(group.outcome, costs),
    }
