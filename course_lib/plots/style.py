"""One look for every figure, with a bundled font for Chinese."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib as mpl
from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import palette
from ..language import use_language

FONT_FILE = Path(__file__).parent / "font" / "CourseSansSC.otf"
P = ParamSpec("P")
_FRAME = ("title", "xlabel", "ylabel", "xlim", "ylim", "xscale", "yscale")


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
    """Start a notebook: choose the language, and give your own matplotlib figures the course's look and Chinese font.

    language: "en" for English, or "zh" for Simplified Chinese.

    >>> cl.setup("en")
    """
    use_language(language)
    # Jupyter's inline backend sets its own sizes when it loads, so it must load first.
    if "inline" in mpl.get_backend():
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("retina")
    mpl.rcParams.update(_settings())


def styled(draw: Callable[P, Axes]) -> Callable[P, Axes]:
    """Draw in the course's look, whether or not `setup` was called, leaving the caller's settings alone.

    `figsize`, and the axes' title, labels, limits and scales, are taken out of the figure's `**style` here.
    """

    @wraps(draw)
    def draw_styled(*args: P.args, **kwargs: P.kwargs) -> Axes:
        mpl.get_backend()
        size: Any = kwargs.pop("figsize", None)
        frame = {name: kwargs.pop(name) for name in _FRAME if name in kwargs and name not in draw.__annotations__}
        # Class names and titles are text, even with two dollar signs in them.
        with mpl.rc_context(_settings() | {"text.parse_math": False}):
            ax = draw(*args, **kwargs)
            if "title" in frame:  # in place of the figure's own
                ax.set_title(str(frame.pop("title")), loc="center")
            ax.set(**frame)
        if size is not None and isinstance(ax.figure, Figure):
            ax.figure.set_size_inches(size)
        # A caller's axes made their labels before the font was chosen.
        family = _settings()["font.family"]
        ax.tick_params(labelfontfamily=family)
        for label in (ax.title, ax.xaxis.label, ax.yaxis.label):
            label.set(fontfamily=family, parse_math=False)
        return ax

    return draw_styled


def axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The caller's axes, or a new figure's."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=size)[1]


def tint(colour: str, strength: float = 0.16) -> tuple[float, float, float]:
    """The colour thinned with white, as a background for dark text."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return red, green, blue


def mark_samples(
    ax: Axes, x: ArrayLike, y: ArrayLike, cell: str, size: float, style: Mapping[str, Any], colour: str | None = None
) -> None:
    """Samples of one cell: actual positives are round and actual negatives square; picked ones are filled."""
    colour = colour or palette.CELLS[cell]
    marker, size = ("o", size) if cell in ("tp", "fn") else ("s", size * 0.8)
    face = colour if cell in ("tp", "fp") else "white"
    ax.scatter(x, y, s=size, marker=marker, fc=face, ec=colour, lw=1.6, zorder=3).set(**style)
