"""Read true labels and models' scores from a table. Every row is used, or the table is refused with its line."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..errors import InputError
from ..language import tr
from ..metrics import Sweep
from ..metrics.labels import MAX_CLASSES, class_key, listed, positive_labels, stray_labels
from . import score_columns as columns
from .numbers import parse_numbers
from .score_columns import LABEL_HEADINGS, SCORE_HEADINGS, Column
from .tables import Table, from_frame, read_table

_TOTALS = {"total", "totals", "sum", "mean", "average", "合计", "总计", "平均", "平均值"}


@dataclass(frozen=True, eq=False)
class Groups:
    """Row i belongs to the group `names[codes[i]]`. The names are sorted, numbers by their value."""

    column: str
    codes: NDArray[np.int64]
    names: list[str]


@dataclass(frozen=True)
class ScoreFile:
    """One sweep for each score column, all on the same rows, and how the table was understood."""

    sweeps: dict[str, Sweep]
    name: str
    label_column: str
    classes: tuple[str, str]  # negative (a list, where there are several), positive
    by: Groups | None
    cluster: Groups | None
    unused: list[str]

    @property
    def score_column(self) -> str:
        return next(iter(self.sweeps))

    @property
    def sweep(self) -> Sweep:
        return self.sweeps[self.score_column]


def read_scores(
    path: Any,
    *,
    label: Column | None = None,
    score: Column | None = None,
    positive: Any = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Sweep:
    """Read a table with a true label and a score in each row, and give its `Sweep`.

    path: a CSV, gzipped CSV, Excel or Parquet file, or a pandas or polars DataFrame.
    label, score: a heading, or a position counted from 1. Needed only where there is a choice.
    positive: the class you are looking for. Needed unless the labels are true/false, 0/1 or -1/1.
    sheet, encoding: a workbook's sheet, and a text file's encoding, such as "gbk". You are asked if they are needed.

    >>> with open("mail.csv", "w") as file:
    ...     print("label,score", "spam,0.9", "ham,0.6", "spam,0.4", "ham,0.1", sep="\\n", file=file)
    >>> cl.read_scores("mail.csv", positive="spam").roc_auc
    0.75
    """
    file = read_score_file(path, label=label, score=score, positive=positive, sheet=sheet, encoding=encoding)
    if len(file.sweeps) > 1:
        raise InputError(tr("read_scores reads one score column at a time.", "read_scores 一次只能读取一列分数。"))
    return file.sweep


def read_score_file(
    source: Any,
    *,
    label: Column | None = None,
    score: Column | Sequence[Column] | None = None,
    positive: Any = None,
    sheet: str | None = None,
    encoding: str | None = None,
    by: Column | None = None,
    cluster: Column | None = None,
) -> ScoreFile:
    asked = [] if score is None else np.array(score, dtype=object, ndmin=1).tolist()
    table, name = _open(source, [label, *asked, by, cluster], sheet, encoding)
    _refuse_numbered_header(table)
    by_groups, clusters = _groups(table, by, "by"), _groups(table, cluster, "cluster")
    taken = [groups.column for groups in (by_groups, clusters) if groups]
    names = [columns.find_column(table, column, "score") for column in asked]
    truth = columns.find_label(table, taken + names) if label is None else columns.find_column(table, label, "label")
    names = names or [columns.find_score(table, [*taken, truth])]
    _refuse_repeats(truth, names)
    scores = {name: _scores(table, name) for name in names}
    y_true, classes = _labels(table, truth, positive)
    unused = [column for column in table.cells.columns if column not in (truth, *names, *taken)]
    is_vague = label is None and truth in table.columns_named(columns.VAGUE_HEADINGS)
    rivals = columns.two_class_columns(table, [truth, *names, *taken]) if is_vague else []
    for column, values in scores.items():
        _refuse_data_above(table, truth, column, classes)
        _refuse_confidences(table, truth, column, values, unused)
        if rivals and _splits(values, y_true):  # these labels may be predictions, cut from the scores
            raise columns.which_column([truth, *rivals], "label")
    del table  # the text is several times the size of a sweep
    sweeps = {column: Sweep(y_true, values) for column, values in scores.items()}
    return ScoreFile(sweeps, name, truth, classes, by_groups, clusters, unused)


def _open(source: Any, asked: list[Any], sheet: str | None, encoding: str | None) -> tuple[Table, str]:
    if isinstance(source, str | os.PathLike):
        headings = [*LABEL_HEADINGS, *SCORE_HEADINGS, *(h for h in asked if isinstance(h, str) and not h.isdecimal())]
        path = Path(source)
        table, name = read_table(path, headings=headings, sheet=sheet, encoding=encoding, of_scores=True), path.name
    elif isinstance(source, pl.DataFrame) or (hasattr(source, "iloc") and hasattr(source, "columns")):
        table, name = from_frame(source), "DataFrame"
    else:
        kind = type(source).__name__
        raise InputError(
            tr(
                f"Give a file's name, or a pandas or polars DataFrame, not {kind}. For arrays, use cl.Sweep.",
                f"请传入文件名，或 pandas、polars 的 DataFrame，而不是 {kind}。数据在数组里时，请用 cl.Sweep。",
            )
        )
    if table.cells.width < 2:
        raise InputError(
            tr(
                "The table has only one column. It needs a label and a score in each row, separated in a file by a "
                "comma, a semicolon or a tab.",
                "表格只有一列。每行都应有一个标签和一个分数，在文件里用逗号、分号或制表符隔开。",
            )
        )
    return table, name


def _refuse_repeats(label: str, scores: list[str]) -> None:
    if label in scores:
        raise InputError(
            tr(f"{label!r} cannot be both the labels and the scores.", f"{label!r} 不能既是标签又是分数。")
        )
    if len(set(scores)) < len(scores):
        raise InputError(tr(f"A score column is given twice: {listed(scores)}.", f"分数列重复了：{listed(scores)}。"))


def _first_line(table: Table, rows: pl.Series) -> str:
    """Where a fault first occurs, and how often."""
    line, more = table.lines.filter(rows)[0], int(rows.sum()) - 1
    place = f"row {line} (counting from 1)" if table.is_frame else f"line {line}"
    return tr(place, f"第 {line} 行") + (tr(f" (and {more:,} more)", f"（另有 {more:,} 行）") if more else "")


def _scores(table: Table, name: str) -> NDArray[np.floating]:
    column = table.cells[name]
    _refuse_missing(table, column.is_null(), tr("score", "分数"), name)
    values = column if column.dtype.is_float() else parse_numbers(column)
    unreadable = ~values.is_finite().fill_null(False)
    if unreadable.any():
        where, text = _first_line(table, unreadable), str(column.filter(unreadable)[0])[:40]
        raise InputError(
            tr(
                f"On {where}, the score {text!r} in column {name!r} is not a finite number, or could be read in two "
                "ways. Write it like 0.75 or -1234.5, without a thousands separator.",
                f"{where}：{name!r} 列的分数 {text!r} 不是有限的数，或者有两种读法。"
                "请写成 0.75 或 -1234.5 的形式，不要加千位分隔符。",
            )
        )
    return values.to_numpy()


def _refuse_missing(table: Table, missing: pl.Series, what: str, name: str) -> None:
    if missing.any():
        where = _first_line(table, missing)
        raise InputError(
            tr(
                f"On {where}, the {what} is missing from column {name!r}. Fill it in, or delete the row.",
                f"{where}：{name!r} 列缺少{what}。请补上，或删除整行。",
            )
        )


def _labels(table: Table, name: str, positive: Any) -> tuple[NDArray[np.bool_], tuple[str, str]]:
    column = table.cells[name].cast(pl.String).alias("label")
    tally = column.to_frame().group_by("label").len().sort("len", "label", descending=[True, False])
    counts: dict[str, int] = dict(tally.head(2 * MAX_CLASSES).iter_rows())
    if absent := [text for text in counts if not class_key(text)]:
        missing = column.is_null() | column.is_in([text for text in absent if text])
        _refuse_missing(table, missing, tr("label", "标签"), name)
    totals = [text for text, count in counts.items() if len(counts) > 2 and count == 1 and class_key(text) in _TOTALS]
    if strays := totals or stray_labels(counts, positive):
        rows = column.is_in(strays)
        where, text, found = _first_line(table, rows), column.filter(rows)[0][:40], listed(list(counts))
        raise InputError(
            tr(
                f"On {where}, {text!r} is a third label: column {name!r} has {found}. Correct the row, or choose "
                "another column with --label. For one class against the rest, give --positive (in Python, label= "
                "and positive=).",
                f"{where}：{text!r} 是第三种标签，{name!r} 列有 {found}。请改正这一行，或用 --label 另选一列。"
                "要评估“某一类对其余”，请给出 --positive（Python 中用 label= 和 positive=）。",
            )
        )
    positives = positive_labels(list(counts), positive)
    negatives = {class_key(text): text for text in reversed(counts) if text not in positives}
    rest = ", ".join(sorted(negatives.values())[:10]) + (", ..." if len(negatives) > 10 else "")
    positive_name = positives[0] if positives else "1" if positive is None else str(positive)
    return column.is_in(positives).to_numpy(), (rest, positive_name)


def _groups(table: Table, asked: Column | None, option: str) -> Groups | None:
    if asked is None:
        return None
    column = table.cells[columns.find_column(table, asked, option)]
    if option == "cluster":
        _refuse_missing(table, column.is_null(), tr("cluster", "所属对象"), column.name)
    text = column.cast(pl.String).fill_null(tr("(empty)", "（空）"))
    if column.dtype.is_float():  # pandas turns whole numbers into floats where one is missing
        text = text.str.strip_suffix(".0")
    name = pl.col("name")
    names = text.unique().to_frame("name").sort(name.cast(pl.Float64, strict=False), name, nulls_last=True)["name"]
    return Groups(column.name, text.cast(pl.Enum(names)).to_physical().to_numpy().astype(np.int64), names.to_list())


def _splits(scores: NDArray[np.floating], side: NDArray[np.bool_]) -> bool:
    """Whether one threshold puts the rows of `side` on one side, and all others on the other."""
    if side.all() or not side.any():
        return False
    return bool(scores[side].min() >= scores[~side].max() or scores[side].max() <= scores[~side].min())


def _refuse_confidences(table: Table, label: str, name: str, scores: NDArray[np.floating], unused: list[str]) -> None:
    """Weka and others give the probability of whichever class they predict, which is never below an even share."""
    for other in unused:
        if not columns.is_prediction(other) and other not in table.columns_named(LABEL_HEADINGS):
            continue
        predicted = table.cells[other].cast(pl.String)
        classes, guesses = columns.classes_in(table.cells[label]), columns.classes_in(predicted)
        whole = 1 if scores.max() <= 1 else 100
        if len(guesses) < 2 or not guesses <= classes or scores.min() < whole / len(classes) or scores.max() > whole:
            continue
        spellings = predicted.drop_nulls().unique()
        if not any(_splits(scores, (predicted == guess).fill_null(False).to_numpy()) for guess in spellings):
            raise InputError(
                tr(
                    f"Column {name!r} seems to be the confidence in the predicted class ({other!r}), so a high value "
                    "can mean either class. Save the probability of the positive class: with two classes, it is "
                    f"1 − {name} where the prediction is negative. If {name!r} already is that, remove {other!r}.",
                    f"{name!r} 列看起来是模型对所预测类别（{other!r}）的置信度，数值高并不表示更像正类。"
                    f"请改存正类的概率：只有两类时，预测为反的行应取 1 − {name}。"
                    f"如果 {name!r} 本来就是正类的概率，请删去 {other!r} 列。",
                )
            )


def _refuse_numbered_header(table: Table) -> None:
    """pandas heads unnamed columns 0, 1, ..., which would pass for a negative that scored 1."""
    if table.has_header:
        return
    first = [cell for cell in table.cells.row(0) if cell]
    whole_numbers = all(column.str.contains(r"^-?\d+$").all() for column in table.cells.head(100))
    if len(first) > 1 and first == list(map(str, range(len(first)))) and not whole_numbers:
        raise _header_in_doubt(table.lines[0])


def _refuse_data_above(table: Table, label: str, score: str, classes: tuple[str, str]) -> None:
    keys = set(map(class_key, classes))
    if table.has_header and not table.is_frame and class_key(label) in keys and not table.columns_named(SCORE_HEADINGS):
        raise _header_in_doubt(table.lines[0] - 1)
    for line, cells in table.above:
        filled = [cell for cell in cells if cell]
        if len(filled) == table.cells.width:
            row = dict(zip(table.cells.columns, filled, strict=True))
            if class_key(row[label]) in keys and parse_numbers(pl.Series([row[score]]))[0] is not None:
                raise _header_in_doubt(line)


def _header_in_doubt(line: int) -> InputError:
    return InputError(
        tr(
            f'It is unclear whether line {line} is data. Make the first row a header, such as "label,score".',
            f"无法判断第 {line} 行是不是数据。请把第一行写成表头，例如“标签,分数”。",
        )
    )
