"""How much room text takes. The course's font is a little wider than Arial, so what fits in it fits in both."""

import math
import re
from dataclasses import replace
from functools import cache
from io import BytesIO
from unicodedata import east_asian_width

from PIL import ImageFont

from . import blocks
from .blocks import Run, Table
from .formulas import without_formulas
from .typesetting import FONT

CODE_WIDTH = 0.603  # of a letter, at size 1
_SPARE, _BOLD = 1.02, 1.07
# What stays together at a line's end: a word, or a Chinese character with its punctuation.
_WORD = re.compile(r"\n|[（“《]*(?:[^\s\u2e80-\uffef]+|.)[，。、；：？！）”》]* *")


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(FONT.read_bytes()), 1000)


@cache
def _character_width(character: str, is_code: bool) -> float:
    if east_asian_width(character) in "WF" or character == "\u2003":
        return 1
    if is_code:
        return CODE_WIDTH
    return 0.28 if character == " " else _font().getlength(character) / 1000


def _words(runs: list[Run]) -> list[tuple[str, float]]:
    """Each with its width at size 1."""
    text, widths = "", []
    for run in without_formulas(runs):
        scale = _SPARE * (_BOLD if "strong" in run.style else 1)
        text += run.text
        widths += [_character_width(character, "code" in run.style) * scale for character in run.text]
    for seam in re.finditer(r"[\u4e00-\u9fff](?=[!-~])|[!-~](?=[\u4e00-\u9fff])", text):
        widths[seam.start()] += 0.25  # a gap is set between Chinese and Latin
    return [(word[0], sum(widths[word.start() : word.end()])) for word in _WORD.finditer(text)]


def text_width(runs: list[Run], size: float) -> float:
    return size * sum(width for _, width in _words(runs))


def line_count(runs: list[Run], size: float, width: float) -> int:
    lines, used = 1, 0.0
    for word, word_width in _words(runs):
        if word == "\n":
            lines, used = lines + 1, 0
            continue
        if used and used + word_width * size > width:
            lines, used = lines + 1, 0
        used += word_width * size
        while used > width:  # a word longer than a line
            lines, used = lines + 1, used - width + size
    return lines


def text_height(runs: list[Run], size: float, width: float) -> float:
    lines = line_count(runs, size, width)
    tall = sum("math" in run.style and bool(re.search(r"frac|begin|binom|sum", run.text)) for run in runs)
    return size * (lines * blocks.LINE + min(tall, lines) * 0.6)


def code_width(line: list[Run]) -> float:
    """At size 1."""
    return sum(_character_width(character, True) for run in line for character in run.text)


def wrapped_code(line: list[Run], width: float) -> list[list[Run]]:
    """Cut where it reaches the width, which is for size 1."""
    if code_width(line) <= width:
        return [line]
    lines: list[list[Run]] = [[]]
    used = 0.0
    for run in line:
        for piece in re.findall(r"[\w.]{1,30}[^\w\s]{0,3} ?|.", run.text):  # a name stays whole
            part = replace(run, text=piece)
            if used + code_width([part]) > width:
                lines.append([Run("    ", run.style)])
                used = code_width(lines[-1])
            lines[-1].append(part)
            used += code_width([part])
    return lines


def column_widths(table: Table, size: float, width: float) -> list[float] | None:
    """As wide as their text, or else the widest give way. None if numbers or short words would be broken."""
    padding = 2 * blocks.PADDING + 2
    columns = list(zip(*table.rows, strict=True))
    wanted = [padding + max(size, *(text_width(cell, size) for cell in column)) for column in columns]
    if sum(wanted) <= width:
        spare = min((width - sum(wanted)) / len(columns), size)
        return [each + spare for each in wanted]
    longest_words = [max((each for cell in column for _, each in _words(cell)), default=1) for column in columns]
    least = [
        min(most, padding + size * min(max(word, 4), 12)) for most, word in zip(wanted, longest_words, strict=True)
    ]
    if sum(least) > width:
        return None
    share = (width - sum(least)) / (sum(wanted) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, wanted, strict=True)]


def row_heights(table: Table, size: float, columns: list[float]) -> list[float]:
    def cell_height(cell: list[Run], width: float) -> float:
        return math.ceil(text_height(cell, size, width - 2 * blocks.PADDING) + 2 * blocks.CELL_PADDING)

    return [max(map(cell_height, row, columns)) for row in table.rows]


def pieces(text: str) -> list[str]:
    """Short stretches, each of which may end a line."""
    return [word[start : start + 40] for word in _WORD.findall(text) for start in range(0, len(word), 40)]
