"""What Moodle and Canvas write: their side of a class list, and the names that they give to downloaded files."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .cells import as_number

if TYPE_CHECKING:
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
_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")


@dataclass(frozen=True)
class Stamp:
    """The platform's part of a file's path. Students cannot choose it."""

    platform: str
    name: str
    number: str
    attachment: str  # Canvas's number for the file
    rest: tuple[str, ...]  # the student's own part of the path


def find_stamp(parts: tuple[str, ...]) -> Stamp | None:
    for platform, pattern in ((MOODLE, _MOODLE_FILE), (CANVAS, _CANVAS_FILE)):
        for depth, part in enumerate(parts):
            if match := pattern.fullmatch(part):
                found = match.groupdict("")
                rest = tuple(filter(None, (found["rest"], *parts[depth + 1 :])))
                return Stamp(platform, found["name"], found["number"], found.get("attachment", ""), rest)
    return None


@dataclass(frozen=True)
class Export:
    """The columns of a platform's class list that its importer wants back."""

    platform: str
    kept: list[str]
    number: str = ""  # the column with the platform's own number. Moodle's list of participants has none
    maximums: dict[str, float | None] = field(default_factory=dict)  # for each column that can take the grades
    in_use: list[str] = field(default_factory=list)  # those of them that hold grades already

    def number_in(self, cells: Cells) -> str:
        return re.sub(r"\D", "", cells.get(self.number, ""))

    def is_student(self, cells: Cells) -> bool:
        """Canvas adds rows for the points, the posting policy and its test student."""
        if self.platform != CANVAS:
            return True
        name = cells.get("Student") or f"{cells.get('LastName')}, {cells.get('FirstName')}"
        is_test = name in ("Student, Test", "Test Student", "测试学生", "学生, 测试") and not cells.get("SIS User ID")
        return bool(self.number_in(cells)) and not is_test


def recognise(table: "Table") -> Export | None:
    return _moodle_worksheet(table) or _canvas_gradebook(table) or _moodle_participants(table)


def _moodle_worksheet(table: "Table") -> Export | None:
    """Its headings are in the teacher's language, so the grade is found by its place: just before the maximum."""
    columns = table.cells.columns
    identifiers = [column for column in columns if table.cells[column].str.contains(_PARTICIPANT).any()]
    maximum = table.columns_named(_MOODLE_MAXIMUM)
    modified = [column for column in columns if re.search("modified|修改", column)]
    if not identifiers:
        return None
    if not maximum or not modified:
        return Export(MOODLE, identifiers[:1], identifiers[0])
    place = columns.index(maximum[0])
    # Without the feedback comments: sending them back would undo those written in Moodle since the download.
    kept = [*columns[: place + 1], modified[-1]]
    return Export(MOODLE, kept, identifiers[0], {columns[place - 1]: as_number(table.cells[maximum[0]][0] or "")})


def _canvas_gradebook(table: "Table") -> Export | None:
    columns = table.cells.columns
    if columns[:2] != ["Student", "ID"] and columns[:3] != ["LastName", "FirstName", "ID"]:
        return None
    if "Section" not in columns and "SIS User ID" not in columns:
        return None
    kept = columns[: columns.index("Section") + 1] if "Section" in columns else []
    points = next((row for row in table.cells.iter_rows(named=True) if row[columns[0]] == "Points Possible"), {})
    students = table.cells.filter(table.cells["ID"].is_not_null())
    maximums = {
        column: as_number(points.get(column) or "") for column in columns if _CANVAS_ASSIGNMENT.fullmatch(column)
    }
    in_use = [column for column in maximums if students[column].is_not_null().any()]
    return Export(CANVAS, kept or [*columns[: columns.index("ID") + 1], "Section"], "ID", maximums, in_use)


def _moodle_participants(table: "Table") -> Export | None:
    email = table.columns_named(_EMAIL)
    if email and table.columns_named(("groups", "小组")) and table.columns_named(("first name", "名", "名字")):
        return Export(MOODLE, email[:1])
    return None
