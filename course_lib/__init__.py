"""Data, figures, explorers and checks for the course. Anything heavy loads at first use."""

from importlib import import_module
from typing import Any

_SUBPACKAGES = ("datasets", "plots")
_HOMES = {
    "use_language": "language",
    "Confusion": "metrics",
    "Sweep": "metrics",
    "auc_interval": "metrics.uncertainty",
    "compare_auc": "metrics.uncertainty",
    "bootstrap": "metrics.uncertainty",
    "read_scores": "files.score_files",
    "setup": "plots.style",
    "explore": "widgets",
    "explore_class": "widgets",
    "explore_costs": "widgets",
    "explore_f1": "widgets",
    "explore_matrix": "widgets",
    "explore_separation": "widgets",
    "walk_curve": "widgets",
    "quiz": "practice.quizzes",
    "worksheet": "practice",
    "handout": "practice",
    "report": "reports",
}
__all__ = [*_SUBPACKAGES, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
