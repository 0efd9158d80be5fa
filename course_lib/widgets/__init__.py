"""Explorers: Python computes a table of states, and a small script looks one up and draws it.

Each has a folder with its table.py, script.js, style.css and still.py. They load at first use, because the Jupyter
server and the site need only `embed`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .calibration.table import explore_calibration as explore_calibration
    from .costs.table import explore_costs as explore_costs
    from .f1.table import explore_f1 as explore_f1
    from .groups.table import explore_groups as explore_groups
    from .matrix.table import explore_matrix as explore_matrix
    from .separation.table import explore_separation as explore_separation
    from .students.table import explore_class as explore_class
    from .threshold.table import explore as explore
    from .walk.table import walk_curve as walk_curve

_FOLDERS = {
    "explore": "threshold",
    "explore_calibration": "calibration",
    "explore_class": "students",
    "explore_costs": "costs",
    "explore_f1": "f1",
    "explore_groups": "groups",
    "explore_matrix": "matrix",
    "explore_separation": "separation",
    "walk_curve": "walk",
}
__all__ = list(_FOLDERS)


def __getattr__(name: str) -> Any:
    if name not in _FOLDERS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_FOLDERS[name]}.table"), name)
