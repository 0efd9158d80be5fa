"""Numbers and wording in the form that the script looks up."""

import base64
import math
from collections.abc import Iterable, Sequence, Sized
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
_UNDEFINED = 0xFFFF


def rates(values: ArrayLike) -> list[float | None]:
    """Three decimals, rounded as Python prints them, and None where undefined."""
    return [None if math.isnan(value) else round(value, 3) for value in np.ravel(values).tolist()]


def packed_rates(values: ArrayLike) -> str:
    """A large grid of rates as 16-bit thousandths, for the script's `unpack`."""
    thousandths = np.nan_to_num(np.rint(np.multiply(values, 1000)), nan=_UNDEFINED)
    return base64.b64encode(thousandths.astype("<u2").tobytes()).decode()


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


def two_names(given: Sequence[object] | None, default: tuple[str, str], argument: str) -> tuple[str, str]:
    if given is None:
        return default
    if isinstance(given, str) or not isinstance(given, Sized) or len(given) != 2:
        raise InputError(
            tr(f"{argument}= takes two names, such as {default}.", f"{argument}= 应是两个名称，例如 {default}。")
        )
    first, second = given
    return str(first), str(second)


def class_names(given: Sequence[object] | None) -> tuple[str, str]:
    return two_names(given, (tr("negative", "反例"), tr("positive", "正例")), "classes")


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
        "actual": tr("Actual", "实际"),
        "predicted": tr("Predicted", "预测"),
        "matrix": tr("Confusion matrix", "混淆矩阵"),
        "pr": tr("PR curve", "PR 曲线"),
        "roc": tr("ROC curve", "ROC 曲线"),
        "tpr": tr("TPR (recall)", "TPR（召回率）"),
        "everything": tr("← pick everything", "← 全都选"),
        "nothing": tr("pick nothing →", "一个不选 →"),
    }
