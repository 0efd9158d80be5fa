"""The class list: each student's ID and name, and what Moodle or Canvas knows them by."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.writing import read_json, write_json
from ..language import tr
from .cells import ROUNDED_ID, id_key, read_saved
from .platforms import Cells, Export, recognise, respelt

if TYPE_CHECKING:
    from ..files.tables import Table

__all__ = ["ClassList", "Roster", "id_key", "load_class_list", "read_class_list", "read_roster"]

FORMAT = 1
FILE = "class_list.json"
MAX_STUDENTS = 20_000
Roster = dict[str, str]

# Earlier headings win. Canvas has both "SIS User ID" and its own "ID", and calls the name "Student".
_NAMES = ("姓名", "学生姓名", "name", "student name", "full name", "全名", "student", "学生")
_GIVEN_NAMES = ("first name", "given name", "名字", "名")
_FAMILY_NAMES = ("last name", "family name", "surname", "姓氏", "姓")
_IDS = (
    *("学号", "學號", "学生学号", "学籍号", "学工号", "学号/工号", "考号"),
    *("student id", "student number", "student no"),
    *("id number", "sis user id", "sis login id", "matriculation number", "sid", "id", "user id", "username", "编号"),
    *("email", "email address", "电子邮件地址", "email地址", "电子邮件", "电子邮箱", "邮箱", *_NAMES),
)
_CHINESE = re.compile(r"[\u3400-\u9fff]+")


@dataclass(frozen=True)
class ClassList:
    roster: Roster = field(default_factory=dict)
    export: Export | None = None
    rows: dict[str, Cells] = field(default_factory=dict)  # each student's cells in the export

    @property
    def numbers(self) -> dict[str, str]:
        """The platform's own number for each student who has one."""
        numbers = {student: self.export.number_in(cells) for student, cells in self.rows.items() if self.export}
        return {student: number for student, number in numbers.items() if number}

    def other_ids(self, student: str) -> list[str]:
        """An email address or a login, say. The platform's number is none: it may equal a classmate's ID."""
        from ..files.tables import name_key

        headings = {name_key(heading) for heading in _IDS if heading not in (*_NAMES, "id")}
        return [cell for heading, cell in self.rows.get(student, {}).items() if cell and name_key(heading) in headings]

    def keeping_ids(self, earlier: "ClassList", by_name: bool = False) -> "ClassList":
        """This list under the students' earlier IDs, which chose their numbers and hold their marks."""
        ids = self._earlier_ids(earlier, by_name)
        roster = {ids.get(student, student): name for student, name in self.roster.items()}
        return ClassList(roster, self.export, {ids.get(student, student): row for student, row in self.rows.items()})

    def after(self, earlier: "ClassList", by_name: bool = False) -> "ClassList":
        """Both lists as one."""
        new = self.keeping_ids(earlier, by_name)
        if not new.export:
            return replace(earlier, roster=earlier.roster | new.roster)
        rows = earlier.rows | new.rows if self._is_from_same_place(earlier) else new.rows
        return ClassList(earlier.roster | new.roster, new.export, rows)

    def _is_from_same_place(self, other: "ClassList") -> bool:
        return bool(self.export and other.export and self.export.kept == other.export.kept)

    def _earlier_ids(self, earlier: "ClassList", by_name: bool) -> dict[str, str]:
        spelt = {id_key(student): student for student in earlier.roster}
        numbers = self.numbers
        numbered = (
            {number: student for student, number in earlier.numbers.items()}
            if self._is_from_same_place(earlier)
            else {}
        )
        named = {_name_key(name): student for student, name in earlier.roster.items() if name}
        namesakes = Counter(map(_name_key, (*earlier.roster.values(), *self.roster.values())))

        ids = {student: spelt[id_key(student)] for student in self.roster if id_key(student) in spelt}
        taken = set(ids.values())
        for student in (student for student in self.roster if student not in ids):
            name, number = _name_key(self.roster[student]), numbers.get(student, "")
            guesses = [numbered.get(number), *(spelt.get(id_key(other)) for other in self.other_ids(student))]
            if number in earlier.roster and _name_key(earlier.roster[number]) == name:
                guesses.append(number)
            if by_name and namesakes[name] == 2:  # once in each list
                guesses.append(named.get(name))
            if found := next((guess for guess in guesses if guess and guess not in taken), None):
                ids[student] = found
                taken.add(found)
        return ids

    def save(self, folder: Path) -> None:
        write_json(folder / FILE, {"format": FORMAT} | asdict(self))


def _name_key(name: str) -> str:
    """The same for "Doe, Jane" and "Jane Doe", and for "张三" and "三 张"."""
    return " ".join(sorted(re.findall(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+", name.casefold())))


def load_class_list(folder: Path, roster: Roster) -> ClassList:
    """The list that was saved in this folder, if any. `roster` holds the students of a release."""
    if not (folder / FILE).is_file():
        return ClassList(roster)
    stored = read_json(folder / FILE, FORMAT)
    return ClassList(roster or stored["roster"], stored["export"] and Export(**stored["export"]), stored["rows"])


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    return read_class_list(path, encoding).roster


def read_class_list(path: Path, encoding: str | None = None) -> ClassList:
    table = read_saved(path, (*_IDS, *_GIVEN_NAMES, *_FAMILY_NAMES, "identifier", "标识符"), encoding)
    if table.cells.height > MAX_STUDENTS:
        raise InputError(
            tr(f"A roster may have at most {MAX_STUDENTS:,} students.", f"名单最多可以有 {MAX_STUDENTS:,} 名学生。")
        )
    table = respelt(table)
    export = recognise(table)
    ids, names = _columns(table, export)
    if not ids and not (export and export.number):
        raise InputError(
            tr(
                f'{path.name} has no column of student IDs. Put the headings "id" and "name" in its first row.',
                f"{path.name} 里找不到学号列。请在第一行写上表头“学号”和“姓名”。",
            )
        )
    found = ClassList(export=export)
    lines: dict[str, int] = {}
    for line, row in zip(table.lines, table.cells.iter_rows(named=True), strict=True):
        cells = {column: cell or "" for column, cell in row.items()}
        name = _full_name([cells[column] for column in names if cells[column]])
        student = next((cells[column] for column in ids if cells[column]), export.number_in(cells) if export else "")
        is_heading = table.has_header and student.casefold() in map(str.casefold, ids)
        is_nobody = not re.search(r"\w", student + name) or (export and not export.is_student(cells))
        if is_heading or is_nobody:
            continue
        if problem := _problem(student, name, lines):
            raise InputError(tr(f"{path.name}, line {line}: {problem}", f"{path.name} 第 {line} 行：{problem}"))
        found.roster[student], lines[id_key(student)] = name, line
        if export:
            found.rows[student] = {column: cells.get(column, "") for column in (*export.kept, *ids)}
    if not found.roster:
        raise InputError(tr(f"{path.name} lists no students.", f"{path.name} 里没有学生。"))
    return found


def _columns(table: "Table", export: Export | None) -> tuple[list[str], list[str]]:
    """The columns of IDs, best first, and those that make up the name."""

    def filled(headings: tuple[str, ...]) -> list[str]:
        columns = (column for heading in headings for column in table.columns_named([heading]))
        return [column for column in columns if table.cells[column].is_not_null().any()]

    if not table.has_header and table.cells.width <= 2:
        ids, names = table.cells.columns[:1], table.cells.columns[1:]
        is_reversed = names and table.cells[names[0]].str.contains(r"^\d+$").all()
        return (names, ids) if is_reversed else (ids, names)
    # A platform lists guests too, who have no student ID but do have a login or a number.
    ids = [column for column in filled(_IDS) if column not in filled(_NAMES)] if export else filled(_IDS)[:1]
    names = [column for column in filled(_NAMES) if column not in ids][:1]
    return ids, names or filled(_GIVEN_NAMES)[:1] + filled(_FAMILY_NAMES)[:1]


def _full_name(parts: list[str]) -> str:
    """`parts` is the whole name, or the given name and the family name."""
    if all(map(_CHINESE.fullmatch, parts)):
        return "".join(reversed(parts))
    return " ".join(" ".join(parts).split())


def _problem(student: str, name: str, lines: dict[str, int]) -> str | None:
    if not student:
        return tr(f"{name} has no ID. Add one, or delete the row.", f"{name} 没有学号。请补上，或删除这一行。")
    if ROUNDED_ID.fullmatch(student):
        return tr(
            f"Excel has rounded an ID to {student}. Format the column as Text and enter the IDs again.",
            f"学号被 Excel 变成了 {student}。请把这一列设为“文本”格式，再重新填入学号。",
        )
    if earlier := lines.get(id_key(student)):
        return tr(f"the ID {student} is also on line {earlier}.", f"学号 {student} 与第 {earlier} 行重复。")
    return None
