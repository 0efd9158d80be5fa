"""An oracle is named after its template, and is written like the template's `answer`, but with scikit-learn or SciPy.

Each lesson's NOT_COMPUTED names the templates that no library can answer, such as what a term means.
"""

import numpy as np


def labels_for(tp, fp, fn, tn):
    """y_true and y_pred with these counts."""
    counts = [tp, fp, fn, tn]
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def weighted(tp, fp, fn, tn):
    """The same as keyword arguments for a metric. The counts are weights, so they may be large or fractional."""
    return {"y_true": [1, 0, 1, 0], "y_pred": [1, 1, 0, 0], "sample_weight": [tp, fp, fn, tn]}


def banded(pos, neg):
    """The labels and scores behind a histogram of equal bands from 0 to 1. Each score is its band's lower edge."""
    edges = np.arange(len(pos)) / len(pos)
    return np.repeat([1, 0], [sum(pos), sum(neg)]), np.repeat([*edges, *edges], [*pos, *neg])
