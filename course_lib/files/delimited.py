"""Cut a CSV file, or one like it, into cells. polars does the parsing."""

import io
import re
from itertools import groupby, islice

import polars as pl

from ..errors import InputError
from ..language import tr
from .limits import require_small
from .numbers import NUMBER

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
# GBK 叶小 is also valid UTF-8, for ҶС. Such an accident gives no Chinese, no accent inside a word, and no long word.
_UNLIKE_GBK = re.compile(r"[^\0-\u07ff]|[^\0-\x7f][A-Za-z]|[A-Za-z][^\0-\x7f]|[^\0-\x7f]{5}")
_SEPARATORS = "\t;|,，；"  # on a tie the first wins, so that `1;0,9` is not cut at its decimal comma
_HEAD_BYTES = 2**20
_HEAD_LINES = 200


def decode(data: bytes, encoding: str | None) -> str:
    """The file's text. Where it could be read in two ways, the user is asked."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError):
            raise _which_encoding(tr(f"The file is not in {encoding!r}.", f"文件不是 {encoding!r} 编码。")) from None
    from charset_normalizer import from_bytes

    # The threshold keeps every valid reading: a table of names and numbers looks odd beside prose.
    readings = list(from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False))
    for reading in readings:
        rivals = [other for other in readings if other is not reading]
        if reading.encoding == "cp1252":  # nearly any bytes are valid in it
            is_clear = not rivals and reading.chaos < 0.1
        elif reading.encoding == "gb18030":
            is_clear = all(rival.encoding == "cp1252" and rival.chaos > reading.chaos for rival in rivals)
        else:
            is_clear = bool(reading.bom or _UNLIKE_GBK.search(str(reading)))
        if is_clear:
            return str(reading)
    raise _which_encoding(
        tr("The file's encoding is unclear, or it is no table.", "无法确定文件的编码，或者它不是表格。")
    )


def _which_encoding(cause: str) -> InputError:
    return InputError(
        cause
        + tr(
            " Name it with --encoding (in Python, encoding=): gbk for Chinese Windows, cp1252 for Western Windows, "
            'or utf-8. Or save the file as "CSV UTF-8" or .xlsx.',
            "请用 --encoding（Python 中用 encoding=）指明：中文 Windows 是 gbk，西文 Windows 是 cp1252，"
            "也可能是 utf-8。或者把文件另存为“CSV UTF-8”或 .xlsx。",
        )
    )


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """UTF-8 with plain line ends, which is what polars reads."""
    if encoding or not data.isascii():
        data = decode(data, encoding).encode()
    if b"\0" in data:
        raise _which_encoding(
            tr("The file is damaged, is no table, or is in utf-16-le.", "文件已损坏、不是表格，或是 utf-16-le 编码。")
        )
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a")


def _quoted_cell(separators: str) -> re.Pattern[bytes]:
    """Matches the separator before a quoted cell, and the cell with any spaces around it."""
    mark = b"|".join(re.escape(separator.encode()) for separator in separators)
    return re.compile(rb'(^|%b) *("[^"]*(?:""[^"]*)*") *?(?=%b|$)' % (mark, mark), re.MULTILINE)


def _unquoted(data: bytes, separators: str) -> bytes:
    """Each quoted cell becomes a 0, so that separators can be counted. Its line breaks become zero bytes."""
    cell = _quoted_cell(separators)
    return cell.sub(lambda match: match[1] + b"0" + b"\0" * match[2].count(b"\n"), data) if b'"' in data else data


def _head_rows(data: bytes, separator: str) -> list[list[str]]:
    head = b"".join(islice(io.BytesIO(data[:_HEAD_BYTES]), 2 * _HEAD_LINES))
    lines = _unquoted(head, _SEPARATORS + separator).split(b"\n", _HEAD_LINES)[:_HEAD_LINES]
    return [line.decode(errors="ignore").split(None if separator == " " else separator) for line in lines]


def _find_separator(data: bytes) -> str:
    """The character that cuts the longest run of rows into equally many cells."""

    def longest_run(separator: str) -> int:
        rows = [cells for cells in _head_rows(data, separator) if any(map(str.strip, cells))]
        split = [cells for cells in rows if len(cells) > 1]
        if separator == " ":  # spaces also stand inside names, so they separate only beside numbers
            split = [cells for cells in split if any(map(NUMBER.fullmatch, cells))]
        if len(split) < min(2, len(rows)) or 3 * len(split) < len(rows):
            return 0
        return max((len(list(run)) for width, run in groupby(map(len, rows)) if width > 1), default=0)

    best = max(_SEPARATORS, key=longest_run)
    return best if longest_run(best) else " " if longest_run(" ") else "\t"


def split_cells(data: bytes) -> tuple[pl.DataFrame, pl.Series, list[int], str]:
    """Every row's cells, the line that each row starts on, how many cells the first rows have, and the separator."""
    separator = _find_separator(data)
    mark = separator.encode()
    widths = [len(cells) for cells in _head_rows(data, separator)]
    line_count = data.count(b"\n") + (not data.endswith(b"\n"))
    if separator == " ":
        data = re.sub(rb"(?m)^ +| +$|(?<= ) +", b"", data)
    elif b'"' in data and any(padding in data for padding in (mark + b' "', b'\n "', b'" ' + mark, b'" \n')):
        data = _quoted_cell(separator).sub(rb"\1\2", data)
    cells = _parse(data, separator, line_count, max(1, *widths))
    if cells is None:  # a longer row further down, or a stray quotation mark
        bare = _unquoted(data, separator)
        cells = _parse(data, separator, line_count, 1 + max(line.count(mark) for line in io.BytesIO(bare)))
        if cells is None:
            raise _bad_quotes(bare)
    lines = pl.int_range(1, cells.height + 1, dtype=pl.UInt32, eager=True)
    if cells.height != line_count:
        breaks = cells.select(pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True))).to_series()
        lines += breaks.cum_sum() - breaks
    return cells, lines, widths, separator


def _parse(data: bytes, separator: str, line_count: int, width: int) -> pl.DataFrame | None:
    require_small(rows=line_count - _HEAD_LINES, columns=width)
    # Where no cell opens with a quotation mark, one is just text, as in 5" nail.
    is_quoted = b'"' in data and (data.startswith(b'"') or b'\n"' in data or f'{separator}"'.encode() in data)
    mark = separator if separator.isascii() else "\x1f"  # polars splits at a single byte
    if mark != separator:
        data = data.replace(separator.encode(), mark.encode())
    # polars takes the width from the first row. A wider one goes in front only if needed, since that copies the file.
    first_row = _unquoted(data[:_HEAD_BYTES], mark).partition(b"\n")[0]
    padded = width == 1 or first_row.count(mark.encode()) != width - 1
    if padded:
        data = mark.join(map(str, range(width))).encode() + b"\n" + data
    try:
        quote = '"' if is_quoted else None
        cells = pl.read_csv(data, has_header=padded, separator=mark, quote_char=quote, infer_schema=False)
    except pl.exceptions.PolarsError:
        return None
    return cells if mark == separator else cells.select(pl.all().str.replace_all(mark, separator, literal=True))


def _bad_quotes(unquoted: bytes) -> InputError:
    before = unquoted.partition(b'"')[0]
    line = 1 + before.count(b"\n") + before.count(b"\0")
    return InputError(
        tr(
            f'On line {line}, a quotation mark (") is unclosed or out of place. Remove it, or save the file as .xlsx.',
            f'第 {line} 行的引号（"）没有闭合或位置不对。请删掉它，或把文件另存为 .xlsx。',
        )
    )
