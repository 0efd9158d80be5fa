"""找女生: a class of 100 students, 20 of them girls."""

from __future__ import annotations

import numpy as np

from .scored import Scored


def find_girls() -> Scored:
    """找女生 ("find the girls"): a class of 100 students. `y_true` is True for the 20 girls.

    The `scores` are made up, so that threshold 0.5 picks all 20 girls and 30 of the 80 boys.

    >>> girls = cl.datasets.find_girls()
    >>> cl.Confusion.from_labels(girls.y_true, girls.scores >= 0.5)
    Confusion(tp=20, fp=30, fn=0, tn=50)
    """
    girls = 0.98 - 0.45 * np.linspace(0, 1, 20) ** 1.35
    picked_boys = 0.50 + 0.37 * np.linspace(0, 1, 30) ** 1.9
    other_boys = 0.49 - 0.46 * np.linspace(0, 1, 50) ** 1.25
    scores = np.concatenate([girls, picked_boys, other_boys]).round(2)
    seats = np.random.RandomState(20).permutation(100)
    return Scored(y_true=seats < len(girls), scores=scores[seats])
