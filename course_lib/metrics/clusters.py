"""Rows that belong together, such as several scans of one patient."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr


def cluster_codes(cluster: ArrayLike, rows: int) -> NDArray[np.int64]:
    """A small whole number for each row's cluster. Numbers that are already such codes cost nothing."""
    names = np.asarray(cluster, dtype=None if hasattr(cluster, "dtype") else object)
    if names.shape != (rows,):
        raise InputError(
            tr(
                f"cluster needs one name or number for each of the {rows} rows, but its shape is {names.shape}.",
                f"cluster 应为 {rows} 行中的每一行给出一个名称或编号，但它的形状是 {names.shape}。",
            )
        )
    if names.dtype.kind in "iu" and names.min() >= 0 and names.max() < 10 * rows:
        return names.astype(np.int64, copy=False)
    if names.dtype.kind in "iu":
        return np.unique(names, return_inverse=True)[1]
    numbers: dict[object, int] = {}
    codes = np.array([numbers.setdefault(name, len(numbers)) for name in names.tolist()])
    for name, number in numbers.items():
        if name is None or str(name).strip() in ("", "nan", "<NA>", "NaT"):
            index = int((codes == number).argmax())
            raise InputError(tr(f"The cluster at index {index} is missing.", f"cluster 下标 {index} 处的值缺失。"))
    return codes


def independent_rows(codes: NDArray[np.int64]) -> float:
    """What the rows are worth if each cluster only repeats itself: the clusters, or fewer if they differ in size."""
    sizes = np.bincount(codes)
    return len(codes) ** 2 / int(sizes @ sizes)
