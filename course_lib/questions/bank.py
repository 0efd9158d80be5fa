"""The question bank: templates that each give any number of variants. docs/bank.md describes the format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from .. import content
from ..errors import InputError
from ..language import current_language, tr
from ..sources.fields import filled
from ..sources.myst import Cell, Source, parse, read_text, require_twins
from .definitions import OPTION_ORDER, Question
from .drawing import Figure
from .draws import in_words
from .json_data import as_argument
from .judge import Key
from .keys import call_with, draw_key
from .scope import Scope, Skill

_SPAN = re.compile(r"(\d{1,2})(?:-(\d{1,2}))?")


@dataclass(frozen=True)
class Variant:
    """One draw of a template, worded in one language. Its texts are Markdown, with formulas between dollar signs."""

    key: Key
    text: str
    figure: Figure | None  # shown after the text
    options: dict[str, str]  # by letter; empty unless it is a choice
    labels: dict[str, str]  # by the name of each number asked for; empty unless it asks for numbers
    code: str  # a function's solution, with its markers
    working: str


@dataclass(frozen=True, eq=False)
class Template:
    question: Question
    skill: Skill
    lesson: str  # "05", or empty in a teacher's own file
    source: Source  # the cells after its definition
    names: dict[str, Any]

    @property
    def name(self) -> str:
        return self.question.name

    @property
    def needs_code(self) -> bool:
        return self.question.kind == "function"

    def draw(self, seed: str) -> Variant:
        """The same seed gives the same numbers, on every machine and in both languages."""
        try:
            return self.variant(draw_key(self.question, seed))
        except Exception as error:  # the author's own code, which may fail in any way
            raise InputError(f"The definition of {self.name} failed. {type(error).__name__}: {error}") from error

    def variant(self, key: Key) -> Variant:
        """In the current language."""
        question, given = self.question, in_words(key.given)
        asking = self.names | given
        answers = {} if self.needs_code else key.right
        explaining = self.names | {name: as_argument(value) for name, value in (given | answers).items()}
        cells = self.source.cells_in(current_language())
        asked = [cell for cell in cells if "solution" not in cell.tags]

        order = zip(question.options, given.get(OPTION_ORDER, ()), strict=False)
        labels = [filled(tr(*label), asking) for label in question.labels] or [tr("Answer", "答案")]
        return Variant(
            key,
            text=_joined((cell for cell in asked if cell.cell_type == "markdown"), asking),
            figure=call_with(question.figure, given),
            options={letter: filled(tr(*question.shuffled[name].text), asking) for letter, name in order},
            labels=dict(zip(question.names, labels, strict=True)) if question.kind == "values" else {},
            code=_joined((cell for cell in asked if cell.cell_type == "code"), asking),
            working=_joined((cell for cell in cells if "solution" in cell.tags), explaining),
        )


def _joined(cells: Iterable[Cell], names: dict[str, Any]) -> str:
    return "\n\n".join(filled(cell.source, names) for cell in cells)


def lessons_in(span: str | int) -> list[str]:
    """The lessons with questions that "05", "01-06" or "01,03-05" names."""
    known = list(_bank_files())
    chosen: set[str] = set()
    for part in re.split(r"[,，、]", re.sub(r"[–—－~～]", "-", str(span)).replace(" ", "")):
        found = _SPAN.fullmatch(part)
        first, last = (found[1].zfill(2), (found[2] or found[1]).zfill(2)) if found else ("", "")
        within = [lesson for lesson in known if first <= lesson <= last]
        if last not in within:
            raise InputError(
                tr(
                    f'There are no questions for {span!r}. Give a lesson from {known[0]} to {known[-1]}, such as "05", '
                    'or a range such as "01-06".',
                    f'没有 {span!r} 的题目。请给出 {known[0]} 到 {known[-1]} 之间的课号（如 "05"），'
                    '或者一个范围（如 "01-06"）。',
                )
            )
        chosen.update(within)
    return sorted(chosen)


def _bank_files() -> dict[str, Path]:
    return {path.name[:2]: path for path in sorted((content.ROOT / "questions").glob("[0-9][0-9]_*.md"))}


def course_templates(span: str | int | None = None) -> list[Template]:
    """The templates of some lessons, or of all."""
    files = _bank_files()
    lessons = list(files) if span is None else lessons_in(span)
    return [template for lesson in lessons for template in read_templates(files[lesson], lesson)]


def read_templates(path: Path, lesson: str = "") -> list[Template]:
    """Those of one file, which may be a teacher's own."""
    return list(parse_templates(read_text(path), path.name, lesson))


@lru_cache(maxsize=32)
def parse_templates(text: str, name: str, lesson: str = "") -> tuple[Template, ...]:
    source = parse(text, name)
    require_twins(source, name)
    scope = Scope()
    cells_of: dict[str, list[Cell]] = {}
    current: list[Cell] = []  # what stands before the first question is a note to the file's reader
    try:
        for cell in source.cells:
            if "definition" not in cell.tags:
                current.append(cell)
            elif defined := scope.run(cell.source):
                if len(defined) > 1:
                    raise InputError(f"{defined[1].name} needs a definition cell of its own.")
                current = cells_of[defined[0].name] = []
        if not cells_of:
            raise InputError("There are no questions. Each needs a code cell with the line `:tags: [definition]`.")
        return tuple(_template(scope, scope.questions[each], cells, lesson) for each, cells in cells_of.items())
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _template(scope: Scope, question: Question, cells: list[Cell], lesson: str) -> Template:
    if problem := _problem(question, cells):
        raise InputError(f"the question {question.name} {problem}.")
    if question.skill and question.skill not in scope.skills:
        raise InputError(f'the question {question.name} needs a line such as skill("{question.skill}", "Its title").')
    skill = scope.skills.get(question.skill) or Skill(question.name, question.titles, ("", ""))
    return Template(question, skill, lesson, Source(cells), scope.names)


def _problem(question: Question, cells: list[Cell]) -> str:
    asked = [cell for cell in cells if "solution" not in cell.tags]
    has_code = any(cell.cell_type == "code" for cell in asked)
    if question.written:
        return "is a written one, which belongs in an assignment: the bank holds only what can be marked at once"
    if not any(cell.cell_type == "markdown" for cell in asked):
        return "has no text after its definition"
    if len(asked) == len(cells):
        return 'needs its working, in a cell tagged "solution"'
    if question.kind == "choice" and not question.shuffled:
        return "needs its options as a dict of option(...), so that they can be shuffled"
    if len(question.names) > 1 and not question.labels:
        return "asks for several numbers, and needs labels= to say which is which"
    if has_code != (question.kind == "function"):
        return "needs a code cell for its answer if it is a function, and none otherwise"
    return ""
