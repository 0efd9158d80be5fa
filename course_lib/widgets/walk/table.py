"""Build a curve one threshold at a time, from a few ranked samples."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from ...errors import InputError
from ...language import tr
from ...metrics import Sweep
from ..explorer import Explorer
from ..shared.columns import chosen, rates, shared_words
from ..sweep_explorer import count_columns

MOST_SAMPLES = 200


def _story(positives: int, negatives: int, curve: str) -> str:
    """What one step down the ranking does to the curve."""
    if positives and negatives:
        who = tr(
            f"A tie: {positives} positive and {negatives} negative enter together",
            f"分数并列：{positives} 个正例和 {negatives} 个反例同时入选",
        )
    elif positives > 1:
        who = tr(f"{positives} tied positives enter", f"{positives} 个同分的正例同时入选")
    elif negatives > 1:
        who = tr(f"{negatives} tied negatives enter", f"{negatives} 个同分的反例同时入选")
    else:
        who = tr("A positive enters", "一个正例入选") if positives else tr("A negative enters", "一个反例入选")
    if curve == "pr":
        move = (
            tr("recall rises", "召回率上升")
            if positives
            else tr("recall stays, and precision cannot rise", "召回率不变，精确率不会上升")
        )
    elif positives and negatives:
        move = tr("the curve moves diagonally", "曲线沿斜线前进")
    else:
        move = tr("the curve goes up", "曲线向上走") if positives else tr("the curve goes right", "曲线向右走")
    return tr(f"{who}, so {move}.", f"{who}，{move}。")


def _pairs(sweep: Sweep, false_positives: list[int]) -> dict[str, Any]:
    """Each positive against each negative, both highest first. A column is settled when its negative is passed."""
    positives, negatives = (np.sort(sweep.scores[mask])[::-1] for mask in (sweep.y_true, ~sweep.y_true))
    outcomes = np.greater.outer(positives, negatives).astype(int) - np.less.outer(positives, negatives)
    return {
        "positives": positives.tolist(),
        "negatives": negatives.tolist(),
        "outcomes": outcomes.tolist(),
        "tallies": [[int((outcomes[:, :fp] == outcome).sum()) for outcome in (1, 0, -1)] for fp in false_positives],
    }


class CurveWalk(Explorer):
    kind = "walk"
    state_names = ("step",)
    step = traitlets.CInt(0).tag(sync=True)

    def __init__(self, sweep: Sweep, curve: str, pairs: bool) -> None:
        self.sweep = sweep
        rows = count_columns(sweep, np.array([np.inf, *sweep.thresholds]), ("precision", "recall", "fpr"))
        order = np.argsort(-sweep.scores, kind="stable")
        entering = zip(np.diff(rows["tp"]), np.diff(rows["fp"]), strict=True)
        table = {
            "curve": curve,
            "rows": rows,
            "scores": sweep.scores[order].tolist(),
            "isPositive": sweep.y_true[order].tolist(),
            "stories": [
                tr("The threshold is above every score: nothing is picked yet.", "阈值高于所有分数，还没有样本入选。"),
                *(_story(positives, negatives, curve) for positives, negatives in entering),
            ],
            "area": rates(sweep.roc_auc if curve == "roc" else sweep.average_precision)[0],
            "roc_auc": rates(sweep.roc_auc)[0],
            "pairs": _pairs(sweep, rows["fp"]) if pairs else None,
            "words": shared_words()
            | {
                "back": tr("Back", "上一步"),
                "next": tr("Next", "下一步"),
                "play": tr("Play", "播放"),
                "pause": tr("Pause", "暂停"),
                "step": tr("Step", "步数"),
                "classes": [tr("negative", "反例"), tr("positive", "正例")],
                "ranked": tr(
                    "Highest score first. Filled means predicted positive.", "按分数从高到低排列，实心表示预测为正。"
                ),
                "pairs": tr("Every positive-negative pair", "正例与反例两两配对"),
                "pairAxes": [tr("The negative's score", "反例的分数"), tr("The positive's score", "正例的分数")],
                "outcomes": [
                    tr("Positive higher", "正例分数更高"),
                    tr("Tied", "分数并列"),
                    tr("Negative higher", "反例分数更高"),
                ],
                "share": tr("({wins} + ½ × {ties}) / {pairs} pairs", "({wins} + ½ × {ties}) / {pairs} 对"),
            },
        }
        super().__init__(tr(f"Walk the {curve.upper()} curve", f"一步步画出 {curve.upper()} 曲线"), table)

    @traitlets.validate("step")
    def _stay_on_the_curve(self, proposal: Any) -> int:
        return min(max(proposal.value, 0), len(self.sweep.thresholds))


def walk_curve(
    y_true: ArrayLike, scores: ArrayLike, curve: str = "pr", pairs: bool = False, *, positive: Any = None
) -> CurveWalk:
    """Step through a few samples as the "pr" or "roc" curve grows. Read or set `.step`.

    pairs: also show the area, and the grid of positive-negative pairs whose share ranked rightly is the ROC AUC.
    positive: the label of the positive class, unless it is 1 or True.

    >>> walk = cl.walk_curve([1, 0, 1, 0], [0.9, 0.8, 0.6, 0.2], curve="roc")
    >>> walk.step = 2
    """
    chosen([curve], ("pr", "roc"), "curve")
    sweep = Sweep(y_true, scores, positive=positive)
    if sweep.n > MOST_SAMPLES:
        raise InputError(
            tr(
                f"walk_curve draws each sample, so it takes up to {MOST_SAMPLES}, not {sweep.n}. Use cl.explore.",
                f"walk_curve 会画出每个样本，最多 {MOST_SAMPLES} 个，现在有 {sweep.n} 个。请改用 cl.explore。",
            )
        )
    if not (sweep.positives and sweep.negatives):
        raise InputError(
            tr("A curve needs at least one positive and one negative.", "画曲线至少需要一个正例和一个反例。")
        )
    return CurveWalk(sweep, curve, pairs)
