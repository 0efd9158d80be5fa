"""Which variants a quiz, a practice session or the self-test holds, in a notebook or on the site."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Any

from ..files.writing import digest
from ..language import tr
from ..questions.bank import Template, Variant, course_templates, lessons_in
from . import cards
from .cards import Drawn, skill_id

ROUND = 10  # questions
TEST_QUESTIONS_A_LESSON = 2
FIXED_SEED = "course"  # for what is built, so that every build is the same
_QUIZ_VARIANTS = 4


@dataclass(frozen=True)
class Deal:
    """The variants of one widget. A `plan` lists those for each place in a round; without one, the schedule picks."""

    title: str
    drawn: list[Drawn]
    listed: list[Template]  # those whose skills' standing is shown
    plan: list[list[int]] | None = None
    only_met: bool = False  # ask only skills that were asked before
    offers_another: bool = True
    leads_to: str = ""  # the lesson whose practice the result points to

    def first_round(self) -> list[Variant]:
        return [self.drawn[place[0]][1] for place in self.plan or ()]

    def table(self, lessons_folder: str | None = None) -> dict[str, Any]:
        table = cards.table(self.drawn, self.listed, lessons_folder) | {
            "plan": self.plan,
            "length": len(self.plan) if self.plan else ROUND,
            "onlyMet": self.only_met,
            "offersAnother": self.offers_another,
            "leadsTo": self.leads_to,
        }
        # The browser finds a round in progress by this, so it changes with anything that the round depends on.
        return table | {"id": digest(self.title, table["cards"], self.plan, table["length"])[:16]}


def quiz_deal(lesson: str | int, seed: str) -> Deal:
    templates = askable(lesson)
    places = [draw([template], _QUIZ_VARIANTS, seed) for template in templates if template.question.quiz]
    drawn = [each for place in places for each in place]
    return Deal(tr("Quiz", "小测验"), drawn, templates, _plan(places), leads_to=templates[-1].lesson)


def self_test_deal(seed: str, variants: int) -> Deal:
    """Each lesson's skills are shared out among its questions, so that no skill is asked twice."""
    templates, places = askable(None), []
    for lesson in grouped(templates, lambda template: template.lesson).values():
        skills = list(grouped(lesson, skill_id).values())
        Random(seed).shuffle(skills)
        for start in range(TEST_QUESTIONS_A_LESSON):
            share = [template for skill in skills[start::TEST_QUESTIONS_A_LESSON] for template in skill]
            places.append(draw(share or lesson, variants, seed))
    Random(seed).shuffle(places)  # knowing a question's lesson is half its answer
    drawn = [each for place in places for each in place]
    return Deal(tr("Self-test", "结课自测"), drawn, templates, _plan(places), offers_another=False)


def practice_title(lessons: str | int | None) -> str:
    if lessons is None:
        return tr("Review", "复习")
    numbers = lessons_in(lessons)
    if len(numbers) == 1:
        return tr(f"Practice: lesson {numbers[0]}", f"巩固练习：第 {numbers[0]} 课")
    ends = f"{numbers[0]}-{numbers[-1]}"
    span = ends.replace("-", "–") if numbers == lessons_in(ends) else tr(", ", "、").join(numbers)
    return tr(f"Practice: lessons {span}", f"巩固练习：第 {span} 课")


def askable(lessons: str | int | None) -> list[Template]:
    return [template for template in course_templates(lessons) if not template.needs_code]


def grouped(templates: list[Template], key: Callable[[Template], str]) -> dict[str, list[Template]]:
    groups = defaultdict(list)
    for template in templates:
        groups[key(template)].append(template)
    return groups


def draw(templates: list[Template], count: int, seed: str) -> list[Drawn]:
    """Up to `count` different variants, from each template in turn."""
    order = Random(f"{seed} {templates[0].name}").sample(templates, len(templates))
    found: dict[object, Drawn] = {}
    # A template with few settings repeats itself, so it gets a few more draws.
    for number, template in enumerate(islice(cycle(order), 3 * count)):
        variant = template.draw(f"{seed} {number}")
        found.setdefault((variant.text, variant.figure, frozenset(variant.options.values())), (template, variant))
        if len(found) == count:
            break
    return list(found.values())


def _plan(places: list[list[Drawn]]) -> list[list[int]]:
    numbers = iter(range(sum(map(len, places))))
    return [[next(numbers) for _ in place] for place in places]
