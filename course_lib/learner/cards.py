"""Variants of the bank's templates as cards: plain data that the practice script shows and looks answers up in."""

import os
import re
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .. import content
from ..language import current_language, tr
from ..questions.bank import Template, Variant
from ..questions.judge import diagnosis, judge
from ..questions.verdicts import Ranges, patterns, right_ranges
from ..sources.rendering import rendered
from .progress import course_folder, is_building
from .schedule import LEVELS

Drawn = tuple[Template, Variant]


def skill_id(template: Template) -> str:
    return f"{template.lesson}-{template.skill.name}"


def table(drawn: list[Drawn], listed: list[Template], lessons_folder: str | None) -> dict[str, Any]:
    """The cards, with the skills of the `listed` templates. `lessons_folder` is the path to the lessons' notebooks."""
    diagnoses: list[str] = []  # many cards share each one
    cards = [_card(template, variant, diagnoses) for template, variant in drawn]
    return {
        "cards": cards,
        "diagnoses": diagnoses,
        "skills": list({skill_id(template): _skill(template, lessons_folder) for template in listed}.values()),
        "levels": {
            name: asdict(level) | {"title": tr(*level.titles), "urgency": place}
            for place, (name, level) in enumerate(LEVELS.items())
        },
    }


def _card(template: Template, variant: Variant, diagnoses: list[str]) -> dict[str, Any]:
    key = variant.key

    def place_of(misconception: str | None) -> int | None:
        if misconception is None:
            return None
        text = _html(diagnosis(key.question, misconception))
        if text not in diagnoses:
            diagnoses.append(text)
        return diagnoses.index(text)

    def option(letter: str, text: str) -> dict[str, Any]:
        result = judge(key, {"values": {template.name: letter}})
        right = result.status == "right"
        return {"letter": letter, "text": _html(text), "right": right, "why": place_of(result.misconception)}

    def by_box(ranges: Ranges) -> list[tuple[int, Any]]:
        return [(key.question.names.index(name), each) for name, each in ranges.items()]

    card = {
        "template": f"{template.lesson}-{template.name}",
        "lesson": template.lesson,
        "skill": skill_id(template),
        "difficulty": key.question.difficulty,
        "text": _html(variant.text),
        "figure": variant.figure and asdict(variant.figure),
        "working": _html(variant.working),
    }
    if variant.options:
        return card | {"options": [option(*each) for each in variant.options.items()]}
    right = right_ranges(key)
    return card | {
        "boxes": [
            {"label": _html(label), "inPercent": "%" in label, "right": right[name]}
            for name, label in variant.labels.items()
        ],
        "counts": all(isinstance(value, int) and value >= 0 for value in key.right.values()),
        "patterns": [
            {"why": place_of(each.misconception), "within": by_box(each.within), "outside": by_box(each.outside)}
            for each in patterns(key)
        ],
    }


@lru_cache(maxsize=4096)
def _html(markdown: str) -> str:
    return str(rendered(markdown)).strip()


@cache
def _lesson_name(lesson: str) -> str:
    return content.numbered(content.ROOT / "questions", lesson).stem


def _skill(template: Template, lessons_folder: str | None) -> dict[str, Any]:
    lesson, heading = template.lesson, template.skill.section.replace("`", "")
    # JupyterLab and the site each have their own way to name a heading.
    in_notebook = quote(heading.replace(" ", "-"))
    on_site = re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))
    return {
        "id": skill_id(template),
        "title": template.skill.title,
        "section": tr(f"Lesson {lesson}: {heading}", f"第 {lesson} 课：{heading}"),
        "notebook": lessons_folder and f"{lessons_folder}/{_lesson_name(lesson)}.ipynb#{in_notebook}",
        "page": f"{_lesson_name(lesson)}.html#{on_site}",
    }


def path_to_lessons() -> str | None:
    """From the running notebook to the lessons of its course folder, if it is in one."""
    if is_building():
        return "."
    course = course_folder()
    if course is None:
        return None
    return "./" + Path(os.path.relpath(course / "notebooks" / current_language())).as_posix()
