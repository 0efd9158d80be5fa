"""A feedback page for each student, and the class summary for the teacher."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from .. import palette
from ..files.writing import digest, safe_name, write_text
from ..language import in_language, tr
from ..questions.definitions import Question
from ..questions.sheets import Sheet
from ..sources.rendering import rendered
from .edits import question_columns
from .entries import is_attempted
from .totals import Row

FEEDBACK = "feedback"
SUMMARY = "summary.html"
_BANDS = 10
_COMMONEST = 10
_GENERATOR = b'<meta name="generator" content="course grade">'

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"tr": tr, "palette": palette}
_templates.tests["attempted"] = is_attempted
_templates.filters["rendered"] = rendered
_templates.filters["number"] = lambda value: f"{round(value, 2):g}"
_templates.filters["with_code"] = lambda text: Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@dataclass(frozen=True)
class _Difficulty:
    number: int
    question: Question
    share: float
    blank: int


def write_pages(out: Path, title: str, sheet: Sheet, rows: list[Row]) -> dict[str, Path]:
    """Returns each student's feedback page."""
    pages = _page_names([row.entry.student for row in rows if _has_feedback(row)])
    for row in rows:
        if row.entry.student in pages:
            with in_language(row.entry.language):
                page = _templates.get_template("feedback.html").render(title=title, sheet=sheet, row=row)
            write_text(out / FEEDBACK / pages[row.entry.student], page)
    current = set(pages.values())
    for path in (out / FEEDBACK).glob("*.html"):
        if path.name not in current and _GENERATOR in path.read_bytes():
            path.unlink()
    links = {student: f"{FEEDBACK}/{name}" for student, name in pages.items()}
    summary = _templates.get_template("summary.html").render(
        title=title,
        sheet=sheet,
        rows=rows,
        links=links,
        columns=question_columns(sheet),
        prompts=_prompts(rows),
        **_statistics(sheet, rows),
    )
    write_text(out / SUMMARY, summary)
    return {student: out / link for student, link in links.items()}


def _has_feedback(row: Row) -> bool:
    has_work = bool(row.entry.paper) or row.score is not None
    return not row.entry.is_unowned and (has_work or "comment" in row.texts)


def _prompts(rows: list[Row]) -> dict[str, str]:
    """Each written question as most of the class's notebooks put it, since any one student may have changed it."""
    seen = Counter(prompt for row in rows if row.entry.paper for prompt in row.entry.paper.prompts.items())
    return dict(prompt for prompt, _ in reversed(seen.most_common()))


def _page_names(students: list[str]) -> dict[str, str]:
    """Windows and macOS take names that differ in letter case for one."""
    spellings = Counter(student.casefold() for student in students)
    return {s: safe_name(s) + (f"_{digest(s)[:6]}" if spellings[s.casefold()] > 1 else "") + ".html" for s in students}


def _statistics(sheet: Sheet, rows: list[Row]) -> dict[str, Any]:
    statuses, max_score = Counter(row.status for row in rows), max(row.max_score for row in rows)
    rows = [row for row in rows if row.status == "graded"]
    scores = [row.score or 0 for row in rows]
    shares = [(row.score or 0) / (row.max_score or 1) for row in rows]
    bands = Counter(min(int(round(_BANDS * share, 6)), _BANDS - 1) for share in shares)
    difficulties = []
    for number, question in enumerate(sheet.questions.values(), start=1):
        if marks := [mark for row in rows if (mark := row.marks[question.name]) is not None]:
            results = [result for row in rows if (result := row.entry.results.get(question.name))]
            blank = sum(not is_attempted(result) for result in results)
            difficulties.append(_Difficulty(number, question, statistics.fmean(marks) / question.points, blank))
    return {
        "statuses": statuses,
        "max_score": max_score,
        "mean": scores and statistics.fmean(scores),
        "median": scores and statistics.median(scores),
        "bands": [bands[band] for band in range(_BANDS)],
        "hardest": sorted(difficulties, key=lambda difficulty: difficulty.share),
        "misconceptions": _misconceptions(sheet, rows),
    }


def _misconceptions(sheet: Sheet, rows: list[Row]) -> list[tuple[str, int, list[int]]]:
    """Each diagnosis, with how many students got it and at which questions."""
    numbers = {name: number for number, name in enumerate(sheet.questions, start=1)}
    students: Counter[str] = Counter()
    questions: dict[str, set[int]] = {}
    for row in rows:
        made = [
            (sheet.diagnosis(r.name, r.misconception), r.name) for r in row.entry.results.values() if r.misconception
        ]
        students.update(dict.fromkeys((diagnosis for diagnosis, _ in made), 1))
        for diagnosis, name in made:
            questions.setdefault(diagnosis, set()).add(numbers[name])
    return [(diagnosis, count, sorted(questions[diagnosis])) for diagnosis, count in students.most_common(_COMMONEST)]
