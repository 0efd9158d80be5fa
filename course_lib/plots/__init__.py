"""The course's matplotlib figures. Each takes an `ax` and returns it."""

from .classes import one_vs_rest
from .crowds import crowd
from .curves import histogram, pr_curve, roc_curve, tradeoff
from .diagrams import boundary, folds, mean_contours
from .galleries import digit_cells, digits
from .matrices import confusion, students
from .samples import pair_grid, ranking

__all__ = [
    "boundary",
    "confusion",
    "crowd",
    "digit_cells",
    "digits",
    "folds",
    "histogram",
    "mean_contours",
    "one_vs_rest",
    "pair_grid",
    "pr_curve",
    "ranking",
    "roc_curve",
    "students",
    "tradeoff",
]
