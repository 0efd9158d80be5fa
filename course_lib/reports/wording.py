"""A report's numbers in plain words, the same on the page, in a notebook and in a terminal."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ..language import tr
from ..metrics import Confusion
from ..metrics.measures import measure_name
from ..metrics.uncertainty import Interval
from .candidates import FEWEST_TO_SPLIT, Candidate, Target, can_split
from .evaluation import Report


class Gauge(NamedTuple):
    """An area's place on a scale from 0 to 1."""

    estimate: float
    interval: Interval | None
    chance: float


@dataclass(frozen=True)
class Card:
    title: str
    figure: str
    facts: list[str]
    reading: str
    gauge: Gauge | None = None


@dataclass(frozen=True)
class Section:
    title: str
    introduction: str = ""
    cards: list[Card] = field(default_factory=list)


def title(report: Report) -> str:
    name = report.file and report.file.name
    return tr(f"Model report: {name}", f"模型评估报告：{name}") if name else tr("Model report", "模型评估报告")


def overview(report: Report) -> str:
    sweep, file = report.sweep, report.file
    share = _percent(sweep.positives / sweep.n)
    counts = tr(
        f"{sweep.n:,} rows: {sweep.positives:,} positive ({share}) and {sweep.negatives:,} negative.",
        f"共 {sweep.n:,} 行：正例 {sweep.positives:,} 个（占 {share}），反例 {sweep.negatives:,} 个。",
    )
    if not file:
        return counts
    return counts + tr(
        f' Labels come from column "{file.label_column}", where "{file.classes[1]}" is positive, '
        f'and scores from column "{file.score_column}".',
        f"标签取自“{file.label_column}”列，正类是“{file.classes[1]}”；分数取自“{file.score_column}”列。",
    )


def warnings(report: Report) -> list[str]:
    texts = {
        "constant_scores": tr(
            "Every row has the same score, so no threshold can tell the classes apart. Check the score column.",
            "所有行的分数都相同，任何阈值都分不开两类。请检查分数列。",
        ),
        "hard_predictions": tr(
            "The scores take only two values: they look like hard predictions. The areas then describe one threshold, "
            "not a ranking. Export the output of predict_proba or decision_function instead of predict.",
            "分数只有两种取值，看起来是预测标签。这时两个面积只反映一个阈值，不反映排序能力。"
            "请导出 predict_proba 或 decision_function 的结果，而不是 predict 的结果。",
        ),
        "below_chance": tr(
            "The AUC is below 0.5: negatives tend to score higher than positives. Check which class is positive, and "
            "which class the scores are for. The scores have not been flipped.",
            "AUC 低于 0.5：反例的分数往往比正例还高。请检查哪一类是正类，以及分数针对的是哪一类。"
            "报告没有把分数反过来。",
        ),
        "perfect_separation": tr(
            "Every positive outscores every negative. Check that these rows were not used in training, and that no "
            "feature gives the label away.",
            "每个正例的分数都高于所有反例。请确认这些样本没有参与训练，也没有哪个特征泄露了标签。",
        ),
        "few_rows": tr(
            f"One class has fewer than {FEWEST_TO_SPLIT} rows. Treat every figure as rough: intervals from so few "
            "rows tend to be too narrow.",
            f"有一类不足 {FEWEST_TO_SPLIT} 行，所有数字都只能作粗略参考：样本这么少时，置信区间往往偏窄。",
        ),
    }
    return [texts[name] for name in report.warnings]


def sections(report: Report) -> list[Section]:
    found = [Section(tr("How well does it rank?", "排序能力如何？"), cards=[_auc_card(report), _ap_card(report)])]
    if report.hard_predictions:
        found.append(_hard_section(report.hard_predictions, report.sweep.sorted_scores[-1]))
    if report.candidates:
        cards = [_candidate_card(candidate, can_split(report.sweep)) for candidate in report.candidates]
        found.append(Section(tr("Which threshold?", "阈值选多少？"), _method(report), cards))
    return found


def small_print() -> str:
    return tr(
        "Ranges are 95% confidence intervals. They assume independent rows that the model never trained on, drawn as "
        "future cases will be. Precision, average precision and costs change with the share of positives.",
        "文中的范围都是 95% 置信区间，前提是各行相互独立、没有参与训练，并且与将来遇到的样本同分布。"
        "正例占比一变，精确率、平均精确率和代价都会跟着变。",
    )


def _percent(share: float) -> str:
    """Never rounded to 0% or 100% unless it is exactly that."""
    nearest_end = min(share, 1 - share)
    decimals = max(1, -math.floor(math.log10(100 * nearest_end))) if nearest_end > 1e-9 else 0
    return f"{100 * share:.{decimals}f}%"


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _auc_card(report: Report) -> Card:
    auc = report.sweep.roc_auc
    reading = tr(
        f"Take a positive and a negative at random: the positive scores higher {_percent(auc)} of the time "
        "(a tie counts half).",
        f"随机抽一个正例和一个反例，正例分数更高的概率是 {_percent(auc)}（同分算一半）。",
    )
    return _area_card("roc_auc", Gauge(auc, report.roc_auc_interval, 0.5), reading)


def _ap_card(report: Report) -> Card:
    sweep = report.sweep
    reading = tr(
        f"Lower the threshold until every positive is found: precision averages {_percent(sweep.average_precision)} "
        "along the way.",
        f"逐步降低阈值，直到找出所有正例，这一路上的精确率平均为 {_percent(sweep.average_precision)}。",
    )
    gauge = Gauge(sweep.average_precision, report.average_precision_interval, sweep.positives / sweep.n)
    # With few positives even random scores average above the prevalence, so the AUC's interval must agree.
    ranks = report.roc_auc_interval is not None and report.roc_auc_interval.low > 0.5
    return _area_card("average_precision", gauge, reading, could_be_luck=not ranks)


def _area_card(measure: str, gauge: Gauge, reading: str, could_be_luck: bool = False) -> Card:
    interval = gauge.interval
    chance = tr(f"chance level {gauge.chance:.3g}", f"随机水平 {gauge.chance:.3g}")
    if interval is None:
        span, verdict = tr("too few rows or errors for an interval", "样本或错误太少，无法估计区间"), ""
    else:
        span = tr(f"{interval.low:.3f} to {interval.high:.3f}", f"{interval.low:.3f} 至 {interval.high:.3f}")
        if interval.low > gauge.chance and not could_be_luck:
            verdict = tr(" That is clearly better than chance.", "这明显好于随机猜测。")
        elif interval.high < gauge.chance:
            verdict = tr(" That is clearly worse than chance.", "这明显不如随机猜测。")
        else:
            verdict = tr(" These rows do not show that it beats chance.", "仅凭这些样本，还不能说它好于随机猜测。")
    return Card(measure_name(measure), f"{gauge.estimate:.3f}", [span, chance], reading + verdict, gauge)


def _counts(counts: Confusion) -> str:
    return f"TP {counts.tp:,} · FP {counts.fp:,} · FN {counts.fn:,} · TN {counts.tn:,}"


def _rule(threshold: float) -> str:
    if threshold == math.inf:
        return tr("flag nothing", "全部判为反例")
    return tr(f"score ≥ {_number(threshold)}", f"分数 ≥ {_number(threshold)}")


def _rates(candidate: Candidate) -> list[str]:
    def rate(measure: str, interval: Interval | None) -> str:
        if interval is None:
            return measure_name(measure) + tr(" undefined (nothing is flagged)", "无定义（没有样本被判为正例）")
        estimate, low, high = map(_percent, (interval.estimate, interval.low, interval.high))
        return measure_name(measure) + tr(f" {estimate} ({low} to {high})", f" {estimate}（{low} 至 {high}）")

    return [rate("precision", candidate.precision), rate("recall", candidate.recall)]


def _outcome(counts: Confusion) -> str:
    return tr(
        f"It finds {counts.tp:,} of {counts.tp + counts.fn:,} positives, "
        f"with {counts.fp:,} false alarm{'' if counts.fp == 1 else 's'}.",
        f"{counts.tp + counts.fn:,} 个正例中找出了 {counts.tp:,} 个，另有 {counts.fp:,} 次误报。",
    )


def _hard_section(counts: Confusion, threshold: float) -> Section:
    facts = [*_rates(Candidate(Target(), threshold, counts)), _counts(counts)]
    card = Card(tr("On all rows", "全部样本上的结果"), _rule(threshold), facts, _outcome(counts))
    return Section(tr("The predictions as they stand", "现有预测的表现"), cards=[card])


def _method(report: Report) -> str:
    if can_split(report.sweep):
        method = tr(
            "Each threshold was chosen on a random half of the rows. Its figures come from the other half.",
            "每个阈值都是在随机分出的一半样本上选的，下面的数字则来自另一半。",
        )
    else:
        method = tr(
            "There are too few rows to choose a threshold on some and check it on others: "
            f"that takes {FEWEST_TO_SPLIT} of each class. These were chosen on all rows.",
            f"样本太少，无法一部分用来选阈值、另一部分用来检验（每类至少要 {FEWEST_TO_SPLIT} 个）。"
            "以下阈值是在全部样本上选的。",
        )
    examples = tr(
        " The targets are examples: set your own precision, recall or costs.",
        "这些目标只是示例，请按实际需要指定精确率、召回率或代价。",
    )
    return method + (examples if report.has_example_targets else "")


def _goal(target: Target) -> str:
    if target.costs:
        fp, fn = map(_number, target.costs)
        return tr(f"Lowest cost (false alarm {fp}, miss {fn})", f"总代价最低（误报 {fp}，漏报 {fn}）")
    measure = "precision" if target.precision else "recall"
    share = f"{100 * getattr(target, measure):g}%"
    return measure_name(measure) + tr(f" of at least {share}", f"不低于 {share}")


def _candidate_card(candidate: Candidate, was_split: bool) -> Card:
    goal, counts = _goal(candidate.target), candidate.held_out
    if candidate.threshold is None:
        rows = tr("the choosing half", "用来选阈值的那一半样本") if was_split else tr("these rows", "这些样本")
        reading = tr(
            f"No threshold reaches this on {rows}. Lower the target, or improve the model.",
            f"在{rows}上，没有阈值能达到这个目标。请降低目标，或改进模型。",
        )
        return Card(goal, tr("out of reach", "无法达到"), [], reading)
    if counts is None:
        reading = tr("Unchecked: try it on new rows before you rely on it.", "未经检验：请先在新样本上试过再用。")
        return Card(goal, _rule(candidate.threshold), [], reading)
    costs = candidate.target.costs
    verdict = _cost_verdict(counts, costs) if costs else _target_verdict(candidate)
    return Card(goal, _rule(candidate.threshold), [*_rates(candidate), _counts(counts)], _outcome(counts) + verdict)


def _target_verdict(candidate: Candidate) -> str:
    target = candidate.target
    wanted, found = (target.precision, candidate.precision) if target.precision else (target.recall, candidate.recall)
    if found is None or wanted is None:
        return tr(" The target could not be checked.", "无法检验是否达标。")
    if found.low >= wanted:
        return tr(" The whole interval meets the target.", "整个区间都达到了目标。")
    if found.high < wanted:
        return tr(" It misses the target: the whole interval lies below.", "没有达标：整个区间都低于目标。")
    return tr(
        " The target lies inside the interval, so new data may fall on either side. If it is a promise, aim higher.",
        "目标落在区间之内，换一批数据可能达标，也可能不达标。如果这是硬性要求，请把目标定得更高些。",
    )


def _cost_verdict(counts: Confusion, costs: tuple[float, float]) -> str:
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    flag_none = Confusion(tp=0, fp=0, fn=positives, tn=negatives)
    flag_all = Confusion(tp=positives, fp=negatives, fn=0, tn=0)
    ours, none, every = (
        _amount(1000 * c.cost(*costs) / (positives + negatives)) for c in (counts, flag_none, flag_all)
    )
    return tr(
        f" Per 1,000 rows it costs {ours}, against {none} for flagging nothing and {every} for flagging everything.",
        f"每 1,000 个样本的代价是 {ours}；全部判为反例是 {none}，全部判为正例是 {every}。",
    )
