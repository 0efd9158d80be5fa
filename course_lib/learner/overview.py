"""Where a learner stands, and what to do next: the facts behind the home page and `course check`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from .. import content
from ..errors import InputError
from ..files.writing import digest
from ..language import current_language, tr
from ..runner.notebook_file import Notebook, read_notebook
from . import practice_notebook
from .issued import Issued
from .progress import Marks, Place, Progress, now
from .schedule import LEVELS, Standing


@dataclass(frozen=True)
class Link:
    text: str
    path: str  # from the course folder
    section: str = ""
    runs: bool = False  # the cell under the section's heading


@dataclass(frozen=True)
class Worksheet:
    path: str
    started: bool
    marks: Marks | None
    edited: bool  # since its last check

    @property
    def finished(self) -> bool:
        return bool(self.marks and self.marks.score >= self.marks.points and not self.edited)

    @property
    def wholly_marked(self) -> bool:
        scores = self.marks.questions.values() if self.marks and not self.edited else ()
        return bool(scores) and all(isinstance(each, dict) and each.get("score") is not None for each in scores)

    def __str__(self) -> str:
        if not self.marks:
            return tr("Not checked yet", "尚未检查") if self.started else tr("Not started", "未开始")
        score = f"{self.marks.score:g}/{self.marks.points:g}"
        if self.edited:
            return score + tr(", edited since", "（之后有改动）")
        return f"✓ {score}" if self.finished else score


@dataclass(frozen=True)
class Lesson:
    number: str
    title: str
    path: str
    last_section: str
    worksheet: Worksheet | None
    skills: list[Standing]  # those that were ever asked

    @property
    def due(self) -> int:
        return sum(skill.due <= now() for skill in self.skills)

    @property
    def practice(self) -> str:
        if not self.skills:
            return tr("Not tried", "未练习")
        good = sum(LEVELS[skill.level].wait > 0 for skill in self.skills)
        met = len(self.skills)
        standing = tr(f"{good} of {met} good", f"练过 {met} 项，掌握 {good} 项")
        return standing + (tr(f", {self.due} due", f"，{self.due} 项待复习") if self.due else "")

    @property
    def link(self) -> Link:
        return Link(tr(f"Lesson {self.title}", f"第 {self.number} 课{self.title[2:]}"), self.path)

    @property
    def worksheet_link(self) -> Link | None:
        text = tr(f"Worksheet {self.number}", f"练习 {self.number}")
        return Link(text, self.worksheet.path) if self.worksheet else None


@dataclass(frozen=True)
class Overview:
    lessons: list[Lesson]
    place: Link | None
    next_step: Link
    after_that: Link | None  # for a learner who would rather move on
    review: Link | None
    problems: list[str]


def code_digest(notebook: Notebook) -> str:
    """In any order, since a kernel is not told where a new cell stands."""
    return digest(sorted({cell.source.strip() for cell in notebook.cells if cell.cell_type == "code"} - {""}))[:16]


def read_overview(folder: Path) -> Overview:
    """In the current language. It reads the progress records and the notebooks, and runs nothing."""
    progress = Progress(folder)
    problems: list[str] = []
    lessons = list(_lessons(folder, progress, problems))
    place = _place(progress.place(), lessons)
    next_step, *later = _steps_from(place, lessons)
    due = sum(lesson.due for lesson in lessons)
    text = tr(f"Review {due} skill{'s' * (due > 1)}", f"复习 {due} 项技能")
    review = practice_link(text, practice_notebook.review_heading()) if due else None
    return Overview(lessons, place, next_step, later[0] if later else None, review, problems + progress.problems)


def practice_link(text: str, heading: str) -> Link:
    return Link(text, practice_notebook.path(), heading, runs=True)


def _lessons(folder: Path, progress: Progress, problems: list[str]) -> Iterator[Lesson]:
    issued, missing = Issued(folder), []

    def read(name: str) -> tuple[Notebook, bool]:
        """With whether it is a started worksheet. The original stands in for a copy that is missing or damaged."""
        copy, original = folder / name, content.ROOT / name
        try:
            notebook = _read(copy, copy.stat().st_mtime_ns)
            return notebook, name.startswith("exercises/") and not issued.is_unedited(name, original.read_bytes())
        except InputError as error:
            problems.append(f"{error} " + tr("Rename it to get a new copy.", "把它改名，下次启动时会得到一份新的。"))
        except FileNotFoundError:
            missing.append(name)
        return read_notebook(original), False

    language, skills, all_marks = current_language(), progress.skills(), progress.worksheets()
    worksheets = {Path(name).name[:2]: name for name in content.files("exercises", language) if name.endswith(".ipynb")}
    for name in content.files("notebooks", language):
        if not re.fullmatch(r"\d\d_\w+\.ipynb", Path(name).name):
            continue
        number, worksheet = Path(name).name[:2], None
        if path := worksheets.get(number):
            (notebook, started), marks = read(path), all_marks.get(f"{number}-{language}")
            edited = bool(marks and marks.code != code_digest(notebook))
            worksheet = Worksheet(path, started, marks if started else None, edited)
        prose = "\n".join(cell.source for cell in read(name)[0].cells if cell.cell_type == "markdown")
        title = re.search(rf"^# +({number}\b.*)", prose, re.MULTILINE)
        sections = ["", *re.findall(r"^#{2,3} +(.+)", prose, re.MULTILINE)]
        met = [standing for skill, standing in skills.items() if skill.startswith(f"{number}-")]
        yield Lesson(number, title[1] if title else number, name, sections[-1].strip(), worksheet, met)
    if missing:
        names = tr(", ", "、").join(missing)
        problems.append(tr(f"The next start brings what is missing: {names}", f"下次启动时会补上缺少的文件：{names}"))


@lru_cache(maxsize=64)
def _read(path: Path, _changed_at: int) -> Notebook:
    return read_notebook(path)


def _place(place: Place | None, lessons: list[Lesson]) -> Link | None:
    """A place in the other language leads to the top of its twin."""
    if not place:
        return None
    twin = re.sub(r"/\w+/", f"/{current_language()}/", place.notebook, count=1)
    for link in (link for lesson in lessons for link in (lesson.link, lesson.worksheet_link)):
        if link and link.path == twin:
            section = place.section if twin == place.notebook else ""
            return Link(link.text + (f" › {section}" if section else ""), link.path, section)
    return None


def _steps_from(place: Link | None, lessons: list[Lesson]) -> list[Link]:
    """What is left, in order: from the place, or else from the last lesson with any work, and then what was skipped."""
    steps: list[tuple[Link, bool]] = []  # each with whether it is done
    start = 0
    for lesson in lessons:
        sheet = lesson.worksheet
        if not place and (lesson.skills or (sheet and sheet.started)):
            start = len(steps) + bool(sheet and sheet.started)
        if place and place.path == lesson.path:
            read = place.section == lesson.last_section and (bool(lesson.skills) or not sheet)  # the quiz comes last
        else:
            read = bool(sheet and sheet.started)
        steps.append((lesson.link, read))
        if sheet and lesson.worksheet_link:
            steps.append((lesson.worksheet_link, sheet.finished))
    if place:
        start = [link.path for link, _ in steps].index(place.path)
        steps[start] = place, steps[start][1]
    ahead = [link for link, done in steps[start:] if not done]
    behind = [link for link, done in steps[:start] if not done and link.path.startswith("exercises/")]
    heading = practice_notebook.self_test_heading()
    return [*ahead, practice_link(heading, heading), *behind]
