"""An explorer's still picture, for places where scripts do not run. It is drawn in pixels, from the top left."""

import io
import json
from importlib import import_module
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch, Polygon
from numpy.typing import ArrayLike
from PIL import Image

from ... import palette
from ...language import tr
from ...plots.style import styled, tint
from ..embed import COLOURS, STILL_WIDTH

LEFT, WIDTH, TOP = 16, STILL_WIDTH - 32, 48  # where the panels go, inside the frame and under the heading
RULE = to_hex(tint(palette.INK, 0.13))
_PIXELS_PER_INCH = 72  # so that a point is a pixel
_SHARPNESS = 1.5


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2

    def columns(self, *widths: float, gap: float = 20) -> list["Box"]:
        """Boxes of these widths, centred side by side, and narrowed if they must be."""
        gaps = gap * (len(widths) - 1)
        scale = min(1, (self.width - gaps) / sum(widths))
        x = self.x + (self.width - gaps - scale * sum(widths)) / 2
        boxes = []
        for width in widths:
            boxes.append(Box(x, self.y, width * scale, self.height))
            x += width * scale + gap
        return boxes


def colour(look: str, strength: float = 1) -> str:
    """The colour that a look, such as "tp" or "model", has in style.css, thinned with white."""
    return to_hex(tint(COLOURS.get(look, look), strength))


def text_width(text: str, size: float) -> float:
    """An estimate, good for placing one label after another."""
    return size * sum(1 if east_asian_width(each) in "WF" else 0.53 for each in text)


class Picture:
    """Each `look` is a name in `embed.COLOURS`, or a colour."""

    def __init__(self) -> None:
        self.figure = Figure(dpi=_PIXELS_PER_INCH * _SHARPNESS)
        self.ax = self.figure.add_axes((0, 0, 1, 1))
        self.ax.set_axis_off()

    def text(
        self, x: float, y: float, text: str, size: float = 13, look: str = "ink", room: float = WIDTH, **style: Any
    ) -> None:
        """Text is centred on `y`, and cut short if it is longer than `room`."""
        while len(text) > 1 and text_width(text, size) > room:
            text = text[:-2] + "…"
        # The figures' font is wider than a browser's.
        self.ax.text(x, y, text, size=0.92 * size, color=colour(look), **{"va": "center_baseline", **style})

    def rectangle(self, box: Box, fill: str = "none", edge: str = "none", radius: float = 0, width: float = 1) -> None:
        shape = f"round,pad=0,rounding_size={radius}"
        self.ax.add_artist(FancyBboxPatch(box[:2], box.width, box.height, shape, fc=fill, ec=edge, lw=width))

    def line(self, xs: ArrayLike, ys: ArrayLike, look: str, width: float = 2.25, style: str = "-") -> None:
        self.ax.add_artist(Line2D(xs, ys, color=colour(look), lw=width, ls=style, solid_capstyle="butt", zorder=1))

    def area(self, xs: ArrayLike, ys: ArrayLike, look: str, alpha: float = 1) -> None:
        self.ax.add_artist(Polygon(np.column_stack([xs, ys]), fc=colour(look), alpha=alpha, lw=0))

    def dot(self, x: float, y: float, look: str, radius: float = 6.5, fill: str = "white", width: float = 3) -> None:
        self.ax.add_artist(Circle((x, y), radius, fc=fill, ec=colour(look), lw=width, zorder=2))

    def image(self, box: Box, greys: ArrayLike) -> None:
        """Dark ink on a clear ground."""
        ink = np.zeros((*np.shape(greys), 4))
        ink[..., 3] = 1 - np.divide(greys, 255)
        self.ax.imshow(ink, extent=(box.x, box.right, box.bottom, box.y), aspect="auto", zorder=2)


def png(spec: dict[str, Any]) -> bytes:
    """The `draw` in an explorer's still.py gets the table and state that its script gets, and returns its height."""
    file = io.BytesIO()
    _save(spec, file)
    return file.getvalue()


@styled
def _save(spec: dict[str, Any], file: io.BytesIO) -> Axes:
    picture = Picture()
    still = import_module(f"..{spec['kind']}.still", __package__)
    height = round(still.draw(picture, json.loads(spec["table"]), spec["state"])) + 30
    picture.text(LEFT, 25, spec["title"], 16, room=580)
    note = tr("A still picture: run the cell to move it.", "这是静态图，运行单元格后即可操作。")
    picture.text(LEFT + WIDTH, height - 14, note, 12, "muted", ha="right")
    picture.rectangle(Box(1, 1, STILL_WIDTH - 2, height - 2), edge=RULE, radius=12)
    picture.ax.set(xlim=(0, STILL_WIDTH), ylim=(height, 0))
    picture.figure.set_size_inches(STILL_WIDTH / _PIXELS_PER_INCH, height / _PIXELS_PER_INCH)
    canvas = FigureCanvasAgg(picture.figure)
    canvas.draw()
    # 256 colours are enough, and make the picture a third of the size.
    pixels = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    pixels.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    return picture.ax
