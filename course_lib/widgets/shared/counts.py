"""The four cells and the measures in a still picture, as counts.js draws them."""

import json
from collections.abc import Sequence
from typing import Any

from ..embed import COLOURS
from .chart import vertical
from .columns import CELLS, show_number, show_rate
from .picture import RULE, Box, Picture, colour

_PLACES = ((0, 0), (0, 1), (1, 0), (1, 1))


def row_of(columns: dict[str, Any], index: int) -> dict[str, Any]:
    row = {name: column[index] for name, column in columns.items() if isinstance(column, list)}
    return row | {"threshold": float(row["threshold"]), "rows": columns, "index": index}


def current_row(table: dict[str, Any], threshold: float | str, own_row: str) -> dict[str, Any]:
    """A threshold's row, from the table or else the one made for it."""
    if threshold in table["rows"]["threshold"]:
        return row_of(table["rows"], table["rows"]["threshold"].index(threshold))
    return row_of(json.loads(own_row), 0)


def matrix(
    picture: Picture, box: Box, words: dict[str, Any], classes: Sequence[str], row: dict[str, Any], lift: float = 0
) -> list[Box]:
    """Returns the four cells' boxes. `lift` raises their text, to make room under it."""
    picture.text(box.x, box.y + 9, words["matrix"])
    width, height = (box.width - 26) / 2, (box.height - 46) / 2
    boxes = [Box(box.x + 22 + x * (width + 4), box.y + 42 + y * (height + 4), width, height) for y, x in _PLACES]
    for name, top, left in zip(classes, boxes[:2], boxes[::2], strict=True):
        predicted, actual = (f"{words[axis]}{words['colon']}{name}" for axis in ("predicted", "actual"))
        picture.text(top.middle, box.y + 30, predicted, 12, "muted", width + 4, ha="center")
        vertical(picture, box.x + 9, left.y + height / 2, actual, 11, height + 4)
    for cell, place in zip(CELLS, boxes, strict=True):
        picture.rectangle(place, colour(cell, 0.17), radius=8)
        middle = place.y + height / 2 - lift
        picture.text(place.middle, middle - 14, f"{cell.upper()} {words['cells'][cell]}", 12, ha="center")
        picture.text(place.middle, middle + 9, str(row[cell]), 22, ha="center")
    return boxes


def meter(picture: Picture, box: Box, label: str, value: float | None, look: str, working: str = "") -> None:
    """A named value with a bar from 0 to 1, and a line of working underneath. It is 44 pixels high."""
    picture.text(box.x, box.y + 10, label, room=box.width - 46)
    picture.text(box.right, box.y + 10, show_rate(value), 16, ha="right")
    picture.rectangle(Box(box.x, box.y + 23, box.width, 5), RULE, radius=2.5)
    picture.rectangle(Box(box.x, box.y + 23, box.width * (value or 0), 5), colour(look))
    picture.text(box.x, box.y + 38, working, 11, "muted", box.width + 10)


def measures(picture: Picture, box: Box, words: dict[str, Any], names: Sequence[str], row: dict[str, Any]) -> None:
    """One above another in a tall box, and side by side in a low one."""
    count = len(names)
    places = [box._replace(y=box.y + box.height * (index + 0.5) / count - 22) for index in range(count)]
    if box.height < 44 * count:
        places = box.columns(*[box.width] * count)
    for name, place in zip(names, places, strict=True):
        sums = [f"({part})" if "+" in part else part for part in words["fractions"][name]]
        working = words["reasons"][name] if row[name] is None else " / ".join(sums).format_map(row)
        meter(picture, place, words["names"][name], row[name], name if name in COLOURS else "model", working)


def cost_working(row: dict[str, Any], fp_cost: float, fn_cost: float) -> str:
    return f"{row['fp']} FP × {show_number(fp_cost)} + {row['fn']} FN × {show_number(fn_cost)}"
