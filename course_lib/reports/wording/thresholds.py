"""What happens at a threshold: the one in use, a budget's, and those chosen for a target."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...language import tr
from ...metrics import Confusion
from ...metrics.measures import measure_name
from ..candidates import FEWEST_TO_SPLIT, Candidate
from ..findings import Budget, Findings
from ..request import Costs, RateTarget, Target
from ..scored_rows import Outcome
from .blocks import Card, Entry, Section
from .numbers import amount, bracketed, exact, percent, sentences, span


def rule(threshold: float) -> str:
    if threshold == math.inf:
        return tr("flag nothing", "全部判为反例")
    return tr(f"score ≥ {exact(threshold)}", f"分数 ≥ {exact(threshold)}")


def in_use_name() -> str:
    return tr("Threshold in use", "现用阈值")


def budget_name(budget: Budget) -> str:
    return tr(f"Top {budget.top:,}", f"前 {budget.top:,} 名")


def target_name(target: Target) -> str:
    if isinstance(target, Costs):
        fp, fn = exact(target.fp_cost), exact(target.fn_cost)
        return tr(f"Lowest cost (false alarm {fp}, miss {fn})", f"总代价最低（误报 {fp}，漏报 {fn}）")
    share = f"{100 * target.share:g}%"
    return measure_name(target.measure) + tr(f" of at least {share}", f"不低于 {share}")


def given_section(findings: Findings) -> Section | None:
    """The thresholds that no label helped to choose, so that all the rows can judge them."""
    costs = findings.request.costs
    entries: dict[str, list[Entry]] = {}
    for index, model in enumerate(findings.models):
        if model.in_use:
            entries.setdefault(in_use_name(), []).append(_entry(index, model.in_use, costs))
        elif model.hard_predictions:
            name = tr("The predictions as they stand", "现有的预测")
            entries.setdefault(name, []).append(_entry(index, model.hard_predictions, costs))
        if model.budget:
            entries.setdefault(budget_name(model.budget), []).append(_budget_entry(index, model.budget, costs))
    cards = [Card(name, found) for name, found in entries.items()]
    return Section(tr("What does it find?", "能找出多少正例？"), cards=cards) if cards else None


def candidate_section(findings: Findings) -> Section | None:
    cards = []
    for position, target in enumerate(findings.request.targets):
        entries = [
            _candidate_entry(index, model.candidates[position], findings)
            for index, model in enumerate(findings.models)
            if model.candidates
        ]
        if entries:
            cards.append(Card(target_name(target), entries))
    return Section(tr("Which threshold?", "阈值选多少？"), _method(findings), cards) if cards else None


def _method(findings: Findings) -> str:
    if findings.enough_to_split:
        rows = tr("clusters", "群") if findings.clusters else tr("rows", "样本")
        method = tr(
            f"Each threshold was chosen on a random half of the {rows}. Its figures come from the other half.",
            f"每个阈值都是在随机分出的一半{rows}上选的，下面的数字则来自另一半。",
        )
    else:
        rows = tr(" clusters", "群") if findings.clusters else ""
        method = tr(
            "There are too few rows to choose a threshold on some and check it on others: "
            f"that takes {FEWEST_TO_SPLIT}{rows} of each class. These were chosen on all rows.",
            f"样本太少，无法一部分用来选阈值、另一部分用来检验（每类至少要 {FEWEST_TO_SPLIT} 个{rows}）。"
            "以下阈值是在全部样本上选的。",
        )
    examples = tr(
        "The targets are examples: set your own target, costs or budget.",
        "这些目标只是示例，请按实际需要指定目标、代价或名额。",
    )
    return sentences(method, examples if findings.request.shows_examples else "")


def _entry(index: int, outcome: Outcome, costs: Costs | None, more: Sequence[str] = ()) -> Entry:
    counts = outcome.counts
    facts = [_rate(outcome, measure) for measure in outcome.intervals]
    facts.append(f"TP {counts.tp:,} · FP {counts.fp:,} · FN {counts.fn:,} · TN {counts.tn:,}")
    found = tr(
        f"It finds {counts.tp:,} of {counts.tp + counts.fn:,} positives, "
        f"with {counts.fp:,} false alarm{'' if counts.fp == 1 else 's'}.",
        f"{counts.tp + counts.fn:,} 个正例中找出了 {counts.tp:,} 个，另有 {counts.fp:,} 次误报。",
    )
    cost = _cost(counts, costs) if costs else ""
    return Entry(index, rule(outcome.threshold), facts, sentences(found, *more, cost))


def _rate(outcome: Outcome, measure: str) -> str:
    value = getattr(outcome.counts, measure)
    if math.isnan(value):
        return measure_name(measure) + tr(" undefined (nothing is flagged)", "无定义（没有样本被判为正例）")
    return f"{measure_name(measure)} {percent(value)}{bracketed(span(outcome.intervals[measure], percent))}"


def _budget_entry(index: int, budget: Budget, costs: Costs | None) -> Entry:
    more = []
    if budget.flagged:
        lift = amount(budget.outcome.counts.lift)
        more.append(
            tr(
                f"That is {lift} times what a random pick would find (the lift).",
                f"找出的正例是随机挑选的 {lift} 倍（提升度）。",
            )
        )
    if budget.flagged < budget.top:
        more.append(
            tr(
                f"Only {budget.flagged:,} rows are flagged: the next ones share a score, and would pass the budget.",
                f"只选中了 {budget.flagged:,} 行：接下来的样本分数相同，都选上就会超出名额。",
            )
        )
    return _entry(index, budget.outcome, costs, more)


def _candidate_entry(index: int, candidate: Candidate, findings: Findings) -> Entry:
    target, outcome = candidate.target, candidate.outcome
    if candidate.threshold is None:
        half = tr("the choosing half", "用来选阈值的那一半样本")
        rows = half if findings.enough_to_split else tr("these rows", "这些样本")
        reading = tr(
            f"No threshold reaches this on {rows}. Lower the target, or improve the model.",
            f"在{rows}上，没有阈值能达到这个目标。请降低目标，或改进模型。",
        )
        return Entry(index, tr("out of reach", "无法达到"), reading=reading)
    if outcome is None:
        reading = tr("Unchecked: try it on new rows before you rely on it.", "未经检验：请先在新样本上试过再用。")
        return Entry(index, rule(candidate.threshold), reading=reading)
    if isinstance(target, RateTarget):
        return _entry(index, outcome, findings.request.costs, [_target_verdict(outcome, target)])
    entry = _entry(index, outcome, target)
    return replace(entry, reading=sentences(entry.reading, _cost_without_model(outcome.counts, target)))


def _target_verdict(outcome: Outcome, target: RateTarget) -> str:
    found = outcome.intervals[target.measure]
    if found is None:
        return tr("The target could not be checked.", "无法检验是否达标。")
    if found.low >= target.share:
        return tr("The whole interval meets the target.", "整个区间都达到了目标。")
    if found.high < target.share:
        return tr("It misses the target: the whole interval lies below.", "没有达标：整个区间都低于目标。")
    return tr(
        "New data may fall on either side of the target. If it is a promise, aim higher.",
        "换一批数据可能达标，也可能不达标。如果这是硬性要求，请把目标定得更高些。",
    )


def _cost(counts: Confusion, costs: Costs) -> str:
    cost = amount(costs.per_thousand(counts))
    return tr(f"It costs {cost} per 1,000 rows.", f"每 1,000 个样本的代价是 {cost}。")


def _cost_without_model(counts: Confusion, costs: Costs) -> str:
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    none = amount(costs.per_thousand(Confusion(tp=0, fp=0, fn=positives, tn=negatives)))
    every = amount(costs.per_thousand(Confusion(tp=positives, fp=negatives, fn=0, tn=0)))
    return tr(
        f"Flagging nothing costs {none}, and flagging everything {every}.",
        f"全部判为反例是 {none}，全部判为正例是 {every}。",
    )
