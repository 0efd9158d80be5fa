"""Charts in a still picture, as chart.js draws them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .columns import show_number, show_rate
from .picture import RULE, Box, Picture, text_width
from .slider_stops import Floats

Ticks = Sequence[tuple[float, str]]
_UNIT_TICKS = ((0, "0"), (0.25, ""), (0.5, "0.5"), (0.75, ""), (1, "1"))
_DASHED = ("other", "precision")
CURVE_COLUMNS = {"pr": ("recall", "precision"), "roc": ("fpr", "recall")}


def labelled(ticks: Sequence[float]) -> Ticks:
    return [(tick, show_number(tick)) for tick in ticks]


def vertical(picture: Picture, x: float, y: float, text: str, size: float = 12, room: float = 200) -> None:
    """A label that runs down the side. Chinese stands upright; other writing is turned to read upwards."""
    if len(text) * size <= room and not any(each.isascii() and each.isalpha() for each in text):
        picture.text(x, y, "\n".join(text), size, "muted", ha="center", va="center", linespacing=1.05)
    else:
        picture.text(x, y, text, size, "muted", room, ha="center", va="center", rotation=90)


def keys(picture: Picture, right: float, y: float, entries: Sequence[tuple[str, str]]) -> None:
    """A legend of (look, text) that ends at `right`. An entry without a look is a plain note."""
    for look, text in reversed(entries):
        right -= min(text_width(text, 12), 240)
        picture.text(right, y, text, 12, "muted", 240)
        if look:
            style = "--" if look in _DASHED else ":" if look == "muted" else "-"
            picture.line([right - 21, right - 5], [y, y], look, 8 if look in ("fp", "fn") else 2.25, style)
            right -= 21
        right -= 12


class Chart:
    """`box` includes the caption and the ticks' labels. `plot` is the part within the axes."""

    def __init__(
        self,
        picture: Picture,
        box: Box,
        title: str,
        *,
        x: Sequence[float] = (0, 1),
        y: Sequence[float] = (0, 1),
        log: bool = False,
        x_ticks: Ticks = _UNIT_TICKS,
        y_ticks: Ticks = _UNIT_TICKS,
        labels: Sequence[str] | None = None,
        left: float = 44,
    ) -> None:
        self.picture, self.box, self._x, self._y, self._log = picture, box, x, y, log
        self.plot = plot = Box(box.x + left, box.y + 26, box.width - left - 14, box.height - (60 if labels else 45))
        picture.text(box.x, box.y + 9, title, room=box.width)
        for value, label in x_ticks:
            at = float(self.across(value))
            picture.line([at, at], [plot.y, plot.bottom], RULE, 0.8)
            picture.text(at, plot.bottom + 10, label, 11, "muted", ha="center")
        for value, label in y_ticks:
            at = float(self.down(value))
            picture.line([plot.x, plot.right], [at, at], RULE, 0.8)
            picture.text(plot.x - 7, at, label, 11, "muted", ha="right")
        if labels:
            picture.text(plot.middle, box.bottom - 7, labels[0], 12, "muted", box.width, ha="center")
            vertical(picture, box.x + 7, plot.y + plot.height / 2, labels[1])

    def across(self, values: ArrayLike) -> Floats:
        within = np.clip(np.array(values, dtype=float), self._x[0], self._x[1])
        # A linear axis is halved first, since the difference of two huge scores can overflow.
        along, (start, end) = (np.log10(each) if self._log else np.divide(each, 2) for each in (within, self._x))
        return self.plot.x + (along - start) / (end - start) * self.plot.width

    def down(self, values: ArrayLike) -> Floats:
        low, high = self._y
        return self.plot.bottom - (np.array(values, dtype=float) - low) / (high - low) * self.plot.height

    def _points(self, xs: ArrayLike, ys: ArrayLike, steps: bool) -> tuple[Floats, Floats]:
        """The defined points. With `steps`, each height holds from the point before."""
        across, down = self.across(xs), np.maximum(self.down(ys), self.plot.y)
        if steps:
            across, down = np.repeat(across, 2)[:-1], np.repeat(down, 2)[1:]
        defined = ~np.isnan(across + down)
        return across[defined], down[defined]

    def line(self, xs: ArrayLike, ys: ArrayLike, look: str, steps: bool = False, width: float = 2.25) -> None:
        self.picture.line(*self._points(xs, ys, steps), look, width, "--" if look in _DASHED else "-")

    def dotted(self, xs: ArrayLike, ys: ArrayLike) -> None:
        self.picture.line(*self._points(xs, ys, False), "muted", 1.2, ":")

    def under(self, xs: ArrayLike, ys: ArrayLike, look: str, alpha: float = 1, steps: bool = False) -> None:
        across, down = self._points(xs, ys, steps)
        if len(across):
            floor = float(self.down(0))
            self.picture.area([*across, across[-1], across[0]], [*down, floor, floor], look, alpha)

    def dot(self, x: float | None, y: float | None, look: str, radius: float = 6.5, fill: str = "white") -> None:
        if x is not None and y is not None:
            self.picture.dot(float(self.across(x)), float(self.down(y)), look, radius, fill)

    def cursor(self, x: float) -> None:
        self.picture.line(self.across([x, x]), [self.plot.y, self.plot.bottom], "ink", 2)

    def notes(self, *entries: tuple[str, str]) -> None:
        keys(self.picture, self.box.right, self.box.y + 9, entries)

    def four_cells(self, classes: Sequence[str], labels: Sequence[str]) -> None:
        """With positives above the axis and negatives below: their names, and a label for TN, FP, FN and TP."""
        plot = self.plot
        for name, share in zip(classes, (0.75, 0.25), strict=True):
            vertical(self.picture, self.box.x + 7, plot.y + share * plot.height, name, 10.5, plot.height / 2)
        corners = [(x, y) for y in (plot.bottom - 5, plot.y + 3) for x in (plot.x, plot.right)]
        for (x, y), label in zip(corners, labels, strict=True):
            self.picture.text(x, y, label, 12, ha="left" if x == plot.x else "right")


def score_chart(picture: Picture, box: Box, table: dict[str, Any], title: str, **options: Any) -> Chart:
    """A chart over the score axis that slider_stops.py chose."""
    if table["log"]:
        title = f"{title} · {table['words']['logAxis']}"
    ticks = labelled(table["ticks"])
    return Chart(picture, box, title, x=table["view"], log=table["log"], x_ticks=ticks, left=58, **options)


def curve_chart(picture: Picture, box: Box, curve: str, words: dict[str, Any], prevalence: float | None) -> Chart:
    """An empty PR or ROC chart, with its chance line."""
    names = words["names"]
    labels = (names["recall"], names["precision"]) if curve == "pr" else (names["fpr"], words["tpr"])
    chart = Chart(picture, box._replace(height=min(box.height, box.width + 2)), words[curve], labels=labels)
    chart.dotted([0, 1], np.array([prevalence] * 2 if curve == "pr" else [0, 1], dtype=float))
    return chart


def area_note(curve: str, areas: dict[str, Any]) -> str:
    return f"AP {show_rate(areas['average_precision'])}" if curve == "pr" else f"AUC {show_rate(areas['roc_auc'])}"
