"""Find what the teacher has typed into a copy of grades.csv.

Every table that is written is also remembered, and each row's `ref` names the table and the row. A cell that differs
from the remembered one is therefore the teacher's own, even in an old copy, or after Excel has mangled the IDs.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..files.writing import digest
from ..language import tr
from ..questions.sheets import Sheet
from .cells import ROUNDED_ID, as_number, as_text, has_lost_characters, id_key, is_same_id, is_same_text, read_saved

LEADING = ("student", "status", "score", "max_score")
TRAILING = ("name", "notes", "comment", "ref")
STATUSES = ("graded", "missing", "error")
_REF = re.compile(r"v(\d+)r(\d+)(-\w+)?")  # format 1 has no code at the end


def question_columns(sheet: Sheet) -> dict[str, str]:
    """Each question's heading. A question may be called `score`."""
    return {name: f"{name} (question)" if name in LEADING + TRAILING else name for name in sheet.questions}


@dataclass(frozen=True)
class WrittenRow:
    student: str
    file: str = ""  # the fingerprint of the submission
    cells: dict[str, str] = field(default_factory=dict)
    told: list[str] | None = None  # the part of `notes` that is ours. In format 1 that is all of it
    is_unowned: bool = False

    def ref(self, table: int, index: int) -> str:
        return f"v{table}r{index}-{digest(self.cells)[:4]}"


@dataclass(frozen=True)
class Change:
    row: WrittenRow
    table: int  # the table that was edited. 0 for a row without a `ref`
    column: str
    value: float | str  # empty where the cell was emptied
    where: str  # the file and the line, to open a message


class EditedCopy:
    """`tables(n)` gives the rows of the n-th table that was written."""

    def __init__(self, path: Path, sheet: Sheet, tables: Callable[[int], list[WrittenRow]], latest: int) -> None:
        self._path, self._tables = path, cache(tables)
        self._latest = {id_key(as_text(row.student)): row for row in self._tables(latest)}
        self._limits = {column: sheet.questions[name].points for name, column in question_columns(sheet).items()}
        self.left_out: list[int] = []  # lines of numbers that are no student's

    def changes(self, encoding: str | None) -> list[Change]:
        changes: dict[tuple[str, str], Change] = {}
        with_ref: dict[str, int] = {}
        for line, cells in self._lines(encoding):
            where = tr(f"{self._path.name}, line {line}: ", f"{self._path.name} 第 {line} 行：")
            if cells.get("ref"):
                table, row = self._by_ref(cells, where)
                if (first := with_ref.setdefault(row.student, line)) != line:
                    raise _copied_row(
                        where, tr(f"`ref` is the same as on line {first}.", f"`ref` 与第 {first} 行相同。")
                    )
            elif cells.get("student") or any(as_number(cell) is None for cell in cells.values() if cell):
                table, row = 0, self._by_student(cells, where)
                cells = {column: cell for column, cell in cells.items() if cell and column != "max_score"}
                if row.cells.get("name"):
                    cells.pop("name", None)
            else:
                self.left_out.append(line)  # the teacher's own line of averages
                continue
            for column, value in self._differences(cells, row, table, where):
                change = Change(row, table, column, value, where)
                if changes.setdefault((row.student, column), change).value != value:
                    raise InputError(
                        where
                        + tr(
                            f"an earlier line gives {row.student} another {column}. Keep one of the two.",
                            f"前面有一行给 {row.student} 的 {column} 填了别的内容。请只保留一个。",
                        )
                    )
        return list(changes.values())

    def _lines(self, encoding: str | None) -> Iterator[tuple[int, dict[str, str]]]:
        from ..files.tables import name_key

        table = read_saved(self._path, (*LEADING, *TRAILING), encoding)
        known = [*next(iter(self._latest.values()), WrittenRow("")).cells, *self._limits, "ref"]
        headings: list[str] = []
        for heading in table.cells.columns:
            spelt = re.sub(r" #\d+$", "", heading)
            alike = (c for c in known if name_key(c) == name_key(heading) or is_same_text(spelt, as_text(c)))
            column = heading if heading in known else next((c for c in alike if c not in headings), heading)
            if column not in known and has_lost_characters(heading, ""):
                raise _lost_characters(f"{self._path.name}: ", tr("a heading", "表头"), heading)
            headings.append(column)
        for line, row in zip(table.lines, table.cells.iter_rows(), strict=True):
            yield line, {heading: cell or "" for heading, cell in zip(headings, row, strict=True)}

    def _by_ref(self, cells: dict[str, str], where: str) -> tuple[int, WrittenRow]:
        ref = _REF.fullmatch(cells["ref"].lower())
        table, index = (int(ref[1]), int(ref[2])) if ref else (0, 0)
        rows = self._tables(table)
        if not ref or index >= len(rows) or (ref[3] and ref[0] != rows[index].ref(table, index)):
            raise InputError(
                where
                + tr(
                    f"`ref` is {cells['ref']!r}, which is no row of these grades. Restore it, or empty it.",
                    f"`ref` 填的是 {cells['ref']!r}，不是这份成绩里的任何一行。请恢复原样，或者清空。",
                )
            )
        row, student = rows[index], cells.get("student", "")
        if not student or is_same_id(student, as_text(row.student)):
            return table, row
        if row.is_unowned:
            raise InputError(
                where
                + tr(
                    f"restore `student` to {row.student}, and say whose file it is in owners.csv.",
                    f"请把 `student` 恢复为 {row.student}，再到 owners.csv 里填写这是谁的文件。",
                )
            )
        raise _copied_row(
            where,
            tr(
                f"`student` is {student}, but `ref` is that of {row.student}.",
                f"`student` 是 {student}，`ref` 却是 {row.student} 的。",
            ),
        )

    def _by_student(self, cells: dict[str, str], where: str) -> WrittenRow:
        student = cells.get("student", "")
        if student and id_key(student) in self._latest:
            return self._latest[id_key(student)]
        if student and cells.get("status") and not ROUNDED_ID.fullmatch(student) and "??" not in student:
            return WrittenRow(student)
        raise InputError(
            where
            + tr(
                f"whose row is this? `student` is {student!r}. Correct it, or delete the row. To add a student, "
                "give the whole ID and put `graded` in `status`.",
                f"无法确定这是谁的成绩，`student` 填的是 {student!r}。请改正，或删除这一行。"
                "如需添加学生，请写出完整的学号，并在 `status` 里填 `graded`。",
            )
        )

    def _differences(
        self, cells: dict[str, str], row: WrittenRow, table: int, where: str
    ) -> Iterator[tuple[str, float | str]]:
        changed = {c: cell for c, cell in cells.items() if not _is_unchanged(cell, row.cells.get(c, ""))}
        marks = {c: _mark(changed[c], c, limit, where) for c, limit in self._limits.items() if c in changed}
        yield from marks.items()
        if "score" in changed:
            total = _mark(changed["score"], "score", sum(self._limits.values()), where)
            added_up = sum(as_number(cells.get(c, row.cells.get(c, ""))) or 0 for c in self._limits)
            # A total that the teacher merely added up again is no override.
            follows = marks and isinstance(total, float) and abs(total - added_up) < 0.005
            yield "score", "" if follows else total
        has_new_marks = bool(marks) or "score" in changed
        for column, cell in changed.items():
            if column in ("student", "ref", "score", *self._limits):
                continue
            if has_lost_characters(cell, row.cells.get(column, "")):
                raise _lost_characters(where, f"`{column}`", cell)
            if column == "max_score":
                _check_maximum(cell, sum(self._limits.values()), where)
            elif column == "status" and cell.lower() in STATUSES:
                if cell.lower() == row.cells.get("status"):
                    continue
                if table and row.cells["status"] in STATUSES and not has_new_marks:
                    raise InputError(
                        where
                        + tr(
                            f"`status` is {cell!r}, which follows from the marks. Enter a score, or a word of your "
                            "own such as `excused`.",
                            f"`status` 填的是 {cell!r}，但它是由分数决定的。请直接填分数，或者填别的词，如“免交”。",
                        )
                    )
                yield column, ""
            elif column == "notes":
                yield column, _own_notes(cell, row)
            else:
                yield column, cell


def _is_unchanged(cell: str, written: str) -> bool:
    if as_number(written) is not None and as_number(cell) == as_number(written):
        return True
    return is_same_text(as_text(cell), written)


def _mark(cell: str, column: str, limit: float, where: str) -> float | str:
    number = as_number(cell)
    if cell and (number is None or number > limit):
        raise out_of_range(where, column, repr(cell), limit)
    return "" if number is None else number


def out_of_range(where: str, column: str, cell: str, limit: float) -> InputError:
    return InputError(
        where
        + tr(
            f"`{column}` is {cell}. Enter a number from 0 to {limit:g}, or nothing.",
            f"`{column}` 填的是 {cell}。请填 0 到 {limit:g} 之间的数，或者留空。",
        )
    )


def _check_maximum(cell: str, all_points: float, where: str) -> None:
    """Emptying it does no harm, and nor does adding the written questions to it ahead of us."""
    if cell and as_number(cell) != all_points:
        raise InputError(
            where
            + tr(
                f"`max_score` is {cell!r}, but it is the sum of the questions' points. Empty the cell.",
                f"`max_score` 填的是 {cell!r}，但它是各题分值之和，不能手动修改。请清空这一格。",
            )
        )


def _own_notes(cell: str, row: WrittenRow) -> str:
    for sentence in [row.cells.get("notes", "")] if row.told is None else row.told:
        start = next((at for at in range(len(cell)) if is_same_text(cell[at : at + len(sentence)], sentence)), None)
        if start is not None:
            cell = cell[:start] + cell[start + len(sentence) :]
    return cell.strip()


def _copied_row(where: str, what: str) -> InputError:
    return InputError(
        where
        + what
        + tr(
            " If you copied the row for another student, put in their ID and empty `ref`.",
            "如果这一行是复制给另一名学生用的，请填上该生的学号，并清空 `ref`。",
        )
    )


def _lost_characters(where: str, place: str, cell: str) -> InputError:
    return InputError(
        where
        + tr(
            f'{place} has turned into {cell!r}. Type it again, and save the file as "CSV UTF-8".',
            f"{place} 变成了 {cell!r}。请重新输入，并把文件另存为“CSV UTF-8”。",
        )
    )
