"""Labels with a model's scores."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Scored:
    """True labels with a model's scores, as `find_girls` and `mnist5` give them.

    y_true: True for each positive.
    scores: higher for "more likely positive".

    >>> girls = cl.datasets.find_girls()
    >>> cl.Sweep(girls.y_true, girls.scores).positives
    20
    """

    y_true: NDArray[np.bool_]
    scores: NDArray[np.float64]
