"""The class list: each student's ID and name."""

import re
import unicodedata
from pathlib import Path

from ..errors import InputError
from ..language import tr

MAX_STUDENTS = 20_000
Roster = dict[str, str]

# Earlier headings win. Canvas has both "SIS User ID" and its own "ID", and calls the name "Student".
_NAMES = ("姓名", "学生姓名", "name", "student name", "full name", "student", "学生")
_GIVEN_NAMES = ("first name", "given name", "名字", "名")
_FAMILY_NAMES = ("last name", "family name", "surname", "姓氏", "姓")
_IDS = (
    *(
        "学号",
        "學號",
        "学生学号",
        "学籍号",
        "学工号",
        "学号/工号",
        "考号",
        "student id",
        "student number",
        "student no",
    ),
    *("id number", "sis user id", "matriculation number", "sid", "id", "user id", "username", "编号"),
    *("email", "email address", *_NAMES),
)
_NOT_STUDENTS = ("Points Possible", "Student, Test")  # rows that Canvas adds
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def id_key(student: str) -> str:
    """What is left of an ID whatever its letter case, and after Excel has dropped its leading zeros."""
    return unicodedata.normalize("NFKC", student).casefold().lstrip("0") or "0"


def read_roster(path: Path) -> Roster:
    from ..files.tables import read_table

    table = read_table(path, headings=(*_IDS, *_GIVEN_NAMES, *_FAMILY_NAMES))

    def first_filled(headings: tuple[str, ...]) -> list[str]:
        columns = (column for heading in headings for column in table.columns_named([heading]))
        return [column for column in columns if table.cells[column].is_not_null().any()][:1]

    ids = first_filled(_IDS)
    names = [column for column in first_filled(_NAMES) if column not in ids]
    names = names or first_filled(_GIVEN_NAMES) + first_filled(_FAMILY_NAMES)
    if not table.has_header and table.cells.width <= 2:
        ids, names = table.cells.columns[:1], table.cells.columns[1:]
        if names and table.cells[names[0]].str.contains(r"^\d+$").all():
            ids, names = names, ids
    if not ids:
        raise InputError(
            tr(
                f'{path.name} has no column of student IDs. Put the headings "id" and "name" in its first row.',
                f"{path.name} 里找不到学号列。请在第一行写上表头“学号”和“姓名”。",
            )
        )
    if table.cells.height > MAX_STUDENTS:
        raise InputError(
            tr(f"A roster may have at most {MAX_STUDENTS:,} students.", f"名单最多可以有 {MAX_STUDENTS:,} 名学生。")
        )
    roster: Roster = {}
    lines: dict[str, int] = {}
    for line, (student, *parts) in zip(table.lines, table.cells.select(*ids, *names).iter_rows(), strict=True):
        name = " ".join(" ".join(filter(None, parts)).split())
        if name in _NOT_STUDENTS or not re.search(r"\w", f"{student or ''}{name}") or student == ids[0]:
            continue
        if problem := _problem(student, name, lines):
            raise InputError(tr(f"{path.name}, line {line}: {problem}", f"{path.name} 第 {line} 行：{problem}"))
        roster[student], lines[id_key(student)] = name, line
    if not roster:
        raise InputError(tr(f"{path.name} lists no students.", f"{path.name} 里没有学生。"))
    return roster


def _problem(student: str | None, name: str, lines: dict[str, int]) -> str | None:
    if not student:
        return tr(f"{name} has no ID. Add one, or delete the row.", f"{name} 没有学号。请补上，或删除这一行。")
    if _ROUNDED.fullmatch(student):
        return tr(
            f"Excel has rounded an ID to {student}. Format the column as Text and enter the IDs again.",
            f"学号被 Excel 变成了 {student}。请把这一列设为“文本”格式，再重新填入学号。",
        )
    if earlier := lines.get(id_key(student)):
        return tr(f"the ID {student} is also on line {earlier}.", f"学号 {student} 与第 {earlier} 行重复。")
    return None
