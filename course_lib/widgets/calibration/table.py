"""Weight the positive class, and see the probabilities drift while the ranking stays."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from ...errors import InputError
from ...language import tr
from ...metrics import Sweep
from ...metrics.calibration import brier_score, calibration_bins
from ..explorer import Explorer, nearest_step
from ..shared.columns import rates, shared_words

MOST_WEIGHTS = 50
_MOST_BINS = 100
_BARS = 40


def _checked_weights(probabilities_by_weight: Any) -> list[Any]:
    if not isinstance(probabilities_by_weight, Mapping) or not 1 <= len(probabilities_by_weight) <= MOST_WEIGHTS:
        raise InputError(
            tr(
                f"Give a dict of 1 to {MOST_WEIGHTS} class weights and their probabilities, such as {{1: p1, 8: p8}}.",
                f"请传入字典，列出 1 到 {MOST_WEIGHTS} 个类别权重及各自的概率，例如 {{1: p1, 8: p8}}。",
            )
        )
    for weight in probabilities_by_weight:
        if not isinstance(weight, Real) or not 0 < float(weight) < math.inf:
            raise InputError(
                tr(
                    f"A weight must be a number above 0, not {weight!r}. 'balanced' is negatives / positives.",
                    f"权重应是大于 0 的数，而不是 {weight!r}。'balanced' 相当于反例数除以正例数。",
                )
            )
    return sorted(probabilities_by_weight)


def _model(sweep: Sweep, bins: int) -> dict[str, Any]:
    """What is shown at one weight."""
    groups = calibration_bins(sweep, bins)
    bars, _edges = np.histogram(sweep.sorted_scores, _BARS, range=(0, 1))
    mean, brier, auc = rates([sweep.sorted_scores.mean(), brier_score(sweep), sweep.roc_auc])
    return {
        "predicted": rates(groups.mean_score),
        "observed": rates(groups.observed),
        "bars": rates(bars / bars.max()),
        "mean": mean,
        "brier": brier,
        "roc_auc": auc,
    }


class CalibrationExplorer(Explorer):
    kind = "calibration"
    state_names = ("weight",)
    weight = traitlets.CFloat(1).tag(sync=True)

    def __init__(self, sweeps: dict[float, Sweep], bins: int) -> None:
        self._weights = list(sweeps)
        plain = min(sweeps, key=lambda weight: abs(math.log(weight)))
        table = {
            "weights": self._weights,
            "labels": [f"{float(f'{weight:.3g}'):g}" for weight in sweeps],
            "plain": self._weights.index(plain),
            "models": [_model(sweep, bins) for sweep in sweeps.values()],
            "prevalence": rates(sweeps[plain].positives / sweeps[plain].n)[0],
            "words": shared_words()
            | {
                "weight": tr("Weight of a positive", "正例的权重"),
                "diagram": tr("Reliability diagram", "可靠性图"),
                "predicted": tr("Predicted probability", "预测概率"),
                "observed": tr("Share positive", "实际正例比例"),
                "atWeight": tr("weight {weight}", "权重 {weight}"),
                "diagonal": tr("calibrated", "完全校准"),
                "spread": tr("Predicted probabilities", "预测概率的分布"),
                "mean": tr("Mean probability", "平均概率"),
                "brier": tr("Brier score", "Brier 分数"),
                "meanNote": tr("The share of positives is {value}", "实际正例比例为 {value}"),
                "brierNote": tr(
                    "Lower is better. At weight {weight}: {value}", "越低越好。权重为 {weight} 时：{value}"
                ),
                "aucNote": tr("Ranking only. At weight {weight}: {value}", "只看排序。权重为 {weight} 时：{value}"),
            },
        }
        super().__init__(tr("Does 30% mean 30%?", "30% 真的是 30% 吗？"), table, weight=plain)

    @traitlets.validate("weight")
    def _move_to_a_given_weight(self, proposal: Any) -> float:
        return nearest_step(self._weights, proposal.value, "weight")


def explore_calibration(
    y_true: ArrayLike, probabilities_by_weight: Mapping[float, ArrayLike], *, bins: int = 10, positive: Any = None
) -> CalibrationExplorer:
    """Drag the class weight, and watch the reliability diagram, the mean probability, the Brier score and the AUC.

    probabilities_by_weight: for each weight of the positive class, that model's probabilities for the same samples.
    bins: how many points the diagram has at most. Each stands for equally many samples.
    positive: the label of the positive class, unless it is 1 or True.
    Read or set `.weight`, which moves to the nearest one given.

    >>> by_weight = {1: [0.1, 0.2, 0.3, 0.6], 4: [0.3, 0.5, 0.6, 0.9]}
    >>> cl.explore_calibration([0, 0, 0, 1], by_weight, bins=2).weight
    1.0
    """
    if isinstance(bins, Real) and float(bins) > _MOST_BINS:
        raise InputError(tr(f"bins can be {_MOST_BINS} at most.", f"bins 最多为 {_MOST_BINS}。"))
    sweeps = {}
    for weight in _checked_weights(probabilities_by_weight):
        try:
            sweeps[float(weight)] = sweep = Sweep(y_true, probabilities_by_weight[weight], positive=positive)
            brier_score(sweep)  # refuses scores that are no probabilities
        except InputError as error:
            raise InputError(tr(f"At weight {weight}: {error}", f"权重为 {weight} 时：{error}")) from None
    return CalibrationExplorer(sweeps, bins)
