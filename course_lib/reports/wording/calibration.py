"""Whether the scores can be read as probabilities."""

import math

import numpy as np

from ...language import tr
from ..findings import Calibration, Findings
from .blocks import Card, Chart, Entry, Line, Section
from .numbers import bracketed, decimal, percent, sentences, span

_CROWDED = 0.1  # with half the points in this first share of the axis, a square-root scale spreads them out


def calibration_section(findings: Findings) -> Section | None:
    found = {index: model.calibration for index, model in enumerate(findings.models) if model.calibration}
    if not found:
        return None
    prevalence = findings.sweep.positives / findings.sweep.n
    baseline = _brier(prevalence * (1 - prevalence))
    reading = tr(
        f"The Brier score is the mean squared error of the probabilities: lower is better. Giving every row "
        f"{percent(prevalence)} would score {baseline}.",
        f"Brier 分数是概率的均方误差，越低越好。如果每一行都给 {percent(prevalence)}，结果是 {baseline}。",
    )
    entries = [_entry(index, calibration) for index, calibration in found.items()]
    return Section(
        tr("Are the scores true probabilities?", "分数能当概率用吗？"),
        cards=[Card(tr("Brier score", "Brier 分数"), entries, reading)],
        charts=[_chart(found)],
    )


def _brier(value: float) -> str:
    return decimal(value, digits=3)


def _entry(index: int, calibration: Calibration) -> Entry:
    mean, interval, brier = calibration.mean_score, calibration.prevalence, calibration.brier
    observed = percent(interval.estimate) + bracketed(span(interval, percent))
    reading = tr(
        f"The scores average {percent(mean)}, and {observed} of the rows are positive.",
        f"分数平均为 {percent(mean)}，实际的正例占比是 {observed}。",
    )
    verdict = ""
    if mean > interval.high:
        verdict = tr("As probabilities, they are too high overall.", "作为概率，这些分数总体偏高。")
    elif mean < interval.low:
        verdict = tr("As probabilities, they are too low overall.", "作为概率，这些分数总体偏低。")
    return Entry(index, _brier(brier.estimate), [span(brier, _brier)], sentences(reading, verdict))


def _chart(found: dict[int, Calibration]) -> Chart:
    scores = np.concatenate([calibration.bins.mean_score for calibration in found.values()])
    observed = np.concatenate([calibration.bins.observed for calibration in found.values()])
    highs = [interval.high for calibration in found.values() for interval in calibration.bin_intervals if interval]
    top = _round_up(max([*scores, *observed, *highs]))
    is_crowded = np.median(scores) < _CROWDED * top

    def place(share: float) -> float:
        return math.sqrt(share / top) if is_crowded else share / top

    lines = []
    for index, calibration in found.items():
        xs, ys = (list(map(place, shares)) for shares in (calibration.bins.mean_score, calibration.bins.observed))
        bars = [(x, place(i.low), place(i.high)) for x, i in zip(xs, calibration.bin_intervals, strict=True) if i]
        lines.append(Line(index, list(zip(xs, ys, strict=True)), bars, dotted=True))
    ticks = [top * part for part in ((0, 0.1, 0.4, 1) if is_crowded else (0, 0.5, 1))]
    return Chart(
        tr("Calibration", "校准曲线") + (bracketed(tr("square-root axes", "平方根刻度")) if is_crowded else ""),
        tr("Mean score", "平均分数"),
        tr("Share that is positive", "实际正例占比"),
        [(place(tick), f"{100 * tick:g}%") for tick in ticks],
        (0, 1),
        lines,
        tr(
            "Each point is a group of rows with similar scores. Below the dashed line, the scores are too high.",
            "每个点是分数相近的一组样本。点在虚线下方，说明分数偏高。",
        ),
    )


def _round_up(share: float) -> float:
    """To one digit: 0.034 gives 0.04."""
    step = 10.0 ** math.floor(math.log10(share))
    return min(math.ceil(share / step) * step, 1)
