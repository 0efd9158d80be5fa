"""How large a table may be."""

from ..errors import InputError
from ..language import tr

MAX_BYTES = 2**30
MAX_ROWS = 20_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 200_000_000


def require_small(size: int = 0, rows: int = 0, columns: int = 0) -> None:
    if size > MAX_BYTES or rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            tr(
                f"The table is too large. The limits are {MAX_BYTES / 2**30:g} GiB, {MAX_ROWS:,} rows, "
                f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Keep only the columns that you need, or a random "
                "sample of the rows.",
                f"表格太大，上限是 {MAX_BYTES / 2**30:g} GiB、{MAX_ROWS:,} 行、{MAX_COLUMNS:,} 列、"
                f"{MAX_CELLS:,} 个单元格。请只保留需要的列，或随机抽取一部分行。",
            )
        )
