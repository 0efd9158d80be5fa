"""One look for every figure, with a bundled font for Chinese."""

from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes

from .. import palette
from ..language import use_language

FONT_FILE = Path(__file__).parent / "font" / "CourseSansSC.otf"
P = ParamSpec("P")
R = TypeVar("R")


@cache
def _settings() -> dict[Any, Any]:
    font_manager.fontManager.addfont(FONT_FILE)
    return {
        # DejaVu has the minus sign and Greek; matplotlib falls back glyph by glyph for the Chinese.
        "font.family": ["DejaVu Sans", font_manager.FontProperties(fname=FONT_FILE).get_name()],
        "font.size": 11,
        "figure.figsize": (6.8, 3.9),
        "figure.dpi": 100,
        "figure.facecolor": "white",
        "axes.prop_cycle": cycler(color=palette.MODELS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": palette.MUTED,
        "axes.labelcolor": palette.INK,
        "axes.titlesize": 12,
        "axes.titlelocation": "left",
        "axes.formatter.limits": (-5, 8),
        "text.color": palette.INK,
        "xtick.color": palette.MUTED,
        "ytick.color": palette.MUTED,
        "grid.color": "#E4E7EA",
        "lines.linewidth": 2,
        "legend.frameon": False,
        "legend.fontsize": 10,
    }


def setup(language: str = "en") -> None:
    """Choose the language, and give plain matplotlib figures the course's look and its Chinese font."""
    use_language(language)
    # Jupyter's inline backend sets its own sizes when it loads, so it must load first.
    mpl.get_backend()
    mpl.rcParams.update(_settings())


def styled(draw: Callable[P, R]) -> Callable[P, R]:
    """Draw in the course's look, whether or not `setup` was called, leaving the caller's settings alone."""

    @wraps(draw)
    def draw_styled(*args: P.args, **kwargs: P.kwargs) -> R:
        mpl.get_backend()
        # Class names and titles are text, even with two dollar signs in them.
        with mpl.rc_context(_settings() | {"text.parse_math": False}):
            return draw(*args, **kwargs)

    return draw_styled


def axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The caller's axes, or a new figure's."""
    import matplotlib.pyplot as plt

    return ax or plt.subplots(figsize=size)[1]
