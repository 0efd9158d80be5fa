"""A saved picture, and where to cut it so that a phone can show its two panels one above the other."""

import base64
import hashlib
import io
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from PIL import Image

from .pages import joined

_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/svg+xml": "svg"}
_NARROW = 560  # pixels on screen; such a picture is readable whole
_LEAST_GAP = 6  # pixels of the file


@dataclass(frozen=True)
class Figure:
    name: str
    data: bytes
    width: int | None = None  # on screen
    height: int | None = None
    cut: int | None = None  # from the left, on screen

    @staticmethod
    def of(output: dict[str, Any]) -> "Figure | None":
        data = output.get("data", {})
        kind = next((kind for kind in _SUFFIXES if kind in data), None)
        if kind is None:
            return None
        is_drawing = kind == "image/svg+xml"
        file = joined(data[kind]).encode() if is_drawing else base64.b64decode(joined(data[kind]))
        name = f"{hashlib.sha256(file).hexdigest()[:16]}.{_SUFFIXES[kind]}"
        if is_drawing:
            return Figure(name, file)
        image = Image.open(io.BytesIO(file))
        width = output.get("metadata", {}).get(kind, {}).get("width", image.width)
        scale = width / image.width
        # Three or more usually share an axis or a legend, which a cut would part from some of them.
        has_panels = width > _NARROW and "with 2 Axes" in joined(data.get("text/plain", ""))
        gap = gap_between_panels(image) if has_panels else None
        return Figure(name, file, width, round(image.height * scale), round(gap * scale) if gap else None)


def gap_between_panels(image: Image.Image) -> int | None:
    """The middle of a blank strip that runs from top to bottom, away from the edges.

    There are strips between an axis and its labels too. The one between panels follows a wide stretch of ink.
    """
    ink = image.convert("L").point(lambda shade: 255 * (shade < 250))
    columns = bytes(ink.getprojection()[0])
    strips = [found.span() for found in re.finditer(b"\0{%d,}" % _LEAST_GAP, columns)]
    reaches = {(start + end) // 2: end - before for (_, before), (start, end) in pairwise([(0, 0), *strips])}
    inner = [middle for middle in reaches if 0.15 < middle / image.width < 0.7]
    return max(inner, key=reaches.__getitem__, default=None)
