"""The cells of a spreadsheet's sheets, as text."""

import io
import re
import zipfile

import fastexcel
import polars as pl

from ..errors import InputError
from ..language import tr
from .limits import require_small

_ERROR = re.compile(rb' t="e"(?=[^<>]*>)')
_UNCALCULATED = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f><v ?(?:/>|></v>)')


def read_sheets(data: bytes, name: str, sheet: str | None) -> dict[str, pl.DataFrame]:
    """The sheet that is named, or else all that are not hidden."""
    try:
        book = fastexcel.read_excel(_with_errors_as_text(data) if data.startswith(b"PK") else data)
        if sheet is not None and sheet not in book.sheet_names:
            raise which_sheet(book.sheet_names)
        sheets = {}
        for title in book.sheet_names if sheet is None else [sheet]:
            text = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
            if sheet is not None or text.visible == "visible":
                require_small(columns=text.width)
                numbers = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="float")
                sheets[title] = pl.DataFrame(map(_with_all_digits, text.to_polars(), numbers.to_polars()))
        return sheets
    except (fastexcel.FastExcelError, zipfile.BadZipFile):
        raise InputError(
            tr(
                f"{name} cannot be opened as a workbook. It may be damaged, zipped or protected by a password.",
                f"无法把 {name} 当作工作簿打开。它可能已损坏、是压缩包，或设有密码。",
            )
        ) from None


def which_sheet(names: list[str]) -> InputError:
    listed = ", ".join(map(repr, names))
    return InputError(
        tr(
            f"Which sheet holds the table: {listed}? Name one (--sheet, or sheet=), or save it on its own.",
            f"表格在哪个工作表里：{listed}？请指明一个（--sheet 或 sheet=），或把它单独存成一个文件。",
        )
    )


def _with_errors_as_text(data: bytes) -> bytes:
    """fastexcel reads #N/A, or a formula never calculated, as empty. A row of them would pass for an empty row."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as changed:
        require_small(sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            content = archive.read(member)
            if member.startswith("xl/worksheets/"):
                content = _ERROR.sub(b' t="str"', content)
                content = _UNCALCULATED.sub(rb'\1 t="str"><v>#FORMULA!</v>', content)
            changed.writestr(member, content)
    return copy.getvalue()


def _with_all_digits(text: pl.Series, numbers: pl.Series) -> pl.Series:
    """fastexcel's text rounds a number to nine decimals, which would tie small scores."""
    rounded = (text.cast(pl.Float64, strict=False) != numbers).fill_null(False)
    return numbers.cast(pl.String).zip_with(rounded, text)
