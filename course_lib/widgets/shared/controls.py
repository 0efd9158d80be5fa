"""Sliders and the threshold's box in a still picture, as controls.js and threshold_controls.js draw them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .columns import show_number
from .picture import LEFT, RULE, WIDTH, Box, Picture, colour, text_width


def track(picture: Picture, box: Box, values: Sequence[float], value: float, look: str = "model") -> None:
    place = min(int(np.searchsorted(values, value)), len(values) - 1)
    x, y = box.x + box.width * place / max(len(values) - 1, 1), box.y + 12
    picture.line([box.x, box.right], [y, y], colour(look, 0.28), 4)
    picture.dot(x, y, "white", 10, colour(look), 1)


def slider(
    picture: Picture, box: Box, label: str, shown: str, values: Sequence[float], value: float, look: str = "model"
) -> None:
    """It is 44 pixels high."""
    picture.text(box.x, box.y + 9, label, 14)
    picture.text(box.right, box.y + 9, shown, 14, ha="right")
    track(picture, Box(box.x + 10, box.y + 19, box.width - 20, 24), values, value, look)


def slider_values(table: dict[str, Any]) -> list[float]:
    return [float(table["rows"]["threshold"][row]) for row in table["slider"]]


def threshold_controls(
    picture: Picture, box: Box, words: dict[str, Any], values: Sequence[float], threshold: float
) -> float:
    """The box in the heading, and the slider along the top of `box`. Returns where the slider ends."""
    shown = show_number(threshold)
    width = max(text_width(shown, 16) + 16, 90)
    typed = Box(LEFT + WIDTH - width, 12, width, 26)
    picture.rectangle(typed, edge=RULE, radius=6)
    picture.text(typed.x + 8, 25, shown, 14)
    picture.text(typed.x - 8, 25, words["threshold"], 13, "muted", ha="right")
    track(picture, box, values, threshold)
    picture.text(box.x - 10, box.y + 32, words["everything"], 11, "muted")
    picture.text(box.right + 10, box.y + 32, words["nothing"], 11, "muted", ha="right")
    return box.y + 46
