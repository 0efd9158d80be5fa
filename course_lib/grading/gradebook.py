"""grades.csv, which the teacher may edit.

Every table that is written is also remembered, and each row's `ref` names the table and the row. A cell that differs
from the remembered one is therefore the teacher's own, even in an old copy, or after Excel has mangled the IDs.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.writing import read_json, write_json, write_text
from ..language import tr
from ..questions.sheets import Sheet
from .assignments import Assignment
from .entries import Entry
from .roster import id_key

FORMAT = 1
FILE = "grades.csv"
RECORDS = ".records"
_LEADING = ("student", "status", "score", "max_score")
_TRAILING = ("name", "notes", "comment", "ref")
_REF = re.compile(r"v(\d+)r(\d+)")
# After a semicolon too: where that separates lists, Excel starts a new cell there.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


@dataclass
class Row:
    entry: Entry
    marks: dict[str, float | None]
    score: float | None
    max_score: float
    by_hand: set[str] = field(default_factory=set)
    unmarked: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # the comment, and columns that the teacher added
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return self.entry.status if self.score is None else "graded"


def _as_text(text: str) -> str:
    return _FORMULA.sub(r"\1'", " ".join(re.sub(r"[\x00-\x1f\ufeff\u200b]", " ", text).split()))


def _as_cell(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def _as_number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell).replace(",", ".").replace("。", ".")
    return float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else None


class Gradebook:
    def __init__(self, out: Path, assignment: Assignment, sheet: Sheet) -> None:
        self._out, self._sheet = out, sheet
        self._path = out / RECORDS / "gradebook.json"
        # A question may be called `score`.
        self._columns = {
            name: f"{name} (question)" if name in _LEADING + _TRAILING else name for name in sheet.questions
        }
        self._state: dict[str, Any] = {"format": FORMAT, "assignment": assignment.identity, "secret": assignment.secret}
        self._state |= {"tables": 0, "edits": {}, "submissions": ""}
        stored = read_json(self._path, FORMAT) if self._path.exists() else None
        if stored and stored["assignment"] == assignment.identity:
            self._state = stored
        elif (out / FILE).exists() or (stored and stored["tables"]):
            raise InputError(
                tr(
                    f"{out} holds other grades, which would be overwritten. Choose another folder for --out.",
                    f"{out} 里已有别的成绩，继续下去会覆盖它们。请为 --out 另选一个文件夹。",
                )
            )
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_json(self._path, self._state)

    @property
    def secret(self) -> str:
        """For grading without a release: the first run's, so that later runs try the same inputs."""
        return str(self._state["secret"])

    @property
    def edited_students(self) -> list[str]:
        return [student for student, edits in self._state["edits"].items() if edits]

    def take_edits(self, path: Path) -> None:
        """Note what the teacher has changed in this copy of the table."""
        if not self._state["tables"]:
            raise InputError(tr("Grade once before you enter marks.", "请先批改一次，再录入分数。"))
        if path.read_bytes() == self._csv(self._table(self._state["tables"])).encode("utf-8-sig", errors="replace"):
            return
        for line, written, cells in self._compared(path):
            edits = self._state["edits"].setdefault(written["student"], {})
            for column, value in self._changes(cells, written["cells"], path.name, line):
                if value == "":
                    edits.pop(column, None)
                else:
                    edits[column] = {"value": value, "file": written["file"]}
            if cells.get("notes") == "" != written["cells"]["notes"]:  # the teacher has seen the new file
                edits |= {column: edit | {"file": written["file"]} for column, edit in edits.items()}

    def require_whole_class(self, submissions: Path, students: set[str]) -> None:
        """Grading a late batch alone would turn everyone else's marks into `missing`."""
        place = str(submissions.resolve())
        marked = [row for row in self._table(self._state["tables"]) if row["file"] and row["cells"]["score"]]
        absent = [row["student"] for row in marked if row["student"] not in students]
        if absent and place != self._state["submissions"]:
            raise InputError(
                tr(
                    f"{submissions} lacks {len(absent)} of the students graded earlier, such as {absent[0]}. Put the "
                    "earlier and the new files (zips too) in one folder and grade that, or choose another --out.",
                    f"{submissions} 里缺少先前已批改的 {len(absent)} 名学生（如 {absent[0]}）。"
                    "请把新旧文件（zip 也可以）放进同一个文件夹再批改，或者为 --out 另选一个文件夹。",
                )
            )
        self._state["submissions"] = place

    def _table(self, number: int) -> list[dict[str, Any]]:
        path = self._path.with_name(f"table-{number}.json")
        return list(read_json(path, FORMAT)["rows"]) if path.exists() else []

    def _compared(self, path: Path) -> Iterator[tuple[int, dict[str, Any], dict[str, str]]]:
        """Each row of the file, with its line number and the row as it was written."""
        from ..files.tables import read_table

        table = read_table(path, headings=(*_LEADING, *_TRAILING))
        tables = {self._state["tables"]: self._table(self._state["tables"])}
        latest = {id_key(row["cells"]["student"]): row for row in tables[self._state["tables"]]}
        for line, row in zip(table.lines, table.cells.iter_rows(named=True), strict=True):
            cells = {column: cell or "" for column, cell in row.items()}
            written = named = latest.get(id_key(cells.get("student", "")) if cells.get("student") else "")
            if ref := _REF.fullmatch(cells.get("ref", "")):
                number, index = map(int, ref.groups())
                if number not in tables:
                    tables[number] = self._table(number)
                written = tables[number][index] if index < len(tables[number]) else None
                if written and named and id_key(named["student"]) != id_key(written["student"]):
                    written = None
            elif "student" in cells and not cells["student"] and not cells.get("status"):
                continue  # the teacher's own line of averages
            else:
                cells = {column: cell for column, cell in cells.items() if cell}
            if written is None:
                raise InputError(
                    tr(
                        f"{path.name}, line {line}: whose row is this? Restore its `student` and `ref`, or delete it.",
                        f"{path.name} 第 {line} 行：无法确定是谁的成绩。请恢复 `student` 和 `ref` 两格，或删除这一行。",
                    )
                )
            yield line, written, cells

    def _changes(
        self, cells: dict[str, str], written: dict[str, str], file: str, line: int
    ) -> Iterator[tuple[str, float | str]]:
        limits = {column: self._sheet.questions[name].points for name, column in self._columns.items()}
        row_sum = sum(_as_number(cells.get(column, written.get(column, ""))) or 0 for column in limits)
        questions_changed = False
        for column, limit in (limits | {"score": sum(limits.values())}).items():
            cell, before = cells.get(column), written.get(column, "")
            if cell is None or cell == before or (before and _as_number(cell) == _as_number(before)):
                continue
            number = _as_number(cell)
            if cell and (number is None or number > limit):
                raise InputError(
                    tr(
                        f"{file}, line {line}: {column} is {cell!r}. Enter a number from 0 to {limit:g}, or nothing.",
                        f"{file} 第 {line} 行：{column} 填的是 {cell!r}。请填 0 到 {limit:g} 之间的数，或者留空。",
                    )
                )
            # A total that the teacher merely added up again is no override.
            follows = column == "score" and questions_changed and number is not None and abs(number - row_sum) < 0.005
            yield column, "" if number is None or follows else number
            questions_changed = True
        for column, cell in cells.items():
            is_own = column == "comment" or column not in (*_LEADING, *_TRAILING, *limits)
            if is_own and _as_text(cell) != written.get(column, ""):
                yield column, cell

    def rows(self, entries: list[Entry]) -> list[Row]:
        """A written question counts, for the whole class, once the teacher has begun to mark it."""
        begun = {column for edits in self._state["edits"].values() for column in edits}
        counted = [q.name for q in self._sheet.questions.values() if not q.written or self._columns[q.name] in begun]
        return [self._row(entry, counted) for entry in entries]

    def _row(self, entry: Entry, counted: list[str]) -> Row:
        edits = self._state["edits"].get(entry.student, {})
        numbers = {column: edit["value"] for column, edit in edits.items() if not isinstance(edit["value"], str)}
        row = Row(entry, {}, None, sum(self._sheet.questions[name].points for name in counted), notes=[*entry.notes])
        row.texts = {column: edit["value"] for column, edit in edits.items() if column not in numbers}
        for name, column in self._columns.items():
            result = entry.results.get(name)
            row.marks[name] = numbers.get(column, result and result.score)
            if column in numbers:
                row.by_hand.add(name)
            elif result and result.status == "written" and result.example:
                row.unmarked.append(name)
            elif result and result.status == "written" and name in counted:
                row.marks[name] = 0
        if "score" in numbers:
            row.score = numbers["score"]
            row.by_hand.add("score")
        elif entry.results or (row.by_hand and row.by_hand >= set(counted)):
            row.score = round(sum(mark or 0 for mark in row.marks.values()), 2)
        if overridden := [
            c
            for c in numbers
            if not any(q.written and self._columns[q.name] == c for q in self._sheet.questions.values())
        ]:
            row.notes.append(tr("Set by hand: {}.", "手动改分：{}。").format(", ".join(overridden)))
        if stale := [column for column in numbers if edits[column]["file"] != _file_of(entry)]:
            row.notes.append(
                tr("The submission has changed since you marked {}.", "你给 {} 打分之后，提交的文件有变动。").format(
                    ", ".join(stale)
                )
            )
        if late := [name for name in row.unmarked if name in counted]:
            row.notes.append(tr("Still to mark: {}.", "尚待人工评分：{}。").format(", ".join(late)))
        return row

    def write(self, rows: list[Row]) -> None:
        own_columns = list(dict.fromkeys(column for row in rows for column in row.texts if column != "comment"))
        table = [
            {"student": row.entry.student, "file": _file_of(row.entry), "cells": self._cells(row, own_columns)}
            for row in rows
        ]
        if table != self._table(self._state["tables"]):
            self._state["tables"] += 1
            write_json(self._path.with_name(f"table-{self._state['tables']}.json"), {"format": FORMAT, "rows": table})
        write_json(self._path, self._state)
        write_text(self._out / FILE, self._csv(table), "utf-8-sig")  # Excel needs the byte order mark

    def _cells(self, row: Row, own_columns: list[str]) -> dict[str, str]:
        cells = {"student": _as_text(row.entry.student), "status": row.status}
        cells |= {"score": _as_cell(row.score), "max_score": _as_cell(row.max_score)}
        cells |= {self._columns[name]: _as_cell(mark) for name, mark in row.marks.items()}
        cells |= {"name": _as_text(row.entry.name), "notes": _as_text(" ".join(row.notes))}
        return cells | {column: _as_text(row.texts.get(column, "")) for column in ("comment", *own_columns)}

    def _csv(self, table: list[dict[str, Any]]) -> str:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow([*map(_as_text, table[0]["cells"]), "ref"])
        for index, row in enumerate(table):
            writer.writerow([*row["cells"].values(), f"v{self._state['tables']}r{index}"])
        return text.getvalue()


def _file_of(entry: Entry) -> str:
    return entry.paper.fingerprint[:16] if entry.paper else ""
