"""The table of results by subgroup."""

import math
from collections.abc import Callable

from ...language import tr
from ...metrics.influence import AREAS
from ...metrics.intervals import Interval
from ...metrics.measures import measure_name
from ..findings import Findings, Group, Model
from ..scored_rows import RATES
from .blocks import Cell, Row, Section, Table
from .numbers import decimal, percent, quoted, sentences, span
from .thresholds import rule


def group_section(findings: Findings) -> Section | None:
    if not findings.file or not findings.file.by:
        return None
    models, column = findings.models, findings.file.by.column
    # Models that share a rule need it said only once.
    shared = {_rule_used(model, named=False) for model in models}
    rules = list(shared) if len(shared) == 1 else [_rule_used(model, named=True) for model in models]
    measures = ("roc_auc", *RATES) if any(rules) else AREAS
    rows = []
    for groups in zip(*(model.groups for model in models), strict=True):
        name, n, positives = groups[0].name, groups[0].n, groups[0].positives
        size = tr(f"{positives:,} positive of {n:,}", f"{n:,} 行，{positives:,} 个正例")
        cells = [[_cell(group, measure) for measure in measures] for group in groups]
        rows.append(Row(name, size, cells))
    caution = tr(
        "Small groups differ by luck alone, so read the intervals.", "样本少的组光凭运气也会有差别，请结合区间来看。"
    )
    return Section(
        tr("Is it as good in every group?", "在每个组里都一样好吗？"),
        sentences(*rules, caution),
        table=Table(column, [measure_name(measure) for measure in measures], rows),
    )


def _rule_used(model: Model, named: bool) -> str:
    outcome = next((group.outcome for group in model.groups if group.outcome), None)
    if outcome is None:
        return ""
    whose = tr(f" of {quoted(model.name)}", f"{quoted(model.name)}的") if named else ""
    rows = tr(", on the half that did not choose it", "，只统计没有参与选阈值的那一半") if model.groups_held_out else ""
    return tr(
        f"The percentages{whose} are for {rule(outcome.threshold)}{rows}.",
        f"{whose}各项百分比按“{rule(outcome.threshold)}”计算{rows}。",
    )


def _cell(group: Group, measure: str) -> Cell:
    if measure in AREAS:
        return _figure(*group.areas[measure], decimal)
    if group.outcome is None:
        return Cell("–")
    return _figure(getattr(group.outcome.counts, measure), group.outcome.intervals[measure], percent)


def _figure(value: float, interval: Interval | None, show: Callable[[float], str]) -> Cell:
    if math.isnan(value):
        return Cell(tr("undefined", "无定义"))
    return Cell(show(value), span(interval, show) if interval else tr("too few rows", "样本太少"))
