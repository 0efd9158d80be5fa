"""The files that take grades and feedback back into Moodle or Canvas."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..files.writing import write_bytes, write_text
from ..language import tr
from .cells import as_cell, as_csv, as_text
from .platforms import CANVAS, MOODLE, Export
from .roster import ClassList
from .totals import Row

FOLDER = "upload"
GRADES = "grades.csv"
FEEDBACK = "feedback.zip"


@dataclass(frozen=True)
class Target:
    """The platform's column that takes the grades. Without a maximum they go in unscaled."""

    column: str
    maximum: float | None


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files:
            member = zipfile.ZipInfo(name)  # undated, so that the same files make the same zip
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def moodle_folder(name: str, number: str) -> str:
    """Moodle takes what follows the first underscore for the participant's number, and skips hidden files."""
    plain_name = " ".join(re.findall(r"[^\W_]+", name))[:50] or "Participant"
    return f"{plain_name}_{number}_assignsubmission_file_"


def find_target(export: Export, title: str, column: str | None, out_of: float | None) -> Target | None:
    """None where the teacher has to choose."""
    columns = list(export.maximums)
    if column:
        wanted = column.strip().casefold()
        found = [c for c in columns if wanted in (c.casefold(), *re.split(r" \((\d+)\)$", c.casefold())[:2])]
        if len(found) != 1:
            listed = ", ".join(map(repr, columns)) or "–"
            raise InputError(
                tr(
                    f"--column {column!r} must be one of the class list's assignments: {listed}. For a newer "
                    "assignment, export the list again and give it with --roster.",
                    f"--column {column!r} 必须是名单里的某一项作业：{listed}。如果作业是后来建的，"
                    "请重新导出名单，再用 --roster 给出。",
                )
            )
        columns = found
    elif len(columns) > 1 or export.in_use:
        return None
    if not columns:
        return Target(title, out_of)
    return Target(columns[0], out_of or export.maximums[columns[0]])


def write_uploads(
    out: Path, class_list: ClassList, target: Target | None, rows: list[Row], pages: dict[str, Path]
) -> list[str]:
    """Returns what the teacher needs to hear."""
    export = class_list.export
    if not export:
        return []
    said = _write_grades(out / FOLDER / GRADES, class_list, export, target, rows)
    numbers = class_list.numbers
    rows = [row for row in rows if row.entry.student in pages and row.entry.student in class_list.rows]
    names = {row.entry.student: _feedback_name(export, numbers.get(row.entry.student), row) for row in rows}
    files = ((name, _as_named(name, pages[student].read_bytes())) for student, name in names.items() if name)
    write_bytes(out / FOLDER / FEEDBACK, zipped(files))
    if by_hand := [student for student, name in names.items() if not name]:
        said.append(
            tr(
                f"With no notebook on {export.platform}, their feedback is yours to send: {_few(by_hand)}.",
                f"以下学生在 {export.platform} 上没有交笔记本，反馈无法上传，请另行发送：{_few(by_hand)}。",
            )
        )
    return said


def _few(names: list[str]) -> str:
    return ", ".join(names[:8]) + ", …" * (len(names) > 8)


def _write_grades(
    path: Path, class_list: ClassList, export: Export, target: Target | None, rows: list[Row]
) -> list[str]:
    if problem := _why_no_grades(export, target):
        path.unlink(missing_ok=True)
        return [tr(f"{FOLDER}/{GRADES} was not written. ", f"没有生成 {FOLDER}/{GRADES}。") + problem]
    assert target
    maximum = target.maximum or max(row.max_score for row in rows)
    headings = list(dict.fromkeys([*export.kept, target.column]))
    lines = [headings]
    if export.platform == CANVAS:
        lines.append(["    Points Possible", *[""] * (len(headings) - 2), f"{maximum:.2f}"])
    left_out = []
    # A row without a grade is left out: Canvas would take its empty cell for an order to erase the grade.
    for row in rows:
        grade, cells = _grade(row, maximum, export), class_list.rows.get(row.entry.student)
        if grade and cells:
            cells = cells | {target.column: grade}
            lines.append([cells[heading] if cells[heading] == "-" else as_text(cells[heading]) for heading in headings])
        elif row.status != "missing" and not row.entry.is_unowned:
            left_out.append(row.entry.student)
    # Canvas reads a byte order mark as part of the first heading.
    write_text(path, as_csv(lines), "utf-8" if export.platform == CANVAS else "utf-8-sig")
    said = [
        tr(
            f"For {export.platform}: {FOLDER}/{GRADES} fills {target.column!r}, out of {maximum:g}.",
            f"上传到 {export.platform}：{FOLDER}/{GRADES} 填写的是“{target.column}”，满分 {maximum:g}。",
        )
    ]
    if not target.maximum:
        said.append(tr("The class list gives no maximum: --out-of sets one.", "名单里没有满分，可以用 --out-of 指定。"))
    if left_out:
        said.append(
            tr(
                f"Left out of it, with no final grade or no place in the list: {_few(left_out)}.",
                f"以下学生还没有最终成绩，或不在平台的名单上，未写入其中：{_few(left_out)}。",
            )
        )
    return said


def _why_no_grades(export: Export, target: Target | None) -> str:
    if not target:
        listed = ", ".join(map(repr, export.maximums))
        return tr(f"Name the assignment with --column: {listed}.", f"请用 --column 指明是哪一项作业：{listed}。")
    if export.platform == MOODLE and export.number and not export.maximums.get(target.column):
        return tr(
            "The grading worksheet gives no maximum. Set the assignment's grade type to Point, download it again, "
            "and give it with --roster.",
            "评分表里没有满分。请把作业的成绩类型设为分数，重新下载评分表，再用 --roster 给出。",
        )
    if target.column in export.maximums and not target.maximum:
        return tr(
            f"The class list gives {target.column!r} no points. Give them with --out-of.",
            f"名单里没有“{target.column}”的满分，请用 --out-of 指定。",
        )
    return ""


def _grade(row: Row, maximum: float, export: Export) -> str:
    if row.status == "excused":
        return "EX" if export.platform == CANVAS else ""
    if row.score is None or not row.is_final or not row.max_score:
        return ""
    return as_cell(min(round(row.score / row.max_score * maximum, 2), maximum))


def _feedback_name(export: Export, number: str | None, row: Row) -> str:
    """Empty where the platform would have nowhere to put the file."""
    stamp = row.entry.paper.stamp if row.entry.paper else None
    if stamp and stamp.platform != export.platform:
        stamp = None
    if export.platform == MOODLE:
        number = number or (stamp.number if stamp else None)
        return f"{moodle_folder(row.name, number)}/feedback.html" if number else ""
    if not stamp or not stamp.attachment or stamp.number != number:
        return ""
    # Canvas takes the first two numbers for the student and for a file that they handed in.
    suffix = Path(stamp.rest[0]).suffix.lower()
    plain_name = re.sub(r"[\W\d_]", "", stamp.name) or "student"
    return f"{plain_name}_{number}_{stamp.attachment}_feedback{suffix}" if suffix in (".ipynb", ".zip") else ""


def _as_named(name: str, page: bytes) -> bytes:
    """Canvas hands the feedback over under the name of the student's own file, so it has to open as that kind."""
    if name.endswith(".zip"):
        return zipped([("feedback.html", page)])
    if not name.endswith(".ipynb"):
        return page
    body = page.decode().partition("<body>")[2].rpartition("</body>")[0]
    body = re.sub(r'<math [^>]*alttext="([^"]*)".*?</math>', r"$\1$", body, flags=re.DOTALL)  # Jupyter drops MathML
    source = "<div>" + body.replace("\n", "&#10;") + "</div>"  # on one line, so that none of it is read as Markdown
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": source}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": [cell]}
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()
