"""Read a table as people save it (CSV, TSV or a workbook), keeping every cell as text and every row's line number."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

import polars as pl

from ..errors import InputError
from ..language import tr

MAX_BYTES = 2**30
MAX_ROWS = 20_000_000
MAX_COLUMNS = 2_000

# Left to choose among all encodings, charset-normalizer misreads tiny GBK files. Wide ones abound in zero bytes.
_ENCODINGS = ["utf_8", "gb18030", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_SEPARATORS = "\t;|,，；"  # on a tie the first wins, so that `1;0,9` is not cut at its decimal comma
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BLANKS = " \t\n\xa0\u3000\u200b\ufeff"
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d\.?([eE][-+]?\d+)?%?")
_HEAD_ROWS = 100
_HEAD_BYTES = 2**20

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

    def columns_named(self, names: Iterable[str]) -> list[str]:
        """The columns with any of these headings, whatever their case, spaces and punctuation."""
        wanted = set(map(name_key, names))
        return [column for column in self.cells.columns if name_key(re.sub(r" #\d+$", "", column)) in wanted]


def name_key(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold()) or text


def read_table(path: str | Path, *, headings: Iterable[str] = (), sheet: str | None = None) -> Table:
    """`headings` are column names to expect: they tell the header from title rows, and one sheet from the others."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise InputError(tr(f"There is no file at {path.absolute()}.", f"找不到文件 {path.absolute()}。"))
    _require_small(path.stat().st_size)
    known = set(map(name_key, headings))
    with path.open("rb") as file:
        is_workbook = file.read(4) in _WORKBOOK_SIGNATURES
    if sheet is not None and not is_workbook:
        raise InputError(tr(f"{path.name} is a text file: it has no sheets.", f"{path.name} 是文本文件，没有工作表。"))
    table = _read_workbook(path, known, sheet) if is_workbook else _read_text(path, known)
    if table.cells.is_empty():
        raise _no_rows()
    return table


def _no_rows() -> InputError:
    return InputError(tr("The file has no rows of data.", "文件里没有数据行。"))


def _require_small(size: int, rows: int = 0, columns: int = 0) -> None:
    if size > MAX_BYTES or rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            tr(
                f"The table is too large. The limits are {MAX_BYTES / 2**30:g} GiB, {MAX_ROWS:,} rows and "
                f"{MAX_COLUMNS:,} columns. Keep only the columns that you need, or a random sample of the rows.",
                f"表格太大，上限是 {MAX_BYTES / 2**30:g} GiB、{MAX_ROWS:,} 行、{MAX_COLUMNS:,} 列。"
                "请只保留需要的列，或随机抽取一部分行。",
            )
        )


def _find_header(head: list[Row], known: set[str]) -> Row | None:
    """The header among the first rows that are not empty, or None where the data starts at once."""
    filled = [[cell for cell in cells if cell] for _, cells in head]
    least = min(2, max(map(len, filled), default=1))
    wide = [(row, cells) for row, cells in zip(head, filled, strict=True) if len(cells) >= least]
    if not wide:
        raise _no_rows()
    # A word that stands beside numbers further down is a value, such as the label "Y", and marks no header.
    data = (cells for _, cells in wide[1:] if any(map(_NUMBER.fullmatch, cells)))
    known = known - {name_key(cell) for cells in data for cell in cells}
    row, cells = max(wide, key=lambda pair: _count_known(pair[1], known))
    return row if _count_known(cells, known) or not any(map(_NUMBER.fullmatch, cells)) else None


def _count_known(cells: Iterable[str], known: set[str]) -> int:
    return len(known.intersection(map(name_key, cells)))


def _tidy(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    trimmed = ((line, [cell.strip(_BLANKS) for cell in cells]) for line, cells in rows)
    return list(islice((row for row in trimmed if any(row[1])), _HEAD_ROWS))


def _finish(body: pl.DataFrame, lines: pl.Series, head: list[Row], header: Row | None) -> Table:
    """Trim the cells, name the columns, and leave out wholly empty rows and unnamed empty columns."""
    text = pl.all().str.strip_chars(_BLANKS)
    body = body.select(pl.when(text != "").then(text))
    filled = body.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    if not filled.all():
        body, lines = body.filter(filled), lines.filter(filled)
    headings = header[1] if header else []
    columns: dict[str, pl.Series] = {}
    for position, column in enumerate(body, start=1):
        heading = " ".join(headings[position - 1].split()) if position <= len(headings) else ""
        if heading or column.null_count() < len(column):
            name = heading or str(position)
            columns[f"{name} #{position}" if name in columns else name] = column
    above = [row for row in head if header and row[0] < header[0]]
    return Table(pl.DataFrame(columns), lines, header is not None, above)


def _as_utf8(data: bytes) -> bytes:
    data = data.removeprefix(codecs.BOM_UTF8)
    if not data.isascii() or b"\0" in data:
        data = _decode(data).encode("utf-8")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a")


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if b"\0" in data and 2 * data.count(b"\0") > data.count(b"\n"):
        sample, likely = data, _WIDE_ENCODINGS
    else:  # only lines with more than ASCII tell encodings apart
        telling = islice((line for line in io.BytesIO(data) if not line.isascii()), 1000)
        sample, likely = b"".join(telling), _ENCODINGS
    matches = from_bytes(sample, cp_isolation=likely, threshold=10, preemptive_behaviour=False)
    match = next((match for match in matches if "utf_8" in match.could_be_from_charset), matches.best())
    with suppress(UnicodeDecodeError):
        if match is not None and "\0" not in (text := data.decode(match.encoding)):
            return text
    raise InputError(
        tr(
            'The file is damaged, or is neither a text table nor a workbook. Save it as "CSV UTF-8" or .xlsx.',
            "文件已损坏，或者既不是文本表格也不是工作簿。请另存为“CSV UTF-8”或 .xlsx。",
        )
    )


def _records(data: bytes, separator: str, strict: bool = False) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="ignore")  # a sample may end inside a character
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise _bad_quotes(line) from None


def _bad_quotes(line: int) -> InputError:
    return InputError(
        tr(
            f'On line {line}, a quotation mark (") is unclosed or out of place. Remove it, or save the file as .xlsx.',
            f'第 {line} 行的引号（"）没有闭合或位置不对。请删掉它，或把文件另存为 .xlsx。',
        )
    )


def _find_separator(sample: bytes) -> str:
    """The character that cuts the longest run of rows into equally many cells."""

    def longest_run(separator: str) -> int:
        rows = [cells for _, cells in _tidy(_records(sample, separator))]
        split = [cells for cells in rows if len(cells) > 1]
        if separator == " ":  # spaces also stand inside names, so they separate only beside numbers
            split = [cells for cells in split if any(map(_NUMBER.fullmatch, cells))]
        if len(split) < min(2, len(rows)) or 3 * len(split) < len(rows):
            return 0
        return max((len(list(run)) for width, run in groupby(map(len, rows)) if width > 1), default=0)

    best = max(_SEPARATORS, key=longest_run)
    return best if longest_run(best) else " " if longest_run(" ") else "\t"


def _read_text(path: Path, known: set[str]) -> Table:
    data = _as_utf8(path.read_bytes())
    last_line = data.count(b"\n") + (not data.endswith(b"\n"))
    _require_small(0, rows=last_line - _HEAD_ROWS)
    sample = data[:_HEAD_BYTES]
    separator = _find_separator(sample)
    head = _tidy(_records(sample, separator))
    header = _find_header(head, known)
    first_line, first_cells = header or next((row for row in head if not row[1][0].startswith("#")), head[0])
    width = len(first_cells) if header else max(len(cells) for _, cells in head[:2])
    _require_small(0, columns=width)
    body = _parse_plain(data, separator, first_line, width)
    if body is None or body.height != last_line - first_line + 1:
        body, lines = _parse_carefully(data, separator, first_line, width)
    else:
        lines = pl.int_range(first_line, first_line + body.height, dtype=pl.UInt32, eager=True)
    start = 1 if header else 0
    return _finish(body[start:], lines[start:], head, header)


def _parse_plain(data: bytes, separator: str, first_line: int, width: int) -> pl.DataFrame | None:
    """The fast way, for files of one tidy row a line. polars names no lines, so anything else gives None."""
    if separator in " ，；":
        return None
    try:
        body = pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            skip_lines=first_line - 1,
            schema={str(position): pl.String for position in range(width)},
        )
    except pl.exceptions.PolarsError:
        return None
    stray_quotes = b'"' in data and any(column.str.contains('"', literal=True).any() for column in body)
    return None if stray_quotes else body


def _parse_carefully(data: bytes, separator: str, first_line: int, width: int) -> tuple[pl.DataFrame, pl.Series]:
    def rows() -> Iterator[list[object]]:
        for line, cells in _records(data, separator, strict=True):
            if line < first_line:
                continue
            if len(cells) > width and any(cell.strip(_BLANKS) for cell in cells[width:]):
                raise InputError(
                    tr(
                        f"On line {line} there are {len(cells)} cells, but the table has {width} columns. Put a cell "
                        f'that contains {separator!r} in quotation marks ("), and write decimals with a point.',
                        f"第 {line} 行有 {len(cells)} 个单元格，但表格只有 {width} 列。"
                        f'含有 {separator!r} 的单元格请用引号（"）括起来，小数点请写成“.”。',
                    )
                )
            yield [line, *cells[:width], *[""] * (width - len(cells))]

    schema = {"line": pl.UInt32} | {str(position): pl.String for position in range(width)}
    body = pl.DataFrame(rows(), schema=schema, orient="row")
    return body.drop("line"), body["line"]


def _read_workbook(path: Path, known: set[str], sheet: str | None) -> Table:
    import fastexcel

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                _require_small(sum(member.file_size for member in archive.infolist()))
        book = fastexcel.read_excel(path.read_bytes())

        def load(name: str, kind: "fastexcel.DType") -> pl.DataFrame:
            return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind).to_polars()

        sheets = {name: load(name, "string") for name in book.sheet_names if sheet in (None, name)}
        heads = {name: _tidy(enumerate(text.fill_null("").iter_rows(), start=1)) for name, text in sheets.items()}
        name = _choose_sheet(heads, known, book.sheet_names)
        body = pl.DataFrame(map(_with_all_digits, sheets[name], load(name, "float")))
    except (fastexcel.FastExcelError, zipfile.BadZipFile):
        raise InputError(
            tr(
                f"{path.name} cannot be opened as a workbook. It may be damaged, zipped or protected by a password.",
                f"无法把 {path.name} 当作工作簿打开。它可能已损坏、是压缩包，或设有密码。",
            )
        ) from None
    _require_small(0, columns=body.width)
    header = _find_header(heads[name], known)
    start = header[0] if header else 0
    lines = pl.int_range(1, body.height + 1, dtype=pl.UInt32, eager=True)
    return _finish(body[start:], lines[start:], heads[name], header)


def _with_all_digits(text: pl.Series, numbers: pl.Series) -> pl.Series:
    """fastexcel's text rounds a number to nine decimals, which would tie small scores."""
    rounded = (text.cast(pl.Float64, strict=False) != numbers).fill_null(False)
    return numbers.cast(pl.String).zip_with(rounded, text)


def _choose_sheet(heads: dict[str, list[Row]], known: set[str], all_names: list[str]) -> str:
    matches = {name: max(_count_known(cells, known) for _, cells in head) for name, head in heads.items() if head}
    if heads and not matches:
        raise _no_rows()
    best = [name for name, count in matches.items() if count == max(matches.values())]
    if len(best) != 1:
        listed = ", ".join(map(repr, best or all_names))
        raise InputError(
            tr(
                f"Which sheet holds the table: {listed}? Name one (--sheet, or sheet=), or save it on its own.",
                f"表格在哪个工作表里：{listed}？请指明一个（--sheet 或 sheet=），或把它单独存成一个文件。",
            )
        )
    return best[0]
