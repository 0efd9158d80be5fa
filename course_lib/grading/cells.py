"""Cells of the CSV files that a teacher opens: what is written into them, and what a spreadsheet does to it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from ..files.tables import Table

# After a semicolon too: where that separates lists, Excel starts a new cell there.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")
ROUNDED_ID = re.compile(r"\d(?:[.,](\d+))?E\+\d+", re.IGNORECASE)
_DIGITS_IN_EXCEL = 15


def read_saved(path: Path, headings: Iterable[str], encoding: str | None) -> "Table":
    """One --encoding serves several files, so it leaves alone those that state their own, as ours do."""
    from ..files.tables import read_table

    if encoding:
        with path.open("rb") as file:
            encoding = None if file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)) else encoding
    try:
        return read_table(path, headings=headings, encoding=encoding)
    except InputError as error:
        raise InputError(str(error) if path.name in str(error) else f"{path.name}: {error}") from None


def as_text(text: str) -> str:
    """One line that no spreadsheet takes for a formula."""
    visible = re.sub(r"[\x00-\x1f\ufeff\u200b]", " ", text)
    return _FORMULA.sub(r"\1'", " ".join(visible.split()))


def as_cell(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def as_number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell).replace(",", ".").replace("。", ".")
    return float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else None


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def id_key(student: str) -> str:
    """What is left of an ID whatever its letter case, and after Excel has dropped its leading zeros."""
    return unicodedata.normalize("NFKC", student).casefold().lstrip("0") or "0"


def is_same_text(cell: str, written: str) -> bool:
    """Whether the cell is as written, but for characters that the encoding it was saved in does not have."""
    if cell == written or "?" not in cell:
        return cell == written
    pattern = ""
    for character in written:
        look_alike = unicodedata.normalize("NFKD", character)[0]  # Windows saves ， as a comma
        if character.isascii():
            pattern += re.escape(character)
        elif ord(character) > 0xFFFF:
            pattern += rf"(?:{character}|\?\??)"
        else:
            pattern += f"[?{re.escape(character)}{re.escape(look_alike)}]"
    return bool(re.fullmatch(pattern, cell))


def has_lost_characters(cell: str, written: str) -> bool:
    """Whether an edited cell has question marks in place of its text."""
    if cell.count("?") <= written.count("?"):
        return False
    stray = [run for run in re.finditer(r"(\w?)(\?+)", cell) if not run[1] or len(run[2]) > 2]  # not "Why??"
    was_not_western = any(ord(character) > 0xFF for character in written)
    return any(len(run[2]) > 1 or (was_not_western and cell.isascii()) for run in stray)


def is_same_id(cell: str, student: str) -> bool:
    """Whether a spreadsheet may have made this cell of the ID."""
    if id_key(cell) == id_key(student) or is_same_text(cell, student):
        return True
    if not student.isdecimal():
        return False
    if rounded := ROUNDED_ID.fullmatch(cell):
        decimals = len(rounded[1] or "")
        return abs(float(cell.replace(",", ".")) - float(student)) <= float(student) * 10.0**-decimals
    return cell == id_key(student)[:_DIGITS_IN_EXCEL].ljust(len(id_key(student)), "0")
