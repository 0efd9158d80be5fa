"""What a learner has done: skills, worksheets' marks and where they stopped. docs/practice.md gives the format.

Each record is a small file of its own, replaced whole. So two open notebooks need no lock, and damage stays local.
"""

import os
import time
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from ..errors import InputError
from ..files.writing import read_json, safe_name, write_json
from ..language import LANGUAGES, tr
from .schedule import LEVELS, Standing

FORMAT = 1
STATE = ".course"


@dataclass(frozen=True)
class Marks:
    score: float
    points: float
    time: int
    code: str  # a digest of the notebook's code at that time
    questions: dict  # each one's score, or None, and a digest of the work behind it


@dataclass(frozen=True)
class Place:
    notebook: str  # from the course folder, such as "notebooks/en/03_precision_recall_f1.ipynb"
    section: str  # a heading in it, or empty
    time: int


Record = TypeVar("Record", Standing, Marks, Place)


def now() -> int:
    """In milliseconds since 1970, like every time in a record."""
    return time.time_ns() // 1_000_000


def is_building() -> bool:
    return os.environ.get("COURSE_BUILD") == "1"


def course_folder(start: Path | None = None) -> Path | None:
    """The course folder that holds `start`, by default the running notebook's folder."""
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents):
        # A copy that git or a hub made has no STATE yet.
        if (folder / STATE).is_dir() or any(any(folder.glob(f"notebooks/{each}/00_*.ipynb")) for each in LANGUAGES):
            return folder
    return None


class Progress:
    """The records of one course folder. With no folder, or while lessons are built, it reads and writes nothing.

    Reading passes over a damaged or newer file and adds a sentence to `problems`. Writing over one raises InputError.
    """

    def __init__(self, folder: Path | None) -> None:
        self._records = None if folder is None or is_building() else folder / STATE / "progress"
        self.problems: list[str] = []

    def skills(self) -> dict[str, Standing]:
        """Those that were ever asked, by lesson and name, such as "03-f1"."""
        return self._read_all("skills", Standing)

    def due_skills(self) -> list[str]:
        return [name for name, standing in self.skills().items() if standing.due <= now()]

    def worksheets(self) -> dict[str, Marks]:
        """The latest marks, by the worksheet's number and language, such as "03-en"."""
        return self._read_all("worksheets", Marks)

    def place(self) -> Place | None:
        return self._read_all("places", Place).get("latest")

    def record_answer(self, skill: str, right: bool, time: int) -> None:
        """An answer that is no later than the skill's last one has been counted before."""
        standing = self._read("skills", skill, Standing) or Standing()
        if time > standing.last:
            self._write("skills", skill, standing.after(right, time))

    def record_marks(self, worksheet: str, score: float, points: float, code: str, questions: dict) -> None:
        self._write("worksheets", worksheet, Marks(score, points, now(), code, questions))

    def record_place(self, notebook: str, section: str = "") -> None:
        self._write("places", "latest", Place(notebook, section, now()))

    def _read_all(self, part: str, kind: type[Record]) -> dict[str, Record]:
        found = {}
        for path in sorted(self._records.glob(f"{part}/*.json")) if self._records else ():
            try:
                found[path.stem] = _read_record(path, kind)
            except InputError as error:
                if str(error) not in self.problems:
                    self.problems.append(str(error))
        return found

    def _path(self, part: str, name: str) -> Path | None:
        return self._records / part / f"{safe_name(name)}.json" if self._records else None

    def _read(self, part: str, name: str, kind: type[Record]) -> Record | None:
        path = self._path(part, name)
        return _read_record(path, kind) if path and path.exists() else None

    def _write(self, part: str, name: str, record: Record) -> None:
        self._read(part, name, type(record))  # refuses a damaged or newer file
        if path := self._path(part, name):
            try:
                write_json(path, {"format": FORMAT} | asdict(record))
            except OSError as error:
                raise InputError(
                    tr(
                        f"Progress cannot be saved in {path}: {error.strerror}",
                        f"无法把进度保存到 {path}：{error.strerror}",
                    )
                ) from error


def _read_record(path: Path, kind: type[Record]) -> Record:
    try:
        data = read_json(path, FORMAT)
    except OSError as error:
        raise InputError(
            tr(f"{path} cannot be read: {error.strerror}", f"无法读取 {path}：{error.strerror}")
        ) from error
    values: dict[str, Any] = {each.name: data.get(each.name) for each in fields(kind)}
    types: dict[Any, Any] = {str: str, dict: dict, int: int | float, float: int | float}
    well_typed = all(isinstance(values[each.name], types[each.type]) for each in fields(kind))
    if not well_typed or values.get("level", "new") not in LEVELS:
        raise InputError(
            tr(
                f"{path} is damaged. Restore it from a backup, or delete it.",
                f"{path} 已损坏，请从备份中恢复，或者删除它。",
            )
        )
    return kind(**values)
