"""Read a table as people save it, and find its header. Every row keeps its line number."""

import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from ..errors import InputError
from ..language import tr
from . import limits
from .delimited import as_utf8, split_cells
from .numbers import NUMBER

_XLSX, _XLS, _GZIP, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1"
_BLANKS = " \t\n\xa0\u3000\u200b\ufeff"
_HEAD_ROWS = 100

Row = tuple[int, list[str]]  # a line number and its cells


@dataclass(frozen=True, eq=False)
class Table:
    """`cells` holds trimmed text, null where empty. `lines[i]` is row i's line, as an editor or a spreadsheet counts.

    A column without a heading is named by its position ("2"), and a repeated heading gains it ("score #3").
    `above` holds the title rows that were passed over.
    """

    cells: pl.DataFrame
    lines: pl.Series
    has_header: bool
    above: list[Row]
    is_frame: bool = False  # from Parquet or a DataFrame: `lines` counts rows from 1, and floats may stay floats

    def columns_named(self, names: Iterable[str]) -> list[str]:
        """The columns with any of these headings, whatever their case, spaces and punctuation."""
        wanted = set(map(name_key, names))
        return [column for column in self.cells.columns if name_key(re.sub(r" #\d+$", "", column)) in wanted]


def name_key(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold()) or text


def read_table(
    path: str | Path,
    *,
    headings: Iterable[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    of_scores: bool = False,
) -> Table:
    """`headings` are column names to expect: they tell the header from title rows, and one sheet from the others.

    A table `of_scores` may have R's row names, keeps Parquet's floats, and could be on any sheet with decimals.
    """
    path = Path(path).expanduser()
    data, known = _read_bytes(path), set(map(name_key, headings))
    if data.startswith((_XLSX, _XLS)):
        table = _from_workbook(data, path.name, known, sheet, of_scores)
    elif sheet is not None:
        raise InputError(tr(f"{path.name} is no workbook: it has no sheets.", f"{path.name} 不是工作簿，没有工作表。"))
    elif data.startswith(_PARQUET) and b"\0" in data:
        table = from_frame(_read_parquet(data, path.name), keep_floats=of_scores)
    else:
        data = as_utf8(data, encoding)
        cells, lines, widths, separator = split_cells(data)
        del data
        table = _from_text(_trimmed(cells), lines, widths, separator, known, of_scores)
    if table.cells.is_empty():
        raise _no_rows()
    return table


def from_frame(frame: Any, keep_floats: bool = True) -> Table:
    """A pandas or polars DataFrame as a table."""
    if not isinstance(frame, pl.DataFrame):
        levels = [frame.index.get_level_values(name) for name in frame.index.names if name not in (None, *frame)]
        pairs = [*frame.items(), *((level.name, level) for level in levels)]
        columns = [(str(name), _from_pandas(values)) for name, values in pairs]
    else:
        columns = [(column.name, column) for column in frame]
    if not len(frame) or not columns:
        raise _no_rows()
    cells = _named([_as_cells(column, keep_floats) for _, column in columns], [name for name, _ in columns])
    return Table(cells, pl.int_range(1, len(frame) + 1, dtype=pl.UInt32, eager=True), True, [], is_frame=True)


def _from_pandas(values: Any) -> pl.Series:
    # polars' own conversion needs pyarrow.
    if values.dtype.kind == "f":
        kind = "float32" if str(values.dtype).lower() == "float32" else "float64"
        return pl.Series(values.to_numpy(kind, na_value=float("nan")))
    codes, distinct = values.astype("string").factorize() if values.dtype == object else values.factorize()
    return pl.Series([*map(str, distinct), None], dtype=pl.String).gather(codes)  # a missing value has code -1


def _as_cells(column: pl.Series, keep_floats: bool) -> pl.Series:
    if column.dtype.is_float():
        return column.fill_nan(None) if keep_floats else column.fill_nan(None).cast(pl.String)
    if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary, pl.Duration):
        return pl.repeat(f"({column.dtype})", len(column), eager=True)
    return _trimmed(column.cast(pl.String).to_frame("text")).to_series()


def _read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(tr(f"There is no file at {path.absolute()}.", f"找不到文件 {path.absolute()}。"))
    limits.require_small(path.stat().st_size)
    data = path.read_bytes()
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise _damaged(path.name) from None
        limits.require_small(len(data))
    return data


def _read_parquet(data: bytes, name: str) -> pl.DataFrame:
    try:
        frame = pl.scan_parquet(io.BytesIO(data))
        limits.require_small(rows=frame.select(pl.len()).collect().item(), columns=len(frame.collect_schema()))
        return frame.drop("__index_level_0__", strict=False).collect()  # the row numbers of pandas
    except (pl.exceptions.PolarsError, OSError):
        raise _damaged(name) from None


def _damaged(name: str) -> InputError:
    return InputError(tr(f"{name} is damaged or cut short. Save it again.", f"{name} 已损坏或不完整，请重新保存。"))


def _no_rows() -> InputError:
    return InputError(tr("The table has no rows of data.", "表格里没有数据行。"))


def _trimmed(cells: pl.DataFrame) -> pl.DataFrame:
    """Trim in place, and only the columns that need it, so that a large table is never held twice."""
    for index in range(cells.width):
        column = cells.to_series(index)
        if column.str.contains_any(list(_BLANKS)).any() or (column == "").any():
            cells.replace_column(index, column.str.strip_chars(_BLANKS).replace("", None))
    return cells


def _filled(cells: pl.DataFrame) -> pl.Series:
    return cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()


def _head(cells: pl.DataFrame, lines: pl.Series) -> list[Row]:
    """The first rows that are not empty."""
    rows = _filled(cells).arg_true().head(_HEAD_ROWS)
    return [(lines[row], [cell or "" for cell in cells.row(row)]) for row in rows]


def _find_header(head: list[Row], known: set[str]) -> Row | None:
    """The header among the first rows, or None where the data starts at once."""
    filled = [[cell for cell in cells if cell] for _, cells in head]
    least = min(2, max(map(len, filled), default=1))
    wide = [(row, cells) for row, cells in zip(head, filled, strict=True) if len(cells) >= least]
    if not wide:
        raise _no_rows()
    # A word that stands beside numbers further down is a value, such as the label "Y", and marks no header.
    data = (cells for _, cells in wide[1:] if any(map(NUMBER.fullmatch, cells)))
    known = known - {name_key(cell) for cells in data for cell in cells}
    row, cells = max(wide, key=lambda pair: _count_known(pair[1], known))
    return row if _count_known(cells, known) or not any(map(NUMBER.fullmatch, cells)) else None


def _count_known(cells: Iterable[str], known: set[str]) -> int:
    return len(known.intersection(map(name_key, cells)))


def _named(columns: Iterable[pl.Series], headings: list[str]) -> pl.DataFrame:
    """Name the columns, and leave out those with neither a heading nor a value."""
    named: dict[str, pl.Series] = {}
    for position, column in enumerate(columns, start=1):
        heading = " ".join(headings[position - 1].split()) if position <= len(headings) else ""
        if heading or column.null_count() < len(column):
            name = heading or str(position)
            named[f"{name} #{position}" if name in named else name] = column
    return pl.DataFrame(named)


def _from_text(
    cells: pl.DataFrame, lines: pl.Series, widths: list[int], separator: str, known: set[str], of_scores: bool
) -> Table:
    head = _head(cells, lines)
    header = _find_header(head, known)
    line, _ = header or next((row for row in head if not row[1][0].startswith("#")), head[0])
    first = lines.search_sorted(line)
    width = max(widths[first : first + (1 if header else 2)], default=cells.width)
    start = first + bool(header)
    cells, lines = cells[start:], lines[start:]
    if not (filled := _filled(cells)).all():
        cells, lines = cells.filter(filled), lines.filter(filled)
    headings = header[1] if header else []
    if width < cells.width and (too_long := _filled(cells[:, width:])).any():
        # R heads every column but the first, which names the rows. Bare decimal commas would look the same.
        numbered = cells[:, 0].is_not_null().all() and cells[:, 0].is_unique().all()
        plain_decimals = separator != "," or _has_decimals(head)
        if of_scores and header and numbered and plain_decimals and cells[:, width].is_not_null().all():
            cells = cells[:, 1:]
            too_long = _filled(cells[:, width:]) if width < cells.width else too_long.clear()
        if too_long.any():
            row = too_long.arg_true()[0]
            raise _too_many_cells(lines[row], cells.row(row), width, separator)
    above = [row for row in head if header and row[0] < header[0]]
    return Table(_named(cells, headings), lines, header is not None, above)


def _too_many_cells(line: int, cells: tuple[str | None, ...], width: int, separator: str) -> InputError:
    count = max(position for position, cell in enumerate(cells, start=1) if cell)
    return InputError(
        tr(
            f"On line {line} there are {count} cells, but the table has {width} columns. Give each column a heading, "
            f'put a cell that contains {separator!r} in quotation marks ("), and write decimals with a point.',
            f"第 {line} 行有 {count} 个单元格，但表格只有 {width} 列。请给每一列写上表头，"
            f'把含有 {separator!r} 的单元格用引号（"）括起来，小数点写成“.”。',
        )
    )


def _from_workbook(data: bytes, name: str, known: set[str], sheet: str | None, of_scores: bool) -> Table:
    from .workbooks import read_sheets, which_sheet

    sheets = {title: _trimmed(cells) for title, cells in read_sheets(data, name, sheet).items() if cells.width}
    numbers = {title: pl.int_range(1, len(cells) + 1, dtype=pl.UInt32, eager=True) for title, cells in sheets.items()}
    heads = {title: head for title, cells in sheets.items() if (head := _head(cells, numbers[title]))}
    if not heads:
        raise _no_rows()
    matches = {title: max(_count_known(cells, known) for _, cells in head) for title, head in heads.items()}
    likely = [t for t in heads if matches[t] == max(matches.values()) or (of_scores and _has_decimals(heads[t]))]
    if len(likely) > 1:
        raise which_sheet(likely)
    cells, lines, head = sheets[likely[0]], numbers[likely[0]], heads[likely[0]]
    header = _find_header(head, known)
    # In an .xls file, a row of errors cannot be told from an empty row, so no score may be missing.
    keep = (lines >= head[0][0]) if of_scores and data.startswith(_XLS) else _filled(cells)
    keep &= lines > (header[0] if header else 0)
    above = [row for row in head if header and row[0] < header[0]]
    return Table(_named(cells.filter(keep), header[1] if header else []), lines.filter(keep), header is not None, above)


def _has_decimals(head: list[Row]) -> bool:
    return sum(any("." in cell and NUMBER.fullmatch(cell) for cell in cells) for _, cells in head) >= 4
