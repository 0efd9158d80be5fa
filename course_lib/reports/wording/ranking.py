"""The two areas, and for two models the difference between them."""

import numpy as np

from ...language import tr
from ...metrics.influence import AREAS
from ...metrics.measures import measure_name
from ..findings import Findings, Model
from .blocks import Card, Chart, Entry, Gauge, Line, Section
from .numbers import bracketed, decimal, percent, quoted, sentences, span

_CURVE_POINTS = 150


def ranking_section(findings: Findings, with_curves: bool) -> Section:
    if not findings.differences:
        model = findings.models[0]
        cards = [
            Card(measure_name(area), [_entry(0, model, area)], sentences(_meaning(model, area), _verdict(model, area)))
            for area in AREAS
        ]
        return Section(tr("How well does it rank?", "排序能力如何？"), cards=cards)
    cards = [
        Card(
            measure_name(area),
            [_entry(index, model, area) for index, model in enumerate(findings.models)],
            _difference(findings, area),
        )
        for area in AREAS
    ]
    introduction = tr(
        "Both models are judged on the same rows, so go by the interval of the difference, not by whether their own "
        "intervals overlap.",
        "两个模型用的是同一批样本，所以要看差值的区间，而不是看各自的区间是否重叠。",
    )
    charts = _curves(findings) if with_curves else []
    return Section(tr("Which ranks better?", "哪个模型排序更好？"), introduction, cards, charts)


def _chance(model: Model, area: str) -> float:
    return 0.5 if area == "roc_auc" else model.sweep.positives / model.sweep.n


def _entry(index: int, model: Model, area: str) -> Entry:
    (value, interval), chance = model.areas[area], _chance(model, area)
    facts = span(interval, decimal) + tr(f" · chance level {chance:.3g}", f" · 随机水平 {chance:.3g}")
    return Entry(index, decimal(value), [facts], gauge=Gauge(value, interval, chance))


def _meaning(model: Model, area: str) -> str:
    share = percent(model.areas[area].value)
    if area == "roc_auc":
        return tr(
            f"Take a positive and a negative at random: the positive scores higher {share} of the time "
            "(a tie counts half).",
            f"随机抽一个正例和一个反例，正例分数更高的概率是 {share}（同分算一半）。",
        )
    return tr(
        f"Lower the threshold until every positive is found: precision averages {share} along the way.",
        f"逐步降低阈值，直到找出所有正例，这一路上的精确率平均为 {share}。",
    )


def _verdict(model: Model, area: str) -> str:
    interval, auc_interval = model.areas[area].interval, model.areas["roc_auc"].interval
    if interval is None:
        return ""
    # With few positives even random scores average above the prevalence, so the AUC's interval must agree.
    if interval.low > _chance(model, area) and auc_interval and auc_interval.low > 0.5:
        return tr("That is clearly better than chance.", "这明显好于随机猜测。")
    if interval.high < _chance(model, area):
        return tr("That is clearly worse than chance.", "这明显不如随机猜测。")
    return tr("These rows do not show that it beats chance.", "仅凭这些样本，还不能说它好于随机猜测。")


def _difference(findings: Findings, area: str) -> str:
    first, second = (quoted(model.name) for model in findings.models)
    value, interval = findings.differences[area]
    figure = _signed(value) + bracketed(span(interval, _signed))
    statement = tr(f"{first} minus {second}: {figure}.", f"{first}减{second}：{figure}。")
    if interval is None:
        return statement
    if interval.low <= 0 <= interval.high:
        return sentences(statement, tr("These rows do not show which is better.", "仅凭这些样本，还分不出高下。"))
    better = first if interval.low > 0 else second
    return sentences(statement, tr(f"{better} is better, by more than luck.", f"{better}更好，差距不能只用运气解释。"))


def _signed(value: float) -> str:
    return ("+" if value > 0 else "") + decimal(value)


def _curves(findings: Findings) -> list[Chart]:
    roc, pr = [], []
    for index, model in enumerate(findings.models):
        sweep = model.sweep
        # Points at even steps through each class follow both curves, however rare the positives are.
        shares = np.linspace(0, 1, _CURVE_POINTS)
        marks = [np.quantile(scores, shares, method="lower") for scores in (sweep.scores[sweep.y_true], sweep.scores)]
        counts = sweep.counts_at(np.unique(marks)[::-1])
        roc.append(Line(index, [(0, 0), *zip(counts.fpr, counts.recall, strict=True)]))
        # Steps, since a straight line between two points of a PR curve promises too much.
        recalls = np.repeat([0, *counts.recall], 2)[1:-1]
        pr.append(Line(index, list(zip(recalls, np.repeat(counts.precision, 2), strict=True))))
    ticks = [(0, "0"), (0.5, "0.5"), (1, "1")]
    recall, prevalence = measure_name("recall"), findings.sweep.positives / findings.sweep.n
    return [
        Chart(tr("ROC curves", "ROC 曲线"), measure_name("fpr"), recall, ticks, (0, 1), roc),
        Chart(tr("PR curves", "PR 曲线"), recall, measure_name("precision"), ticks, (prevalence, prevalence), pr),
    ]
