"""An oracle is named after its template, and is written like the template's `answer`, but with scikit-learn or SciPy.

Each lesson's NOT_COMPUTED names the templates that no library can answer, such as what a term means.
"""

import numpy as np


def labels_for(tp, fp, fn, tn):
    """y_true and y_pred with these counts."""
    counts = [tp, fp, fn, tn]
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)
