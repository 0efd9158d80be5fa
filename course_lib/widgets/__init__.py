"""Explorers: Python computes a table of states, and a small script looks one up and draws it."""

from .costs import explore_costs
from .f1 import explore_f1
from .matrix import explore_matrix
from .separation import explore_separation
from .students import explore_class
from .threshold import explore
from .walk import walk_curve

__all__ = [
    "explore",
    "explore_class",
    "explore_costs",
    "explore_f1",
    "explore_matrix",
    "explore_separation",
    "walk_curve",
]
