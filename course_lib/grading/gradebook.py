"""grades.csv and its records: the teacher's entries, and every table that has been written."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.writing import read_json, write_json, write_text
from ..language import tr
from .assignments import Assignment
from .cells import as_cell, as_csv, as_text
from .edits import LEADING, TRAILING, Change, EditedCopy, WrittenRow, out_of_range, question_columns
from .entries import Entry
from .totals import Row, Typed, counted_questions, make_row, max_score

FORMAT = 2
FILE = "grades.csv"
RECORDS = ".records"


class Gradebook:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self._out, self._assignment, self.sheet = out, assignment, assignment.sheet
        self._path = out / RECORDS / "gradebook.json"
        self._state: dict[str, Any] = {"format": FORMAT, "assignment": assignment.identity}
        self._state |= {"tables": 0, "edits": {}, "submissions": ""}
        stored = read_json(self._path, FORMAT) if self._path.exists() else None
        if stored and stored["assignment"] == assignment.identity:
            self._state = _upgraded(stored)
        elif (out / FILE).exists() or (stored and stored["tables"]):
            raise InputError(
                tr(
                    f"{out} holds other grades, which would be overwritten. Choose another folder for --out.",
                    f"{out} 里已有别的成绩，继续下去会覆盖它们。请为 --out 另选一个文件夹。",
                )
            )
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_json(self._path, self._state)
        self._typed: dict[str, dict[str, Typed]] = {}
        self._not_taken: dict[str, list[str]] = {}
        self.remarks: list[str] = []

    @property
    def _latest(self) -> int:
        return int(self._state["tables"])

    def _table(self, number: int) -> list[WrittenRow]:
        path = self._path.with_name(f"table-{number}.json")
        return [WrittenRow(**row) for row in read_json(path, FORMAT)["rows"]] if path.exists() else []

    def read_edits(self, marks: Path | None = None, encoding: str | None = None) -> None:
        """Add what has changed in grades.csv, and then in the copy `marks`, to the stored entries.

        Nothing is stored before `write`, so a refused cell leaves everything as it was.
        """
        if marks and not self._latest:
            raise InputError(tr("Grade once before you enter marks.", "请先批改一次，再录入分数。"))
        self._typed = {
            student: {column: Typed(**entry) for column, entry in entries.items()}
            for student, entries in self._state["edits"].items()
        }
        self._not_taken, self.remarks = {}, []
        copies = {"": self._out / FILE} if self._is_edited() else {}
        if marks and marks.resolve() != (self._out / FILE).resolve():
            copies[marks.name] = marks
        taken = []
        for source, path in copies.items():
            copy = EditedCopy(path, self.sheet, self._table, self._latest)
            taken += [change for change in copy.changes(encoding) if self._take(change, source)]
            if lines := ", ".join(map(str, copy.left_out)):
                self.remarks.append(
                    tr(
                        f"Left out, as no student is named: {path.name}, line {lines}.",
                        f"{path.name} 第 {lines} 行没有写是谁，已略过。",
                    )
                )
        self._check_totals(taken)

    def _is_edited(self) -> bool:
        path, table = self._out / FILE, self._table(self._latest)
        return path.exists() and not (table and path.read_bytes() == self._csv(table).encode("utf-8-sig", "replace"))

    def _take(self, change: Change, source: str) -> bool:
        entries = self._typed.setdefault(change.row.student, {})
        # A row without a `ref` is new in grades.csv, but in a copy it may be of any age.
        table = change.table or (0 if source else self._latest)
        current = entries.get(change.column)
        if change.column == "notes" and change.value == "" and not source:  # the teacher has seen what they said
            out_of = self._max_score()
            entries |= {
                column: replace(entry, file=change.row.file, out_of=out_of) for column, entry in entries.items()
            }
        if change.value == (current.value if current else ""):
            return False
        if current and not _gives_way(current, change, table, source):
            value = change.value if isinstance(change.value, str) else as_cell(change.value)
            file = source or FILE
            self._not_taken.setdefault(change.row.student, []).append(
                tr(
                    f"Not taken from {file}: {value!r} for {change.column}. The entry here stands.",
                    f"未采用 {file} 里 {change.column} 的 {value!r}，保留了现有的内容。",
                )
            )
            return False
        entries[change.column] = Typed(change.value, change.row.file, table, self._latest + 1, source)
        return True

    def _max_score(self) -> float:
        return max_score(self.sheet, counted_questions(self.sheet, self._typed))

    def _check_totals(self, changes: list[Change]) -> None:
        """Last of all, since the marks that came with a total may have raised the maximum."""
        limit = self._max_score()
        for change in changes:
            if change.column == "score" and not isinstance(change.value, str):
                if change.value > limit:
                    raise out_of_range(change.where, "score", as_cell(change.value), limit)
                entries = self._typed[change.row.student]
                entries["score"] = replace(entries["score"], out_of=limit)

    def require_whole_class(self, submissions: Path, students: set[str]) -> None:
        """Grading a late batch alone would turn everyone else's marks into `missing`."""
        place = str(submissions.resolve())
        marked = [row for row in self._table(self._latest) if row.file and row.cells["score"] and not row.is_unowned]
        absent = [row.student for row in marked if row.student not in students]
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

    def rows(self, entries: list[Entry]) -> list[Row]:
        """A row for each entry, and for anyone else about whom the teacher has typed something."""
        present = {entry.student for entry in entries}
        note = tr(
            "Only your entries: no file, and not on the class list.", "只有你录入的内容：没有文件，也不在名单上。"
        )
        added = [
            Entry(student, "", self._assignment.language, notes=[note] if self._assignment.roster else [])
            for student, typed in self._typed.items()
            if student not in present and any(entry.value != "" for entry in typed.values())
        ]
        counted = counted_questions(self.sheet, self._typed)
        rows = [make_row(entry, self._typed.get(entry.student, {}), self.sheet, counted) for entry in entries + added]
        for row in rows:
            row.notes += self._not_taken.get(row.entry.student, [])
        return rows

    def write(self, rows: list[Row]) -> None:
        own_columns = list(dict.fromkeys(c for row in rows for c in row.texts if c not in LEADING + TRAILING))
        table = [self._written(row, own_columns) for row in rows]
        if table != self._table(self._latest):
            self._state["tables"] += 1
            record = {"format": FORMAT, "rows": [asdict(row) for row in table]}
            write_json(self._path.with_name(f"table-{self._latest}.json"), record)
        self._state["edits"] = {
            student: {column: asdict(entry) for column, entry in entries.items()}
            for student, entries in self._typed.items()
        }
        write_json(self._path, self._state)
        write_text(self._out / FILE, self._csv(table), "utf-8-sig")  # Excel needs the byte order mark

    def _written(self, row: Row, own_columns: list[str]) -> WrittenRow:
        columns = question_columns(self.sheet)
        cells = {"student": row.entry.student, "status": row.texts.get("status", row.status)}
        cells |= {"score": as_cell(row.score), "max_score": as_cell(row.max_score)}
        cells |= {columns[name]: as_cell(mark) for name, mark in row.marks.items()}
        cells |= {"name": row.name, "notes": " ".join([*row.notes, row.texts.get("notes", "")])}
        cells |= {column: row.texts.get(column, "") for column in ("comment", *own_columns)}
        cells = {column: as_text(cell) for column, cell in cells.items()}
        entry = row.entry
        return WrittenRow(entry.student, entry.fingerprint, cells, list(map(as_text, row.notes)), entry.is_unowned)

    def _csv(self, table: list[WrittenRow]) -> str:
        lines = [[*row.cells.values(), row.ref(self._latest, index)] for index, row in enumerate(table)]
        return as_csv([[*map(as_text, table[0].cells), "ref"], *lines])


def _gives_way(current: Typed, change: Change, table: int, source: str) -> bool:
    """An entry gives way only to someone who could see it, or who is correcting their own."""
    if current.source == source and current.table <= table:
        return True
    if source and change.value == "":  # an assistant who clears a column does not mean to erase the teacher's
        return False
    return current.shown_from <= table


def _upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 did not record when an entry was made, so each counts as newer than any older copy of the table."""
    if state["format"] == 1:
        for entries in state["edits"].values():
            for entry in entries.values():
                entry |= {"table": state["tables"], "shown_from": state["tables"]}
    return state | {"format": FORMAT}
