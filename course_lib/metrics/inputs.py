"""Turn what a caller passes into clean label and score arrays, or say what is wrong with it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr

_LABELS_LISTED = 10


def labels_and_scores(
    y_true: ArrayLike, scores: ArrayLike, positive: Any = None
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """New arrays: which samples are actually positive, and their scores."""
    (is_positive,) = positive_masks({"y_true": y_true}, positive)
    values = _finite_scores(scores)
    _require_equal_lengths({"y_true": is_positive, "scores": values})
    return is_positive, values


def positive_masks(columns: dict[str, ArrayLike], positive: Any = None) -> list[NDArray[np.bool_]]:
    """For each named column of labels, where it holds the positive class."""
    arrays = {name: _column(values, name) for name, values in columns.items()}
    _require_equal_lengths(arrays)
    labels = set().union(*(_distinct_labels(array, name) for name, array in arrays.items()))
    positive = _positive_label(labels, positive)
    # Comparing booleans with the number 1 would first widen each of them to eight bytes.
    return [
        np.asarray(array == (bool(positive) if array.dtype == bool and positive in (0, 1) else positive), dtype=bool)
        for array in arrays.values()
    ]


def _column(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(tr(f"{name} has masked (missing) values.", f"{name} 含有被掩码的缺失值。"))
    array = np.asarray(values)
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # NumPy would turn a NaN among words into the word "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.size == 0:
        raise InputError(tr(f"{name} is empty: there is nothing to evaluate.", f"{name} 是空的，没有可评估的样本。"))
    if name == "scores" and array.ndim == 2 and array.shape[1] == 2:
        raise InputError(
            tr(
                "scores has two columns. From predict_proba, pass only the positive class's column: scores[:, 1].",
                "scores 有两列。如果它来自 predict_proba，请只传入正类那一列：scores[:, 1]。",
            )
        )
    if array.ndim != 1:
        raise InputError(
            tr(
                f"{name} must be a list or array with one value per sample, but its shape is {array.shape}.",
                f"{name} 应是每个样本一个值的列表或数组，但它的形状是 {array.shape}。",
            )
        )
    return array


def _require_equal_lengths(arrays: dict[str, NDArray[Any]]) -> None:
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = ", ".join(f"{name}: {len(array)}" for name, array in arrays.items())
        raise InputError(
            tr(
                f"The lengths differ ({lengths}). Give one of each per sample.",
                f"长度不一致（{lengths}），应与样本一一对应。",
            )
        )


def _finite_scores(scores: ArrayLike) -> NDArray[np.float64]:
    column = _column(scores, "scores")
    try:
        values = column.astype(np.float64, casting="same_kind" if column.dtype.kind in "cmM" else "unsafe")
    except (TypeError, ValueError) as error:
        raise InputError(
            tr(
                f"scores must be numbers, none missing ({error}). Were labels and scores swapped?",
                f"scores 必须是数字，且不能缺失（{error}）。是不是把标签和分数传反了？",
            )
        ) from None
    finite = np.isfinite(values)
    if not finite.all():
        index = int(finite.argmin())
        missing = np.isnan(values[index])
        raise InputError(
            tr(
                f"The score at index {index} is {'NaN (missing)' if missing else 'infinite'}. Scores must be finite.",
                f"下标 {index} 处的分数是{' NaN（缺失）' if missing else '无穷大'}。分数必须是有限的数。",
            )
        )
    return values


def _distinct_labels(array: NDArray[Any], name: str) -> set[Any]:
    if array.dtype.kind == "b":
        return {bool(array.all()), bool(array.any())}
    if array.dtype.kind == "O":
        labels = set(array.tolist())
    else:
        # Comparing finds two labels many times faster than the sort inside np.unique.
        same_as_first = array == array[0]
        other = array[same_as_first.argmin()]
        found = np.array([array[0], other]) if (same_as_first | (array == other)).all() else np.unique(array)
        labels = set(found.tolist())
    if any(_is_missing(label) for label in labels):
        index = next(i for i, label in enumerate(array.tolist()) if _is_missing(label))
        raise InputError(
            tr(
                f"The label at index {index} of {name} is missing (NaN or empty).",
                f"{name} 下标 {index} 处的标签缺失。",
            )
        )
    return labels


def _is_missing(label: Any) -> bool:
    # NaN differs from itself, and pandas.NA answers a comparison with NA.
    return label is None or not isinstance(label == label, bool | np.bool_) or label != label or label == ""


def _positive_label(labels: set[Any], positive: Any) -> Any:
    shown = sorted(repr(label.item() if isinstance(label, np.generic) else label) for label in labels)
    listed = ", ".join(shown[:_LABELS_LISTED]) + (", ..." if len(shown) > _LABELS_LISTED else "")
    if len(labels) > 2:
        raise InputError(
            tr(
                f"Two classes are needed, but there are {len(labels)} different labels: {listed}. Check that scores "
                "were not passed as labels. For one class against the rest, pass booleans such as y == 5.",
                f"应当只有两个类别，却有 {len(labels)} 种标签：{listed}。请检查是否把分数当成了标签。"
                "要评估“某一类对其余”，请传入布尔值，例如 y == 5。",
            )
        )
    if np.ndim(positive) != 0:
        raise InputError(
            tr(f"positive= takes one of the labels: {listed}.", f"positive= 只能是其中一个标签：{listed}。")
        )
    named = labels | {1 if positive is None else positive}
    if named <= {0, 1} or named <= {-1, 1}:
        return 1 if positive is None else positive
    if positive is None:
        raise InputError(
            tr(
                f"The labels are {listed}. Say which one you are looking for, with positive=.",
                f"标签有 {listed}。请用 positive= 指明哪一个是正类。",
            )
        )
    if positive not in labels:
        raise InputError(
            tr(
                f"positive={positive!r} is not among the labels: {listed}. Check its spelling and type. "
                "If there really are no positives, pass the labels as booleans.",
                f"positive={positive!r} 不在标签之中：{listed}。请检查拼写和类型。"
                "如果确实没有正例，请把标签写成布尔值。",
            )
        )
    return positive
