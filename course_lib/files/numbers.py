"""Turn a column of text into numbers, however its writer's locale spells them."""

import re

import polars as pl

NUMBER = re.compile(r"[-+−]?[\d.,]*\d\.?([eE][-+]?\d+)?%?")
_TAIL = r"([eE][-+]?\d+)?%?$"
_WITH_POINT = r"^[-+]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?" + _TAIL  # 1,234.5
_WITH_COMMA = r"^[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?" + _TAIL  # 1.234,5


def parse_numbers(column: pl.Series) -> pl.Series:
    """Floats, null where a cell is no number or could be two.

    `1,234` follows the decimal mark that the column's other cells show. `1.234` is a decimal unless they show a comma.
    """
    plain = column.cast(pl.Float64, strict=False)
    if plain.null_count() == column.null_count():
        return plain
    text = pl.col("text")
    readings = (
        column.to_frame("text")
        .lazy()
        .select(text.str.normalize("NFKC").str.replace_all("−", "-", literal=True))
        .select(text.str.replace_all(r"[ '’](\d{3}\b|%)", "$1"))
        .select(
            point=_reading(text, _WITH_POINT, text.str.replace_all(",", "", literal=True)),
            comma=_reading(text, _WITH_COMMA, text.str.replace_many([".", ","], ["", "."])),
            percent=text.str.ends_with("%"),
            has_comma=text.str.contains(",", literal=True),
        )
        .collect(engine="streaming")
    )
    point, comma, percent, has_comma = readings
    shows_point = (point.is_not_null() & comma.is_null()).any()
    shows_comma = (comma.is_not_null() & point.is_null()).any()
    values = comma.fill_null(point) if shows_comma and not shows_point else point.fill_null(comma)
    doubtful = (point != comma).fill_null(False) & (shows_point == shows_comma) & (has_comma | shows_comma)
    if percent.any():
        doubtful |= ~percent & (values.abs() > 1)  # 80 among percentages may have lost its sign
    return pl.select(pl.when(~doubtful).then(values)).to_series()


def _reading(text: pl.Expr, pattern: str, digits: pl.Expr) -> pl.Expr:
    # An exponent, where a division would leave 55% a rounding error away from 0.55.
    number = digits.str.replace("%", "e-2", literal=True).cast(pl.Float64, strict=False)
    return pl.when(text.str.contains(pattern)).then(number)
