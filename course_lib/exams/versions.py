"""Draw an exam. Every version asks the same templates, so all have the same skills, difficulty and marks."""

import math
import random
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from ..errors import InputError
from ..files.writing import digest
from ..language import tr
from ..questions.bank import Template, Variant, course_templates
from ..questions.judge import judge
from ..questions.selection import Selection

LETTERS = ascii_uppercase
MOST_BY_DEFAULT = 25
ONLINE_VARIANTS = 10
_TRIES = 30


@dataclass(frozen=True)
class Item:
    """One question of the exam, with its variant in each version on paper."""

    number: int
    template: Template
    seed: str
    on_paper: dict[str, Variant]

    @property
    def marks(self) -> float:
        return self.template.question.points

    @property
    def is_copyable(self) -> bool:
        """Whether two versions have the same answer, although they need not for want of letters."""
        answers = {digest(variant.key.right) for variant in self.on_paper.values()}
        return len(answers) < min(len(self.on_paper), len(self.template.question.options) or math.inf)

    @cached_property
    def online(self) -> list[Variant]:
        """All different, and drawn apart from those on paper."""
        found: dict[str, Variant] = {}
        for attempt in range(_TRIES):
            variant = _draw(self.template, f"{self.seed} online {attempt}")
            found.setdefault(_wording(variant), variant)
            if len(found) == ONLINE_VARIANTS:
                break
        return list(found.values())


@dataclass(frozen=True)
class Exam:
    title: str
    seed: str  # secret: with it, anyone can make the keys
    items: list[Item]
    left_out: list[str]  # the teacher's own programming tasks

    @property
    def marks(self) -> float:
        return sum(item.marks for item in self.items)

    @property
    def code(self) -> str:
        """Tells this exam from others on the same lessons, and gives nothing away."""
        return digest("code", self.seed)[:6].upper()

    def fingerprint(self, letter: str) -> str:
        """Changes with anything that makes a key unfit for an earlier paper."""
        variants = [item.on_paper[letter] for item in self.items]
        return digest(self.title, [(_wording(each), _answers(each), each.key.question.points) for each in variants])


def draw_exam(selection: Selection, versions: int, seed: str) -> Exam:
    """In the current language. Asking for more versions leaves the earlier ones as they were."""
    if versions > len(LETTERS):
        raise InputError(tr("There can be at most 26 versions, A to Z.", "最多只能出 26 套试卷（A 卷到 Z 卷）。"))
    bank = [template for lesson in selection.lessons for template in course_templates(lesson)]
    skills = {(template.lesson, template.skill) for template in bank if not template.needs_code}
    parts = selection.choose(min(len(skills), MOST_BY_DEFAULT), random.Random(seed), with_code=False)
    chosen = [template for templates in parts.values() for template in templates]
    asked = [template for template in chosen if not template.needs_code]
    if not asked:
        raise InputError(tr("An exam needs questions that are not programming tasks.", "试卷至少要有一道非编程题。"))
    items = [
        Item(number, template, seed, _versions(template, LETTERS[:versions], seed))
        for number, template in enumerate(asked, 1)
    ]
    return Exam(_title(selection), seed, items, [template.name for template in chosen if template.needs_code])


def _title(selection: Selection) -> str:
    if not selection.lessons:
        return selection.own_files[0].stem.replace("_", " ")
    lessons = selection.lessons_in_words
    return tr(f"Evaluating classifiers: exam on {lessons}", f"《分类器评估》{lessons}试卷")


def _versions(template: Template, letters: str, seed: str) -> dict[str, Variant]:
    """Each is the draw on which the earlier versions' answers earn least, and the version just before it above all."""
    drawn: list[Variant] = []

    def copied(variant: Variant) -> float:
        scores = [judge(variant.key, {"values": other.key.right}).score or 0 for other in drawn]
        return sum(scores) + sum(scores[-1:]) / 2

    for letter in letters:
        tried = []
        for attempt in range(_TRIES):
            tried.append(_draw(template, f"{seed} {letter} {attempt}"))
            if not copied(tried[-1]):
                break
        drawn.append(min(tried, key=copied))
    return dict(zip(letters, drawn, strict=True))


def _draw(template: Template, seed: str) -> Variant:
    variant = template.draw(seed)
    if not variant.options and not all(map(is_number, variant.key.right.values())):
        raise InputError(
            tr(
                f"In an exam, {template.name} must ask for numbers, but its answer is {variant.key.right}.",
                f"试卷中的 {template.name} 必须以数作答，而它的答案是 {variant.key.right}。",
            )
        )
    return variant


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _wording(variant: Variant) -> str:
    return digest(variant.text, variant.options, variant.labels, variant.figure and variant.figure.description)


def _answers(variant: Variant) -> list[str]:
    """The last digits of a float may differ between machines."""
    return [value if variant.options else f"{value:.9g}" for value in variant.key.right.values()]
