"""Choose the templates of a homework or an exam."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import content
from ..errors import InputError
from ..language import tr
from ..sources.myst import read_source
from .bank import Template, lessons_in, read_templates

FEWEST_QUESTIONS = 8
Suits = Callable[[list[Template]], bool]


@dataclass(frozen=True)
class Selection:
    """`count` questions on some lessons of the course, and every question of the teacher's own files."""

    lessons: tuple[str, ...]
    own_files: tuple[Path, ...] = ()
    count: int | None = None

    @property
    def language(self) -> str:
        return read_source(self.own_files[0]).language if self.own_files else "en"

    @property
    def span(self) -> str:
        first, last = self.lessons[0], self.lessons[-1]
        is_range = first != last and list(self.lessons) == lessons_in(f"{first}-{last}")
        return f"{first}-{last}" if is_range else "_".join(self.lessons)

    @property
    def lessons_in_words(self) -> str:
        span = self.span.replace("-", "–").replace("_", tr(", ", "、"))
        return tr(f"lesson{'s' * (len(self.lessons) > 1)} {span}", f"第 {span} 课")

    def choose(
        self, usual_count: int, rng: random.Random, with_code: bool, suits: Suits = lambda chosen: True
    ) -> dict[Path, list[Template]]:
        """Each file's templates, in its own order. The course's are chosen so that `suits` holds, where it can."""
        files = {lesson: content.numbered(content.ROOT / "questions", lesson) for lesson in self.lessons}
        own = {path: read_templates(path) for path in self.own_files}
        taken = {template.name for templates in own.values() for template in templates}
        pool = [t for lesson, path in files.items() for t in read_templates(path, lesson) if t.name not in taken]
        pool = [template for template in pool if with_code or not template.needs_code]
        if self.count and self.count > len(pool):
            raise InputError(
                tr(f"These lessons have only {len(pool)} questions.", f"这几课一共只有 {len(pool)} 道题。")
            )
        chosen = _spread(pool, self.count or max(FEWEST_QUESTIONS, usual_count), rng, suits)
        return {path: [t for t in pool if t in chosen and t.lesson == lesson] for lesson, path in files.items()} | own


def _spread(pool: list[Template], count: int, rng: random.Random, suits: Suits) -> list[Template]:
    """Evenly over skills, lessons and difficulties. A quarter have figures, and a quarter are functions if any are."""
    left = rng.sample(pool, len(pool))
    chosen: list[Template] = []
    for place in range(min(count, len(pool))):
        lessons = Counter(template.lesson for template in chosen)
        skills = Counter((template.lesson, template.skill) for template in chosen)
        levels = Counter(template.question.difficulty for template in chosen)
        wants_code = place % 4 == 1
        wants_figure = 4 * sum(bool(template.question.figure) for template in chosen) <= place
        ranked = sorted(
            left,
            key=lambda template: (
                template.needs_code != wants_code,
                skills[template.lesson, template.skill],
                lessons[template.lesson],
                wants_figure and not template.question.figure,
                levels[template.question.difficulty],
            ),
        )
        best = next((each for each in ranked if suits([*chosen, each])), ranked[0])
        chosen.append(best)
        left.remove(best)
    return chosen
