"""Give each student their personal copy with one upload, and without showing them who else is in the class."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..files.writing import write_bytes, write_json
from ..language import in_language, tr
from .assignments import Assignment
from .cells import id_key
from .platforms import MOODLE
from .roster import ClassList
from .uploads import moodle_folder, zipped

MOODLE_ZIP = "hand_outs.zip"
_MAX_REPEATED_DATA = 50_000_000  # Moodle's zip needs the data files once for each student

# It uses nothing of the course, so that it works with whichever version a student has.
_FETCH = """\
# {heading}
import base64, hashlib, json, pathlib, unicodedata, zlib

packed = json.loads(zlib.decompress(base64.b64decode("{packed}")))
typed = unicodedata.normalize("NFKC", str(student_id)).strip()
code = hashlib.sha256((packed["salt"] + (typed.casefold().lstrip("0") or "0")).encode()).hexdigest()[:16]
path = pathlib.Path(packed["file"])
if code not in packed["copies"]:
    print({unknown!r})
elif path.exists():
    print({exists!r}.format(path))
else:
    notebook, *cells = (packed["pieces"][index] for index in packed["copies"][code])
    notebook["cells"] = cells
    notebook["metadata"]["course"]["student"] = typed
    for name, content in packed["data"].items():
        pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(name).write_bytes(base64.b64decode(content))
    path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    print({done!r}.format(path, typed))"""


def write_delivery(folder: Path, assignment: Assignment, class_list: ClassList, copies: dict[str, Path]) -> Path:
    """`copies` are the students' hand-outs. Returns the file to upload."""
    data = {name: path.read_bytes() for name, path in assignment.data_files.items()}
    fetcher = folder / f"get_{assignment.name}.ipynb"
    with in_language(assignment.language):
        write_json(fetcher, _fetching_notebook(assignment, copies, data))
    is_moodle = class_list.export and class_list.export.platform == MOODLE and class_list.numbers
    if not is_moodle or len(copies) * sum(map(len, data.values())) > _MAX_REPEATED_DATA:
        return fetcher

    def files() -> Iterator[tuple[str, bytes]]:
        for student, number in class_list.numbers.items():
            own = {copies[student].name: copies[student].read_bytes()} | data
            for name, content in own.items():
                yield f"{moodle_folder(assignment.roster[student], number)}/{name}", content

    write_bytes(folder / MOODLE_ZIP, zipped(files()))
    return folder / MOODLE_ZIP


def _packed(assignment: Assignment, copies: dict[str, Path], data: dict[str, bytes]) -> str:
    """The copies without names or IDs, each under a hash of its ID. Cells that they share are held once."""
    pieces: dict[str, int] = {}
    listed = {}
    codes = {_code(assignment, student): path for student, path in copies.items()}
    for code in sorted(codes):  # not in the order of the class list
        notebook = json.loads(codes[code].read_bytes())
        del notebook["metadata"]["course"]["student"]
        cells = [cell for cell in notebook.pop("cells") if cell["id"] != "issued-to"]
        listed[code] = [pieces.setdefault(json.dumps(piece), len(pieces)) for piece in (notebook, *cells)]
    stem = f"my_{assignment.name}"  # not the name of the practice worksheet
    folder = f"{stem}/" if data else ""  # so that the data replaces none of the student's files
    packed = {
        "salt": assignment.release_id,
        "file": f"{folder}{stem}.ipynb",
        "copies": listed,
        "pieces": [json.loads(piece) for piece in pieces],
        "data": {folder + name: base64.b64encode(content).decode() for name, content in data.items()},
    }
    return base64.b64encode(zlib.compress(json.dumps(packed).encode())).decode()


def _code(assignment: Assignment, student: str) -> str:
    return hashlib.sha256((assignment.release_id + id_key(student)).encode()).hexdigest()[:16]


def _fetching_notebook(assignment: Assignment, copies: dict[str, Path], data: dict[str, bytes]) -> Any:
    by_email = all("@" in student for student in copies)
    what = tr("email address", "邮箱地址") if by_email else tr("student ID", "学号")
    steps = tr(
        f"# Get your copy of the homework\n\nType your {what} between the quotes, then choose **Run > Run All Cells**. "
        "Your own notebook appears in this folder. Work in that one, and hand that one in.",
        f"# 领取你的作业\n\n在引号里填上你的{what}，再点击**运行 > 运行所有单元格**。"
        "你的作业会出现在这个文件夹里。请在那份笔记本里作答，交作业时也交那一份。",
    )
    code = _FETCH.format(
        heading=tr("Run this cell to unpack your copy.", "运行这个单元格，取出你的作业。"),
        packed=_packed(assignment, copies, data),
        unknown=tr(
            f"There is no copy for that {what}. Check it and run both cells again, or ask your teacher.",
            f"没有找到这个{what}的作业。请核对后重新运行这两个单元格，或者联系老师。",
        ),
        exists=tr(
            "{} is here already, and is left as it is. For a new copy, rename it first.",
            "{} 已经存在，没有改动。如需重新领取，请先给它改个名字。",
        ),
        done=tr("Now open {}. It is the copy for {}.", "请打开 {}。这是 {} 的作业。"),
    )
    cells = [
        new_markdown_cell(steps, id="steps"),
        new_code_cell('student_id = ""', id="student"),
        new_code_cell(code, id="fetch", metadata={"jupyter": {"source_hidden": True}}),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel, "course": {"fetches": assignment.name}})
