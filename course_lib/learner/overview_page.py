"""The overview as the home page, and as text for a terminal."""

import unicodedata
from html import escape
from urllib.parse import quote

from ..language import current_language, tr
from . import practice_notebook
from .overview import Lesson, Link, Overview, practice_link


def _columns() -> list[str]:
    return [tr("Lesson", "课文"), tr("Worksheet", "练习"), tr("Quiz and practice", "小测验与巩固练习")]


def _next_label(overview: Overview) -> str:
    if overview.next_step == overview.place:
        return tr("Continue: ", "继续：")
    is_new = not overview.place and overview.next_step == overview.lessons[0].link
    return tr("Start: ", "开始：") if is_new else tr("Next: ", "下一步：")


def _other_steps(overview: Overview) -> list[tuple[str, Link]]:
    continues = overview.next_step == overview.place
    steps = [
        (tr("You stopped at: ", "上次学到："), None if continues else overview.place),
        (tr("Or move on: ", "或者往下学："), overview.after_that if continues else None),
        (tr("Due today: ", "今日复习："), overview.review),
    ]
    return [(label, link) for label, link in steps if link]


def as_text(overview: Overview) -> str:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

    rows = [_columns()]
    for lesson in overview.lessons:
        rows.append([lesson.title, *([str(lesson.worksheet), lesson.practice] if lesson.worksheet else ["", ""])])
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    table = [
        "".join(text + " " * (room + 2 - width(text)) for text, room in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
    steps = [(_next_label(overview), overview.next_step), *_other_steps(overview)]
    return "\n".join([*table, "", *(label + link.text for label, link in steps), *overview.problems])


def _anchor(link: Link, text: str = "", kind: str = "") -> str:
    target = f'href="#{quote(link.path)}" data-path="{escape(link.path)}" data-section="{escape(link.section)}"'
    return f'<a class="{kind}" {target}{" data-runs" * link.runs}>{escape(text or link.text)}</a>'


def _row(lesson: Lesson, overview: Overview) -> str:
    def cell(link: Link, text: str, touched: bool = True) -> str:
        place = overview.place
        anchor = _anchor(place if place and place.path == link.path else link, text)
        return f"<td>{anchor}</td>" if touched else f'<td class="course-untouched">{anchor}</td>'

    cells, paths = cell(lesson.link, lesson.title), [lesson.path]
    if lesson.worksheet and lesson.worksheet_link:
        practice = practice_link(lesson.practice, practice_notebook.lesson_heading(lesson.number))
        cells += cell(lesson.worksheet_link, str(lesson.worksheet), lesson.worksheet.started)
        cells += cell(practice, lesson.practice, bool(lesson.skills))
        paths.append(lesson.worksheet.path)
    else:
        cells += "<td></td><td></td>"
    current = ' aria-current="step"' if overview.next_step.path in paths else ""
    return f"<tr{current}>{cells}</tr>"


def as_html(overview: Overview) -> str:
    """Its links work through the script in launcher/jupyter/page/home.js."""
    language, self_test = current_language(), practice_notebook.self_test_heading()
    references = [
        Link(tr("Glossary", "术语表"), f"handbook/{language}/glossary.md"),
        Link(tr("Formula sheet", "公式速查"), f"handbook/{language}/formulas.md"),
        practice_link(self_test, self_test),
    ]
    saving = tr(
        "Your work is saved as you go, so you can stop at any moment.",
        "你的作答和进度都会自动保存，随时可以停下。",
    )
    parts = [
        f"<h1>{tr('Evaluating classifiers', '分类器评估')}</h1>",
        f"<p>{_anchor(overview.next_step, _next_label(overview) + overview.next_step.text, 'course-next')}</p>",
        *(f"<p>{label}{_anchor(link)}</p>" for label, link in _other_steps(overview)),
        *(f'<p class="course-problem">{escape(problem)}</p>' for problem in overview.problems),
        f"<table><tr>{''.join(f'<th>{column}</th>' for column in _columns())}</tr>",
        *(_row(lesson, overview) for lesson in overview.lessons),
        f"</table><p>{' · '.join(map(_anchor, references))}</p><p>{saving}</p>",
    ]
    return f'<main lang="{tr("en", "zh-CN")}">{"".join(parts)}</main>'
