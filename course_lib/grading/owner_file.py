"""owners.csv: the files whose owner is in doubt, and what the teacher has decided about them."""

import re
from pathlib import Path

from ..errors import InputError
from ..files.writing import digest, write_text
from ..language import tr
from .assignments import Assignment
from .cells import as_csv, as_text, id_key, read_saved
from .clues import Clues
from .owners import Claim, Owners, names_without_roster
from .papers import Paper
from .roster import ClassList

FILE = "owners.csv"
NOBODY = "-"
_COLUMNS = ("file", "student", "why", "ref")


def give_owners(
    papers: list[Paper], assignment: Assignment, class_list: ClassList, path: Path, encoding: str | None = None
) -> None:
    """Set each paper's `student`, or its `candidates` where the teacher has to say."""
    if not class_list.roster:
        notebooks = [paper for paper in papers if paper.is_notebook]
        for paper, name in zip(notebooks, names_without_roster(notebooks), strict=True):
            paper.student = name or paper.upload.name
        return
    owners = Owners(class_list, assignment.name, papers)
    lines = _apply_decisions(path, encoding, owners, class_list) if path.is_file() else []
    owners.find()
    for claim in owners.claims:
        for paper in claim.papers:
            paper.student, paper.owner_note = claim.student, claim.note
        if not claim.student and not claim.is_decided and (asked := _worth_asking_about(claim)):
            asked.candidates = claim.candidates
            ref = _account_ref(claim) or _file_ref(asked)
            lines.append({"file": asked.upload.name, "why": claim.note, "ref": ref})
    if lines or path.exists():
        columns = list(dict.fromkeys((*_COLUMNS, *(column for line in lines for column in line))))
        rows = ([line.get(column, "") for column in columns] for line in lines)
        cells = ([cell if cell == NOBODY else as_text(cell) for cell in row] for row in (columns, *rows))
        write_text(path, as_csv(cells), "utf-8-sig")


def _worth_asking_about(claim: Claim) -> Paper | None:
    papers = [paper for paper in claim.papers if not (paper.is_course_file and paper.course_folder is not None)]
    notebooks = [paper for paper in papers if paper.is_notebook]
    return next(iter(notebooks or (papers if claim.stamp else [])), None)


def _account_ref(claim: Claim) -> str:
    return f"{claim.stamp.platform}-{claim.stamp.number}" if claim.stamp else ""


def _file_ref(paper: Paper) -> str:
    """Two codes, so that a decision holds when the file is replaced and when it is moved."""
    upload = paper.upload
    return f"file-{digest(upload.name)[:8]}-{digest(upload.parts[-1], upload.copy and upload.copy.name)[:8]}"


def _apply_decisions(path: Path, encoding: str | None, owners: Owners, class_list: ClassList) -> list[dict[str, str]]:
    """Returns the lines that hold a decision."""
    from ..files.tables import name_key

    if len(path.read_bytes().strip().splitlines()) < 2:
        return []
    table = read_saved(path, _COLUMNS, encoding)
    headings = [name_key(column) if name_key(column) in _COLUMNS else column for column in table.cells.columns]
    accounts = {_account_ref(claim): claim for claim in owners.claims if claim.stamp}
    refs = [(paper, _file_ref(paper)) for claim in owners.claims for paper in claim.papers]
    clues = Clues(class_list, "\0")
    decided: dict[str, dict[str, str]] = {}
    for line, row in zip(table.lines, table.cells.iter_rows(), strict=True):
        cells = {heading: cell or "" for heading, cell in zip(headings, row, strict=True)}
        if not cells.get("student"):
            continue
        where = tr(f"{path.name}, line {line}: ", f"{path.name} 第 {line} 行：")
        student = _student(cells["student"], class_list, clues, where)
        # In brackets, an ID is safe from Excel.
        cells["student"] = f"[{student}] {class_list.roster[student]}" if student else NOBODY
        cells["ref"] = cells.get("ref") or _ref_by_name(cells.get("file", ""), refs, where)
        if decided.setdefault(cells["ref"], cells)["student"] != cells["student"]:
            raise InputError(
                where
                + tr(
                    "an earlier line with this `ref` says otherwise. For another file, leave `ref` empty.",
                    "前面有一行的 `ref` 相同，学生却不同。如果是另一个文件，请把 `ref` 留空。",
                )
            )
        if claim := accounts.get(cells["ref"]):
            claim.student, claim.is_decided = student, True
        elif paper := _paper(cells["ref"], refs):
            cells["file"] = paper.upload.name
            owners.decide(paper, student)
    return list(decided.values())


def _student(cell: str, class_list: ClassList, clues: Clues, where: str) -> str:
    if cell in (NOBODY, "－", "—"):
        return ""
    bracketed = re.match(r"[\[【](.+?)[\]】]", cell)
    wanted = id_key(bracketed[1] if bracketed else cell)
    found = [student for student in class_list.roster if id_key(student) == wanted] or list(clues.called(cell))
    if len(found) != 1:
        raise InputError(
            where
            + tr(
                f"{cell!r} is no one student on the class list. Type an ID in brackets, such as [007], "
                f"or {NOBODY} to leave the file out.",
                f"{cell!r} 对应不到名单上的某一名学生。请把学号写在方括号里，如 [007]；不批改这个文件则填 {NOBODY}。",
            )
        )
    return found[0]


def _ref_by_name(file: str, refs: list[tuple[Paper, str]], where: str) -> str:
    name = file.replace("\\", "/")
    found = [ref for paper, ref in refs if paper.upload.name == name]
    found = found or [ref for paper, ref in refs if paper.upload.name.endswith(f"/{name}")]
    if len(found) != 1:
        raise InputError(
            where
            + tr(
                f"{len(found)} files are called {file!r}. Give its path among the submissions, as summary.html does.",
                f"名为 {file!r} 的文件有 {len(found)} 个。请像 summary.html 那样，写出它在作业里的完整路径。",
            )
        )
    return found[0]


def _paper(wanted: str, refs: list[tuple[Paper, str]]) -> Paper | None:
    place, _, content = wanted.rpartition("-")
    found = [paper for paper, ref in refs if ref.startswith(f"{place}-")]
    found = found or [paper for paper, ref in refs if ref.endswith(f"-{content}")]
    return found[0] if len(found) == 1 and wanted.startswith("file-") else None
