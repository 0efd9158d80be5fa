"""How much of a 1280 x 720 slide a cell takes, in pixels.

These are estimates, good for choosing where a slide ends. The browser then scales each slide to fit exactly.
"""

import math
import re
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

from ..widgets.embed import MIME_TYPE

HEIGHT = 660
WIDTH = 1160
ABOVE_EXPLORER, BELOW_EXPLORER = 200, 110  # for words, reckoned at full size; beside an explorer they are smaller
_GAP = 12
_FIGURE_SCALE = 1.3  # brings a figure's labels to 20 px
_CODE_LINE, _CODE_COLUMNS = 27.3, 89
_TEXT_LINE, _TEXT_COLUMNS = 46, 80


@dataclass(frozen=True)
class Room:
    """A figure looks right at its `wanted` height, and can give way down to its `least` for words that follow it."""

    wanted: float = 0
    least: float = 0

    def __add__(self, other: "Room") -> "Room":
        return Room(self.wanted + other.wanted, self.least + other.least)


def _fixed(height: float) -> Room:
    return Room(height, height)


def _lines(text: str, columns: int) -> int:
    widths = (sum(2 if east_asian_width(each) in "WF" else 1 for each in line) for line in text.splitlines())
    return sum(max(1, math.ceil(width / columns)) for width in widths)


def for_code(source: str) -> Room:
    return _fixed(_lines(source, _CODE_COLUMNS) * _CODE_LINE + 26 + _GAP)


def for_markdown(text: str) -> Room:
    height = float(_GAP)
    text, pictures = re.subn(r"!\[[^\]]*\]\((?:data|https?):.*?\)", "", text)
    for part in re.split(r"(```.*?```|\$\$.*?\$\$)", text, flags=re.DOTALL):
        if part.startswith("```"):
            height += (_lines(part, _CODE_COLUMNS) - 2) * _CODE_LINE + 16
        elif part.startswith("$$"):
            height += 28 + (part.count(r"\\") + 1) * (76 if "frac" in part else 42)
        else:
            height += sum(map(_line_height, filter(str.strip, part.splitlines())))
    return _fixed(max(height, 400) if pictures else height)


def _line_height(line: str) -> float:
    if line.startswith("# "):
        return 198 + 69 * _lines(line, 38)
    if line.startswith("#"):
        return 6 + 48 * _lines(line, 56)
    if re.fullmatch(r"[|:\- ]+", line):
        return 12
    return _TEXT_LINE * _lines(re.sub(r"\\[a-z]+|\]\(.*?\)|[*`${}|]", "", line), _TEXT_COLUMNS)


def for_outputs(outputs: list[dict[str, Any]]) -> Room:
    return sum(map(_for_output, outputs), Room())


def has_explorer(outputs: list[dict[str, Any]]) -> bool:
    return any(MIME_TYPE in output.get("data", {}) for output in outputs)


def _for_output(output: dict[str, Any]) -> Room:
    data = output.get("data", {})
    if "text/html" in data:
        html = "".join(data["text/html"])
        return _fixed(min(46 * html.count("<tr") or 500, 500))
    if "image/png" in data:
        size = output["metadata"].get("image/png", {"width": 680, "height": 390})
        shown = min(size.get("height", 390) * min(_FIGURE_SCALE, WIDTH / size["width"]), 520)
        return Room(shown, shown * 0.95)
    if "text/markdown" in data:
        return for_markdown("".join(data["text/markdown"]))
    text = "".join(output.get("text") or data.get("text/plain", ""))
    return _fixed(_lines(text, _CODE_COLUMNS) * _CODE_LINE)
