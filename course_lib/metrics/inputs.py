"""Turn what a caller passes into clean label and score arrays, or say what is wrong with it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .labels import MAX_CLASSES, class_key, listed, positive_labels, stray_labels


def labels_and_scores(
    y_true: ArrayLike, scores: ArrayLike, positive: Any = None
) -> tuple[NDArray[np.bool_], NDArray[np.floating]]:
    """New arrays: which samples are actually positive, and their scores. Float32 and float16 keep their type."""
    (is_positive,) = positive_masks({"y_true": y_true}, positive)
    values = _finite_scores(scores)
    _require_equal_lengths({"y_true": is_positive, "scores": values})
    return is_positive, values


def positive_masks(columns: dict[str, ArrayLike], positive: Any = None) -> list[NDArray[np.bool_]]:
    """For each named column of labels, where it holds the positive class."""
    arrays = {name: _column(values, name) for name, values in columns.items()}
    _require_equal_lengths(arrays)
    counts: Counter[Any] = Counter()
    for name, array in arrays.items():
        counts.update(_count_labels(array, name))
    if strays := stray_labels(counts, positive):
        found, stray = listed(list(counts)), listed(strays[:1])
        many = len(counts) if len(counts) <= MAX_CLASSES else f"{MAX_CLASSES:,}+"
        raise InputError(
            tr(
                f"{stray} is a third class: there are {many} different labels ({found}). Check for a slip, or "
                "scores passed as labels. For one class against the rest, give positive=, or booleans such as y == 5.",
                f"{stray} 是第三个类别：共有 {many} 种标签（{found}）。请检查是否有笔误，或把分数当成了标签。"
                "要评估“某一类对其余”，请给出 positive=，或传入布尔值，例如 y == 5。",
            )
        )
    spellings = positive_labels(list(counts), positive)
    return [_is_among(array, spellings) for array in arrays.values()]


def _is_among(array: NDArray[Any], labels: list[Any]) -> NDArray[np.bool_]:
    found = np.zeros(len(array), dtype=bool)
    for label in labels:
        # Comparing booleans with the number 1 would first widen each of them to eight bytes.
        found |= array == (bool(label) if array.dtype == bool and label in (0, 1) else label)
    return found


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


def _finite_scores(scores: ArrayLike) -> NDArray[np.floating]:
    column = _column(scores, "scores")
    try:
        kind = column.dtype if column.dtype in (np.float16, np.float32) else np.float64
        values = column.astype(kind, casting="same_kind" if column.dtype.kind in "cmM" else "unsafe")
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


def _count_labels(array: NDArray[Any], name: str) -> dict[Any, int]:
    if array.dtype.kind == "O":
        pairs: Iterable[tuple[Any, int]] = Counter(array.tolist()).items()
    else:
        # Comparing finds two labels many times faster than the sort inside np.unique.
        same_as_first = array == array[0]
        firsts, other = np.count_nonzero(same_as_first), array[same_as_first.argmin()]
        if firsts == len(array) or firsts + np.count_nonzero(array == other) == len(array):
            labels, sizes = np.array([other, array[0]]), np.array([len(array) - firsts, firsts])
        else:
            labels, sizes = np.unique(array, return_counts=True)
        pairs = zip(labels.tolist(), sizes.tolist(), strict=True)
    counts = dict(islice(pairs, MAX_CLASSES + 1))  # more are refused anyway
    if not all(map(class_key, counts)):
        index = next(i for i, label in enumerate(array.tolist()) if not class_key(label))
        raise InputError(
            tr(
                f"The label at index {index} of {name} is missing (NaN, NA or empty).",
                f"{name} 下标 {index} 处的标签缺失。",
            )
        )
    return {label.item() if isinstance(label, np.generic) else label: count for label, count in counts.items()}
