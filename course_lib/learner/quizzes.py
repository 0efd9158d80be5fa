"""Quizzes, practice and the self-test in a notebook, where answers are saved in the learner's course folder."""

import secrets
from dataclasses import asdict
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from ..errors import InputError
from ..widgets.practice.table import Practice
from . import printed
from .cards import path_to_lessons, skill_id
from .deals import FIXED_SEED, Deal, askable, draw, grouped, practice_title, quiz_deal, self_test_deal
from .progress import Progress, course_folder, is_building, now
from .schedule import LEVELS, Standing

# These bound the wait for the first question, and the size of the saved notebook.
_SKILLS_A_CALL = 12
_CARDS_A_CALL = 48


def quiz(lesson: str | int) -> Practice:
    """A lesson's quiz, with new numbers on each call. Answers count towards your progress.

    lesson: its number, such as "03".

    >>> cl.quiz("03")
    <Quiz>
    """
    deal = quiz_deal(lesson, _seed())
    return _widget(deal, printed.quiz(deal.first_round()))


def practice(lessons: str | int | None = None) -> Practice:
    """Questions with new numbers, one at a time. Skills that you miss come back sooner, and known ones later.

    lessons: one, such as "05", or several, such as "01-06". Leave it out to review all that you have met.

    >>> cl.practice("01-03")
    <Practice: lessons 01–03>
    """
    seed, standings = _seed(), Progress(_folder()).skills()
    templates = askable(lessons)
    if lessons is None:
        met = {skill.partition("-")[0] for skill in standings} & {template.lesson for template in templates}
        templates = [template for template in templates if template.lesson in (met or {templates[0].lesson})]
    by_skill = grouped(templates, skill_id)
    skills = [skill for skill in by_skill if lessons is not None or skill in standings] or list(by_skill)
    skills = _most_urgent(skills, standings, seed)
    drawn = [each for skill in skills for each in draw(by_skill[skill], _CARDS_A_CALL // len(skills), seed)]
    return _widget(Deal(practice_title(lessons), drawn, templates, only_met=lessons is None))


def self_test() -> Practice:
    """Two questions on every lesson, and then your result by skill.

    >>> cl.self_test()
    <Self-test>
    """
    return _widget(self_test_deal(_seed(), variants=2))


def _widget(deal: Deal, markdown: str = "") -> Practice:
    markdown = markdown or printed.invitation(deal.title)
    return Practice(deal.title, deal.table(path_to_lessons()), markdown, partial(_record, _folder()))


def _most_urgent(skills: list[str], standings: dict[str, Standing], seed: str) -> list[str]:
    time = now()

    def urgency(skill: str) -> tuple[int, int]:
        standing = standings.get(skill, Standing())
        return max(standing.due, time), list(LEVELS).index(standing.level)

    return sorted(Random(seed).sample(skills, len(skills)), key=urgency)[:_SKILLS_A_CALL]


def _seed() -> str:
    return FIXED_SEED if is_building() else secrets.token_hex(8)


def _folder() -> Path:
    """A notebook outside any course folder keeps its progress beside it."""
    return course_folder() or Path.cwd()


def _record(folder: Path, answers: list[dict[str, Any]]) -> dict[str, Any]:
    progress = Progress(folder)
    refusals = []
    for answer in answers:
        try:
            progress.record_answer(answer["skill"], answer["right"], answer["time"])
        except InputError as error:
            refusals.append(str(error))
    skills = {skill: asdict(standing) for skill, standing in progress.skills().items()}
    return {"skills": skills, "problem": " ".join(dict.fromkeys(refusals + progress.problems))}
