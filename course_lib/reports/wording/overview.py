"""The top and the foot of a report: what was read, what looks wrong, and what the intervals assume."""

from ...files.score_files import ScoreFile
from ...language import tr
from ..candidates import FEWEST_TO_SPLIT
from ..findings import Findings
from .numbers import percent, quoted, sentences

_UNUSED_LISTED = 20


def title(findings: Findings) -> str:
    name = findings.file and findings.file.name
    return tr(f"Model report: {name}", f"模型评估报告：{name}") if name else tr("Model report", "模型评估报告")


def overview(findings: Findings) -> str:
    sweep, file = findings.sweep, findings.file
    share = percent(sweep.positives / sweep.n)
    counts = tr(
        f"{sweep.n:,} rows: {sweep.positives:,} positive ({share}) and {sweep.negatives:,} negative.",
        f"共 {sweep.n:,} 行：正例 {sweep.positives:,} 个（占 {share}），反例 {sweep.negatives:,} 个。",
    )
    return sentences(counts, _columns(file), _clusters(findings, file), _unused(file)) if file else counts


def _columns(file: ScoreFile) -> str:
    label, negative, positive = map(quoted, (file.label_column, *file.classes))
    scores = tr(" and ", "和").join(map(quoted, file.sweeps))
    return tr(
        f"Labels come from column {label}, where {positive} is positive and {negative} negative. "
        f"Scores come from {scores}.",
        f"标签取自{label}列，正类是{positive}，反类是{negative}；分数取自{scores}列。",
    )


def _clusters(findings: Findings, file: ScoreFile) -> str:
    if not file.cluster:
        return ""
    column = quoted(file.cluster.column)
    return tr(
        f"The rows form {findings.clusters:,} clusters by {column}, and every interval allows for that.",
        f"这些行按{column}分成 {findings.clusters:,} 个群，所有区间都已考虑群内的相关性。",
    )


def _unused(file: ScoreFile) -> str:
    names = file.unused
    listed = tr(", ", "").join(map(quoted, names[:_UNUSED_LISTED]))
    if len(names) > _UNUSED_LISTED:
        listed += tr(f" and {len(names) - _UNUSED_LISTED:,} more", f"等 {len(names):,} 列")
    return tr(f"Not used: {listed}.", f"未使用的列：{listed}。") if names else ""


def warnings(findings: Findings) -> list[str]:
    found = []
    for model in findings.models:
        whose = quoted(model.name) + tr(": ", "：") if findings.differences else ""
        found += [whose + _warning(name) for name in model.warnings]
    if not findings.enough_to_split:
        rows = tr("clusters", "个群") if findings.clusters else tr("rows", "行")
        found.append(
            tr(
                f"One class appears in fewer than {FEWEST_TO_SPLIT} {rows}. Treat every figure as rough.",
                f"有一类不足 {FEWEST_TO_SPLIT} {rows}，所有数字都只能作粗略参考。",
            )
        )
    return found


def _warning(name: str) -> str:
    return {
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
        "threshold_outside_scores": tr(
            "The threshold in use flags every row, or none. Check that it is on the same scale as the scores.",
            "现用阈值把所有行都判成了同一类。请检查它和分数的尺度是否一致。",
        ),
    }[name]


def small_print(findings: Findings) -> str:
    rows = tr("clusters", "各群") if findings.clusters else tr("rows", "各行")
    return tr(
        f"Ranges are 95% confidence intervals. They assume independent {rows} that the model never trained on, drawn "
        "as future cases will be. Precision, average precision, lift and costs change with the share of positives.",
        f"文中的范围都是 95% 置信区间，前提是{rows}相互独立、没有参与训练，并且与将来遇到的样本同分布。"
        "正例占比一变，精确率、平均精确率、提升度和代价都会跟着变。",
    )
