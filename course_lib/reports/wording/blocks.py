"""What a report is laid out from. The templates know these blocks, and nothing of what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...metrics.intervals import Interval


class Gauge(NamedTuple):
    """An area's place on a scale from 0 to 1."""

    estimate: float
    interval: Interval | None
    chance: float


@dataclass(frozen=True)
class Entry:
    """One model's part of a card. `model` is its position, which decides its name and colour."""

    model: int
    figure: str
    facts: Sequence[str] = ()
    reading: str = ""
    gauge: Gauge | None = None


class Line(NamedTuple):
    """Points, and upright bars as (x, low, high), on axes that run from 0 to 1."""

    model: int
    points: Sequence[tuple[float, float]]
    bars: Sequence[tuple[float, float, float]] = ()
    dotted: bool = False


@dataclass(frozen=True)
class Chart:
    """A square chart. Both axes have the same `ticks`, and `guide` gives the heights of a dashed line's two ends."""

    title: str
    x_label: str
    y_label: str
    ticks: Sequence[tuple[float, str]]
    guide: tuple[float, float]
    lines: Sequence[Line]
    caption: str = ""


@dataclass(frozen=True)
class Card:
    title: str
    entries: Sequence[Entry]
    reading: str = ""


class Cell(NamedTuple):
    figure: str
    aside: str = ""


class Row(NamedTuple):
    name: str
    size: str
    cells: Sequence[Sequence[Cell]]  # for each model, one cell a column


@dataclass(frozen=True)
class Table:
    corner: str
    columns: Sequence[str]
    rows: Sequence[Row]


@dataclass(frozen=True)
class Section:
    title: str
    introduction: str = ""
    cards: Sequence[Card] = ()
    charts: Sequence[Chart] = ()
    table: Table | None = None
