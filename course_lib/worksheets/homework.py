"""Write questions from the bank as the source of an assignment.

The class shares the templates, so everyone has the same skills and marks. Each student has their own draw of them.
"""

import ast
import random
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from pathlib import Path
from statistics import mean
from typing import Any

from ..errors import InputError
from ..files.writing import digest
from ..language import current_language, in_language, tr
from ..questions.bank import Template, lessons_in
from ..questions.judge import Key, judge
from ..questions.keys import draw_key, make_key
from ..questions.selection import Selection
from ..questions.sheets import PART_HEADING, definitions_in
from ..questions.stored_numbers import naming_failures
from ..sources.myst import Cell, read_source, read_text
from .markers import BEGIN, END
from .notebooks import DEFINES, RIGHT_ANSWERS

QUESTIONS_A_LESSON = 2
MOST_COPIED = 0.15  # of the marks, as estimated from a few draws: it leaves room below a quarter
_SEVERAL_LESSONS = re.compile(r"\d+( *[-–—－~～,，、] *\d+)+")


class Homework(Selection):
    @staticmethod
    def named(assignment: str, bank: Sequence[Path] = (), count: int | None = None) -> "Homework | None":
        """None if `assignment` names a worksheet or the source of an assignment."""
        if _SEVERAL_LESSONS.fullmatch(assignment.strip()) or (assignment.isdecimal() and (bank or count)):
            return Homework(tuple(lessons_in(assignment)), tuple(bank), count)
        path = Path(assignment).expanduser()
        if path.is_file() and path.suffix.lower() == ".md" and _is_bank_file(path) and not count:
            return Homework((), (path, *bank))
        if bank or count:
            raise InputError(
                tr(
                    "--bank and --questions go with lessons, such as 01-06.",
                    "--bank 和 --questions 要与课号范围（如 01-06）一起使用。",
                )
            )
        return None

    @property
    def name(self) -> str:
        return f"homework_{self.span}" if self.lessons else self.own_files[0].stem

    @property
    def _front_matter(self) -> str:
        return f"---\nhomework: {digest(self.lessons, self.count, [*map(read_text, self.own_files)])}\n---\n"

    def gave(self, source: str) -> bool:
        return source.startswith(self._front_matter)

    def source(self, language: str, seed: int | None = None) -> str:
        """Without a seed, each call chooses afresh."""
        usual_count = QUESTIONS_A_LESSON * len(self.lessons)
        parts = self.choose(usual_count, random.Random(seed), with_code=True, suits=_is_hard_to_copy)
        with in_language(language):
            return self._front_matter + "\n".join(map(_as_text, [self._title(), *_cells(parts)]))

    def _title(self) -> Cell:
        if not self.lessons:
            return Cell("markdown", tr("# Homework", "# 作业"))
        return Cell("markdown", tr(f"# Homework on {self.lessons_in_words}", f"# {self.lessons_in_words}作业"))


def _is_bank_file(path: Path) -> bool:
    """Only the functions of a bank file have answer cells."""
    source = read_source(path)
    answers = [cell.source for cell in source.cells if BEGIN in cell.source]
    has_others = re.search(r"(?m)^(values|choice)\(", definitions_in(source))
    return bool(has_others) and all(re.search(r"(?m)^def ", answer) for answer in answers)


def _is_hard_to_copy(templates: list[Template]) -> bool:
    marks = sum(template.question.points for template in templates)
    return sum(map(_copied_marks, templates)) <= MOST_COPIED * marks


@cache
def _copied_marks(template: Template) -> float:
    """What a classmate's perfect answer earns, on average."""
    question = template.question
    with naming_failures(question):
        keys = [draw_key(question, f"classmate {number}") for number in range(5 if template.needs_code else 16)]
        scores = []
        for mine, theirs in permutations(keys, 2):
            answer = {"calls": _their_calls(mine, theirs)} if template.needs_code else {"values": theirs.right}
            scores.append(judge(mine, answer).score or 0)
    return mean(scores)


def _their_calls(mine: Key, theirs: Key) -> list[dict[str, Any]]:
    """What the right function for a classmate's task gives on my inputs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            calls: list[dict[str, Any]] = make_key(replace(mine.question, mistakes={}), theirs.given, mine.inputs).right
    except Exception:  # it was not written for them, and may fail or warn in any way
        return []
    return calls


def _cells(parts: dict[Path, list[Template]]) -> list[Cell]:
    """Each file's code in its own order, without the questions that were not chosen, and without any working."""
    templates = [template for chosen in parts.values() for template in chosen]
    uses = Counter(name for template in templates for name in template.question.names)
    cells = []
    for path, chosen in parts.items():
        waiting = {template.name: template for template in chosen}
        if not waiting:
            continue
        helpers = [PART_HEADING.format(path.name)]
        for statement in _statements(path):
            defined = DEFINES.match(statement)
            if not defined:
                helpers.append(statement)
            elif template := waiting.pop(defined[1], None):
                is_shared = template.question.kind == "values" and any(uses[n] > 1 for n in template.question.names)
                number = templates.index(template) + 1 if is_shared else None
                cells += _question_cells(template, "\n\n".join([*helpers, statement]), number)
                helpers = []
        if helpers:
            cells.append(_definition("\n\n".join(helpers)))
        if waiting:
            raise InputError(f"{path.name}: {min(waiting)} needs a call of its own, with its name in quotes.")
    return cells


def _question_cells(template: Template, call: str, number: int | None) -> list[Cell]:
    """`number` goes after the names of its answers, where another question uses them too."""
    names = template.question.names
    if number:
        call += f'\nnumber_the_answers("{template.name}", {number})'
        names = tuple(f"{name}_{number}" for name in names)
    asked = [cell for cell in template.source.cells_in(current_language()) if "solution" not in cell.tags]
    if template.needs_code:
        return [_definition(call), *asked]
    lines = [f"{name} = {{= {RIGHT_ANSWERS}['{name}']!r =}}" for name in names]
    return [_definition(call), *asked, Cell("code", "\n".join([BEGIN, *lines, END]))]


def _statements(path: Path) -> list[str]:
    """The top-level statements of a file's definitions."""
    code = definitions_in(read_source(path))
    lines = code.split("\n")
    statements, start = [], 0
    for node in ast.parse(code).body:
        if isinstance(node, ast.Expr):  # a question's call must start its text
            start = max(start, node.lineno - 1)
        end = node.end_lineno or node.lineno
        statements.append("\n".join(lines[start:end]).strip())
        start = end
    return list(filter(None, statements))


def _definition(code: str) -> Cell:
    return Cell("code", code, {"tags": ["definition"]})


def _as_text(cell: Cell) -> str:
    if cell.cell_type == "markdown":
        return f"+++\n\n{cell.source}\n"
    tags = ":tags: [definition]\n" * ("definition" in cell.tags)
    return f"````{{code-cell}}\n{tags}{cell.source}\n````\n"
