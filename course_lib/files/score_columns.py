"""Which columns of a table hold the true labels and the scores. Where there is a choice, the user is asked."""

from collections.abc import Sequence

import polars as pl

from ..errors import InputError
from ..language import tr
from ..metrics.labels import class_key, listed
from .numbers import parse_numbers
from .tables import Table, name_key

Column = str | int  # a heading, or a position counted from 1

# Many programs write their predictions under these headings.
VAGUE_HEADINGS = ("label", "labels", "class", "outcome", "标签", "类别")
LABEL_HEADINGS = (
    *VAGUE_HEADINGS,
    *("y", "y_true", "y_test", "true", "truth", "true_label", "true_class", "ground_truth", "gold", "actual", "target"),
    *("真实标签", "实际标签", "真实值", "真实类别", "实际类别"),
)
SCORE_HEADINGS = (
    *("score", "scores", "y_score", "y_scores", "prob", "proba", "probability", "y_prob", "y_proba", "logit"),
    *("pred_prob", "predicted_probability", "分数", "得分", "评分", "概率", "预测分数", "预测得分", "预测概率"),
)
_ID_HEADINGS = (
    *("id", "index", "row", "no", "inst#", "sample_id", "unnamed: 0", "fold"),
    *("编号", "序号", "学号", "样本编号"),
)


def find_column(table: Table, column: Column, option: str) -> str:
    """The name of the column that the user gave for this option."""
    names, text = table.cells.columns, str(column)
    found = table.columns_named([text])
    if text in names and not any(name.startswith(f"{text} #") for name in found):
        return text
    if not found and text.isdecimal() and 1 <= int(text) <= len(names):
        return names[int(text) - 1]
    if not found:
        raise InputError(
            tr(
                f"There is no column {column!r}. The columns are {listed(names)}.",
                f"没有 {column!r} 这一列。现有的列：{listed(names)}。",
            )
        )
    return _only(found, table, option)


def find_label(table: Table, taken: Sequence[str]) -> str:
    """The column with a usual heading, or else the only one with two classes."""
    named = [name for name in table.columns_named(LABEL_HEADINGS) if name not in taken]
    if len(named) == 1 and named[0] in table.columns_named(VAGUE_HEADINGS):
        classes = classes_in(table.cells[named[0]])
        others = two_class_columns(table, [*taken, *named])
        named += [name for name in others if classes_in(table.cells[name]) == classes]
    return _only(named or two_class_columns(table, taken), table, "label")


def find_score(table: Table, taken: Sequence[str]) -> str:
    """The column with a usual heading, or else the only numeric one that is no ID or row number."""
    named = [name for name in table.columns_named(SCORE_HEADINGS) if name not in taken]
    others = {*taken, *table.columns_named(_ID_HEADINGS)}
    numeric = (column.name for column in table.cells if column.name not in others and _could_be_scores(column))
    return _only(named or list(numeric), table, "score")


def two_class_columns(table: Table, taken: Sequence[str]) -> list[str]:
    """The columns that could hold the true labels, to judge by their values."""
    others = {*taken, *table.columns_named(_ID_HEADINGS + SCORE_HEADINGS)}
    names = [name for name in table.cells.columns if name not in others and not is_prediction(name)]
    return [name for name in names if len(classes_in(table.cells[name])) == 2]


def is_prediction(heading: str) -> bool:
    return any(word in name_key(heading) for word in ("pred", "yhat", "预测"))


def classes_in(column: pl.Series) -> set[str]:
    """A column's classes, or none if it has too many values to hold labels."""
    if column.head(1000).n_unique() > 100:
        return set()
    return set(map(class_key, column.unique().head(100))) - {""}


def which_column(candidates: list[str], option: str) -> InputError:
    roles = {"label": tr("the true labels", "真实标签"), "score": tr("the scores", "分数")}
    role, names = roles.get(option, tr("the groups", "分组")), listed(candidates)
    return InputError(
        tr(
            f"Which column holds {role}: {names}? Give its name or position with --{option} (in Python, {option}=).",
            f"哪一列是{role}：{names}？请用 --{option}（Python 中用 {option}=）给出列名或列号。",
        )
    )


def _only(candidates: list[str], table: Table, option: str) -> str:
    if len(candidates) != 1:
        raise which_column(candidates or table.cells.columns, option)
    return candidates[0]


def _could_be_scores(column: pl.Series) -> bool:
    sample = column.drop_nulls().head(1000).cast(pl.String)
    numbers = parse_numbers(sample.str.replace_all(",", "")).drop_nulls()
    counts_rows = len(numbers) > 2 and (numbers.diff() == 1).all() and sample.str.contains(r"^\d+$").all()
    return 2 * len(numbers) > len(sample) and not counts_rows
