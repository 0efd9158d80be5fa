"""What Moodle and Canvas write: their side of a class list, and the names that they give to downloaded files."""

import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from .cells import as_number

if TYPE_CHECKING:
    import polars as pl

    from ..files.tables import Table

MOODLE, CANVAS = "Moodle", "Canvas"
Cells = dict[str, str]

_MOODLE_FILE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)")
_CANVAS_FILE = re.compile(
    r"(?P<name>[^_]*)_(?:late_)?(?P<number>\d+)_(?:(?P<attachment>\d+)_(?P<rest>.+)|(?:text|link)\.html)", re.IGNORECASE
)
_PARTICIPANT = r"^(?:Participant|参与人|参与者|參與者)\s*(\d+)$"
_MOODLE_MAXIMUM = ("maximum grade", "最高分", "最高成绩", "最高分數", "scale", "量表")
_EMAIL = ("email address", "电子邮件地址", "email地址", "电子邮件", "电子邮箱")
_CANVAS_STUDENT = ("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")


@dataclass(frozen=True)
class Stamp:
    """The platform's part of a file's path. Students cannot choose it."""

    platform: str
    name: str
    number: str
    attachment: str  # Canvas's number for the file
    rest: tuple[str, ...]  # the student's own part of the path


def find_stamps(parts: tuple[str, ...]) -> list[Stamp]:
    """Outermost first. A name that a person chose can look like one too."""
    stamps = []
    for depth, part in enumerate(parts):
        for platform, pattern in ((MOODLE, _MOODLE_FILE), (CANVAS, _CANVAS_FILE)):
            if match := pattern.fullmatch(part):
                found = match.groupdict("")
                rest = tuple(filter(None, (found["rest"], *parts[depth + 1 :])))
                stamps.append(Stamp(platform, found["name"], found["number"], found.get("attachment", ""), rest))
    return stamps


@dataclass(frozen=True)
class Export:
    """The columns of a platform's class list that its importer wants back."""

    platform: str
    kept: list[str]
    number: str = ""  # the column with the platform's own number. Moodle's list of participants has none
    maximums: dict[str, float | None] = field(default_factory=dict)  # for each column that can take the grades
    in_use: list[str] = field(default_factory=list)  # those of them that hold grades already

    def number_in(self, cells: Cells) -> str:
        digits = re.search(r"\d+", cells.get(self.number, ""))
        return digits[0] if digits else ""

    def is_student(self, cells: Cells) -> bool:
        """Canvas adds rows for the points, the posting policy and its test student."""
        if self.platform != CANVAS:
            return True
        name = cells.get("Student") or f"{cells.get('LastName')}, {cells.get('FirstName')}"
        is_test = name in ("Student, Test", "Test Student", "测试学生", "学生, 测试") and not cells.get("SIS User ID")
        return bool(self.number_in(cells)) and not is_test


def respelt(table: "Table") -> "Table":
    """With the headings as the importers insist on them."""
    headings = (*_CANVAS_STUDENT, "Identifier", "Grade", "Last modified (grade)")
    found = {heading: table.columns_named([heading]) for heading in headings if heading not in table.cells.columns}
    return replace(table, cells=table.cells.rename({named[0]: heading for heading, named in found.items() if named}))


def recognise(table: "Table") -> Export | None:
    return _moodle_worksheet(table) or _canvas_gradebook(table) or _moodle_participants(table)


def _first_number(cells: "pl.Series") -> float | None:
    return next(filter(None, map(as_number, cells.drop_nulls())), None)


def _moodle_worksheet(table: "Table") -> Export | None:
    """Its headings are in the teacher's language. The grade stands just before the maximum."""
    columns = table.cells.columns
    identifiers = [column for column in columns if table.cells[column].str.contains(_PARTICIPANT).any()]
    if not identifiers:
        return None
    maximum = table.columns_named(_MOODLE_MAXIMUM)
    modified = [column for column in columns if re.search("modified|修改", column, re.IGNORECASE)]
    if not maximum or not modified:
        return Export(MOODLE, identifiers[:1], identifiers[0])
    grade = "Grade" if "Grade" in columns else columns[columns.index(maximum[0]) - 1]
    graded_on = "Last modified (grade)" if "Last modified (grade)" in columns else modified[-1]
    # Without the feedback comments: sending them back would undo those written in Moodle since the download.
    kept = [identifiers[0], *table.columns_named(("full name", "全名", "姓名")), grade, maximum[0], graded_on]
    return Export(MOODLE, kept, identifiers[0], {grade: _first_number(table.cells[maximum[0]])})


def _canvas_gradebook(table: "Table") -> Export | None:
    columns = set(table.cells.columns)
    assignments = [column for column in table.cells.columns if _CANVAS_ASSIGNMENT.fullmatch(column)]
    has_names = "Student" in columns or columns >= {"LastName", "FirstName"}
    if not (has_names and "ID" in columns and ("SIS Login ID" in columns or "SIS User ID" in columns or assignments)):
        return None
    kept = [column for column in _CANVAS_STUDENT if column in columns or column == "Section"]
    is_student = table.cells["ID"].is_not_null()
    maximums = {column: _first_number(table.cells[column].filter(~is_student)) for column in assignments}
    in_use = [column for column in assignments if table.cells[column].filter(is_student).is_not_null().any()]
    return Export(CANVAS, kept, "ID", maximums, in_use)


def _moodle_participants(table: "Table") -> Export | None:
    email = table.columns_named(_EMAIL)
    if email and table.columns_named(("groups", "小组")) and table.columns_named(("first name", "名", "名字")):
        return Export(MOODLE, email[:1])
    return None
