"""Numbers and wording in the form that the script looks up."""

import base64
import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...errors import InputError
from ...language import tr
from ...metrics.confusion import MATRIX_LAYOUT
from ...metrics.measures import cell_name, measure_name, why_undefined

CELLS = tuple(cell for row in MATRIX_LAYOUT for cell in row)
# How each measure is written out for the reader: numerator, then denominator. Nothing is computed from these.
FRACTIONS = {
    "precision": ("{tp}", "{tp} + {fp}"),
    "recall": ("{tp}", "{tp} + {fn}"),
    "f1": ("2 × {tp}", "2 × {tp} + {fp} + {fn}"),
    "accuracy": ("{tp} + {tn}", "{tp} + {fp} + {fn} + {tn}"),
    "fpr": ("{fp}", "{fp} + {tn}"),
    "specificity": ("{tn}", "{fp} + {tn}"),
}
_SMALL = 0.01
_SMALLEST = 1e-5


def _rounded(rate: float) -> float | None:
    if math.isnan(rate):
        return None
    if 0 < rate < _SMALL:
        return float(f"{rate:.2g}") if rate >= _SMALLEST else _SMALLEST / 10
    return 0.9999 if 0.9995 <= rate < 1 - 1e-12 else round(rate, 3)


def rates(values: ArrayLike) -> list[float | None]:
    """Three decimals, and None where undefined. A rate that is nearly 0 or 1 keeps enough digits to show it is not."""
    return [_rounded(rate) for rate in np.ravel(values).tolist()]


def packed_rates(values: ArrayLike) -> dict[str, Any]:
    """A large grid of rates, for the script's `unpack`: the distinct ones, and a 16-bit place in them for each."""
    rounded = rates(values)
    places = {rate: place for place, rate in enumerate(dict.fromkeys(rounded))}
    codes = np.array([places[rate] for rate in rounded], dtype="<u2")
    return {"rates": list(places), "places": base64.b64encode(codes.tobytes()).decode()}


def unpacked(packed: dict[str, Any]) -> list[Any]:
    return [packed["rates"][place] for place in np.frombuffer(base64.b64decode(packed["places"]), "<u2")]


def show_number(value: float) -> str:
    """As the script's `number` writes it."""
    text = np.format_float_positional(value) if 1e-6 <= abs(value) < 1 else f"{float(value):,}"
    return re.sub("^-", "−", text.removesuffix(".0").replace("inf", "∞"))


def show_rate(rate: float | None) -> str:
    """One of `rates`, as the script's `rate` writes it."""
    if rate is None:
        return tr("undefined", "无定义")
    if 0 < rate < _SMALL:
        return f"{rate:.6f}".rstrip("0") if rate >= _SMALLEST else "<0.00001"
    return ">0.999" if 0.999 < rate < 1 else f"{rate:.3f}"


def amounts(costs: ArrayLike) -> list[float]:
    """Without the float noise of sums such as 3 × 0.1."""
    return [float(f"{cost:.12g}") for cost in np.ravel(costs).tolist()]


def chosen(given: str | Iterable[str], allowed: Iterable[str], argument: str) -> tuple[str, ...]:
    """The names that a caller picked from a fixed set."""
    names = (given,) if isinstance(given, str) else tuple(dict.fromkeys(given))
    for name in names:
        if name not in allowed:
            listed = ", ".join(allowed)
            raise InputError(
                tr(
                    f"{argument}= has no {name!r}. Choose from: {listed}.",
                    f"{argument}= 没有 {name!r}，可选：{listed}。",
                )
            )
    return names


def shared_words() -> dict[str, Any]:
    measures = (*FRACTIONS, "roc_auc", "average_precision", "prevalence")
    return {
        "cells": {cell: cell_name(cell) for cell in CELLS},
        "names": {measure: measure_name(measure) for measure in measures},
        "reasons": {measure: why_undefined(measure) for measure in measures},
        "fractions": FRACTIONS,
        "undefined": tr("undefined", "无定义"),
        "threshold": tr("Threshold", "阈值"),
        "colon": tr(": ", "："),
        "typeThreshold": tr("Type a threshold", "输入阈值"),
        "unreadable": tr(
            "That is not a number. The threshold is still {threshold}.", "读不出这个数，阈值仍是 {threshold}。"
        ),
        "moved": tr(
            "Counting at {typed} needs Python. This is the nearest threshold that the page holds.",
            "计算 {typed} 处的结果需要 Python，这里显示的是页面存有的最近阈值。",
        ),
        "waiting": tr(
            "Waiting for Python. If it has stopped, run the cell again.",
            "正在等待 Python。如果内核已停止，请重新运行单元格。",
        ),
        "totalCost": tr("Total cost", "总代价"),
        "logAxis": tr("log axis", "对数坐标"),
        "actual": tr("Actual", "实际"),
        "predicted": tr("Predicted", "预测"),
        "matrix": tr("Confusion matrix", "混淆矩阵"),
        "pr": tr("PR curve", "PR 曲线"),
        "roc": tr("ROC curve", "ROC 曲线"),
        "tpr": tr("TPR (recall)", "TPR（召回率）"),
        "everything": tr("← pick everything", "← 全都选"),
        "nothing": tr("pick nothing →", "一个不选 →"),
    }
