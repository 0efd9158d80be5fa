"""Read a file of true labels and a model's scores. Every row is used, or the file is refused with its line."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..errors import InputError
from ..language import tr
from ..metrics import Sweep
from .numbers import parse_numbers
from .tables import Table, read_table

LABEL_HEADINGS = (
    *("label", "labels", "y", "y_true", "y_test", "true", "truth", "true_label", "true_class", "ground_truth"),
    *("actual", "target", "class", "outcome", "标签", "真实标签", "实际标签", "真实值", "类别", "真实类别", "实际类别"),
)
SCORE_HEADINGS = (
    *("score", "scores", "y_score", "y_scores", "prob", "proba", "probability", "y_prob", "y_proba", "logit"),
    *("pred_prob", "predicted_probability", "分数", "得分", "评分", "概率", "预测分数", "预测得分", "预测概率"),
)
_PREDICTION_HEADINGS = ("pred", "y_pred", "prediction", "predicted", "predicted_label", "预测", "预测值", "预测标签")
_ID_HEADINGS = ("id", "index", "row", "no", "sample_id", "unnamed: 0", "fold", "编号", "序号", "学号", "样本编号")
_MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "null", "?"}
_LISTED = 10


@dataclass(frozen=True)
class ScoreFile:
    """A file's sweep, and how the file was understood."""

    sweep: Sweep
    name: str
    label_column: str
    score_column: str
    classes: tuple[str, str]  # negative, positive


def read_scores(
    path: str | Path,
    *,
    label: str | int | None = None,
    score: str | int | None = None,
    positive: Any = None,
    sheet: str | None = None,
) -> Sweep:
    """A Sweep from a CSV, TSV or Excel file.

    `label` and `score` are headings, or positions counted from 1. They are needed only where there is a choice.
    Labels other than true/false, 0/1 or -1/1 need `positive=`.
    """
    return read_score_file(path, label=label, score=score, positive=positive, sheet=sheet).sweep


def read_score_file(
    path: str | Path,
    *,
    label: str | int | None = None,
    score: str | int | None = None,
    positive: Any = None,
    sheet: str | None = None,
) -> ScoreFile:
    asked = [name for name in (label, score) if isinstance(name, str) and not name.isdecimal()]
    table = read_table(path, headings=(*LABEL_HEADINGS, *SCORE_HEADINGS, *asked), sheet=sheet)
    _refuse_numbered_header(table)
    label, score = _find_columns(table, label, score)
    scores = _scores(table, score)
    y_true, classes = _labels(table, label, positive)
    _refuse_data_above(table, label, score, classes)
    del table  # the text is several times the size of the sweep
    return ScoreFile(Sweep(y_true, scores), Path(path).name, label, score, classes)


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:_LISTED]) + (", ..." if len(names) > _LISTED else "")


def _find_columns(table: Table, label: str | int | None, score: str | int | None) -> tuple[str, str]:
    if table.cells.width < 2:
        raise InputError(
            tr(
                "The file has only one column. It needs a label and a score in each row, separated by a comma, "
                "a semicolon or a tab.",
                "文件只有一列。每行都应有一个标签和一个分数，用逗号、分号或制表符隔开。",
            )
        )
    labels = table.columns_named(LABEL_HEADINGS) if label is None else _asked_for(table, label)
    scores = table.columns_named(SCORE_HEADINGS) if score is None else _asked_for(table, score)
    if label is None:
        labels = [name for name in labels if name not in scores]
    if not labels:
        others = {*scores, *table.columns_named(_PREDICTION_HEADINGS + _ID_HEADINGS)}
        labels = [column.name for column in table.cells if column.name not in others and _has_two_classes(column)]
    label = _only(labels, table, tr("the true labels", "真实标签"), "label")
    if score is None:
        others = {label, *table.columns_named(_ID_HEADINGS)}
        numeric = (column.name for column in table.cells if column.name not in others and _could_be_scores(column))
        scores = [name for name in scores if name != label] or list(numeric)
    score = _only(scores, table, tr("the scores", "分数"), "score")
    if label == score:
        raise InputError(
            tr(f"{label!r} cannot be both the labels and the scores.", f"{label!r} 不能既是标签又是分数。")
        )
    return label, score


def _asked_for(table: Table, column: str | int) -> list[str]:
    names, text = table.cells.columns, str(column)
    found = table.columns_named([text])
    if text in names and not any(name.startswith(f"{text} #") for name in found):
        return [text]
    if not found and text.isdecimal() and 1 <= int(text) <= len(names):
        return [names[int(text) - 1]]
    if not found:
        raise InputError(
            tr(
                f"There is no column {column!r}. The columns are {_listed(names)}.",
                f"没有 {column!r} 这一列。现有的列：{_listed(names)}。",
            )
        )
    return found


def _only(candidates: list[str], table: Table, role: str, option: str) -> str:
    if len(candidates) == 1:
        return candidates[0]
    listed = _listed(candidates or table.cells.columns)
    raise InputError(
        tr(
            f"Which column holds {role}: {listed}? Give its name or position with --{option} (in Python, {option}=).",
            f"哪一列是{role}：{listed}？请用 --{option}（Python 中用 {option}=）给出列名或列号。",
        )
    )


def _has_two_classes(column: pl.Series) -> bool:
    if column.head(1000).n_unique() > 20:
        return False
    return len(set(map(_class_key, column.drop_nulls().unique().head(20))) - _MISSING) == 2


def _could_be_scores(column: pl.Series) -> bool:
    sample = column.drop_nulls().head(1000)
    numbers = parse_numbers(sample.str.replace_all(",", "")).drop_nulls()
    counts_rows = len(numbers) > 2 and (numbers.diff() == 1).all() and sample.str.contains(r"^\d+$").all()
    return 2 * len(numbers) > len(sample) and not counts_rows


def _first_line(table: Table, rows: pl.Series) -> str:
    """Where a fault first occurs, and how often."""
    line, more = table.lines.filter(rows)[0], int(rows.sum()) - 1
    return tr(f"line {line}", f"第 {line} 行") + (tr(f" (and {more:,} more)", f"（另有 {more:,} 行）") if more else "")


def _scores(table: Table, name: str) -> NDArray[np.float64]:
    column = table.cells[name]
    _refuse_missing(table, column.is_null(), tr("score", "分数"), name)
    values = parse_numbers(column)
    unreadable = ~values.is_finite().fill_null(False)
    if unreadable.any():
        where, text = _first_line(table, unreadable), column.filter(unreadable)[0][:40]
        raise InputError(
            tr(
                f"On {where}, the score {text!r} in column {name!r} is not a finite number, or could be read in two "
                "ways. Write it like 0.75 or -1234.5, without a thousands separator.",
                f"{where}：{name!r} 列的分数 {text!r} 不是有限的数，或者有两种读法。"
                "请写成 0.75 或 -1234.5 的形式，不要加千位分隔符。",
            )
        )
    return values.to_numpy().copy()


def _refuse_missing(table: Table, missing: pl.Series, what: str, name: str) -> None:
    if missing.any():
        where = _first_line(table, missing)
        raise InputError(
            tr(
                f"On {where}, the {what} is missing from column {name!r}. Fill it in, or delete the row.",
                f"{where}：{name!r} 列缺少{what}。请补上，或删除整行。",
            )
        )


def _class_key(label: Any) -> str:
    """One spelling for each class: `TRUE`, `1.0` and `+1` are all "1", and `Spam` is "spam"."""
    text = " ".join(unicodedata.normalize("NFKC", str(label)).casefold().replace("−", "-").split())
    if whole := re.fullmatch(r"([-+]?\d{1,18})([.,]0*(e\+?0+)?)?", text):
        return str(int(whole[1]))
    return {"true": "1", "false": "0"}.get(text, text)


def _labels(table: Table, name: str, positive: Any) -> tuple[NDArray[np.bool_], tuple[str, str]]:
    column = table.cells[name]
    spellings: dict[str, list[str]] = {}
    for text in column.unique(maintain_order=True).drop_nulls().head(1000):
        spellings.setdefault(_class_key(text), []).append(text)
    absent = [text for key in _MISSING for text in spellings.get(key, [])]
    _refuse_missing(table, column.is_in(absent).fill_null(True), tr("label", "标签"), name)
    listed = _listed([texts[0] for texts in spellings.values()])
    if len(spellings) > 2:
        commonest = sorted(list(spellings.values())[:_LISTED], key=lambda texts: -column.is_in(texts).sum())
        strays = ~column.is_in(commonest[0] + commonest[1])
        where, text = _first_line(table, strays), column.filter(strays)[0][:40]
        raise InputError(
            tr(
                f"On {where}, {text!r} is a third label. Column {name!r} must hold two classes, but has {listed}. "
                "Correct the row, or choose another column with --label (in Python, label=).",
                f"{where}：{text!r} 是第三种标签。{name!r} 列只能有两个类别，现在却有 {listed}。"
                "请改正这一行，或用 --label（Python 中用 label=）另选一列。",
            )
        )
    wanted = "1" if positive is None else _class_key(positive)
    conventional = any({*spellings, wanted} <= pair for pair in ({"0", "1"}, {"-1", "1"}))
    if not conventional and (positive is None or wanted not in spellings):
        unknown = "" if positive is None else tr(f"{positive!r} is not a label. ", f"{positive!r} 不在标签之中。")
        raise InputError(
            unknown
            + tr(
                f"The labels are {listed}. Say which one you are looking for with --positive (in Python, positive=).",
                f"标签有 {listed}。请用 --positive（Python 中用 positive=）指明哪一个是正类。",
            )
        )
    positives = spellings.pop(wanted, [])
    negatives = next(iter(spellings.values()), [""])
    return column.is_in(positives).to_numpy().copy(), (negatives[0], positives[0] if positives else wanted)


def _refuse_numbered_header(table: Table) -> None:
    """pandas heads unnamed columns 0, 1, ..., which would pass for a negative that scored 1."""
    first = [cell for cell in table.cells.row(0) if cell]
    whole_numbers = all(column.str.contains(r"^-?\d+$").all() for column in table.cells.head(100))
    if not table.has_header and len(first) > 1 and first == list(map(str, range(len(first)))) and not whole_numbers:
        raise _header_in_doubt(table.lines[0])


def _refuse_data_above(table: Table, label: str, score: str, classes: tuple[str, str]) -> None:
    keys = set(map(_class_key, classes))
    if table.has_header and _class_key(label) in keys and not table.columns_named(SCORE_HEADINGS):
        raise _header_in_doubt(table.lines[0] - 1)
    for line, cells in table.above:
        filled = [cell for cell in cells if cell]
        if len(filled) == table.cells.width:
            row = dict(zip(table.cells.columns, filled, strict=True))
            if _class_key(row[label]) in keys and parse_numbers(pl.Series([row[score]]))[0] is not None:
                raise _header_in_doubt(line)


def _header_in_doubt(line: int) -> InputError:
    return InputError(
        tr(
            f'It is unclear whether line {line} is data. Make the first row a header, such as "label,score".',
            f"无法判断第 {line} 行是不是数据。请把第一行写成表头，例如“标签,分数”。",
        )
    )
