"""A worksheet's source to its exercise and solution notebooks. docs/questions.md describes the format."""

import ast
import re
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..errors import InputError
from ..language import LANGUAGES, in_language, tr
from ..questions.definitions import Question
from ..questions.draws import in_words
from ..questions.json_data import as_argument
from ..questions.sheets import PRACTICE, Sheet, definitions_in
from ..questions.stored_numbers import Numbers, key_for
from ..runner.layout import ANSWER_SUFFIX, FORMAT, FUNCTION_STUB, stamp
from ..sources.fields import filled
from ..sources.myst import FIELD, Source, in_one_language, read_source, require_twins
from .added_cells import (
    add_writing_prompt,
    check_cell,
    drawn_cells,
    heading_cell,
    instruction_cells,
    links,
    nbgrader_metadata,
    rubric_cell,
    summary_cells,
)
from .markers import BEGIN, without_solutions

RIGHT_ANSWERS = "right_answers"  # by name, for the fields between an answer's markers
_TAGS = {*LANGUAGES, "definition", "solution"}
DEFINES = re.compile(r"^(?:values|choice|function|written)\(\s*[\"'](\w+)", re.MULTILINE)


def exercise_notebook(
    path: Path, language: str, seed: str = PRACTICE, handout: bool = False, issued: dict[str, Numbers] | None = None
) -> NotebookNode:
    """Without answers. The checks of a `handout` only confirm that an answer is there, and need no definitions.

    Numbers that were `issued` earlier take the place of the seed's.
    """
    notebook = _notebook(path, language, seed, handout, issued, solved=False)
    stamp(notebook)
    return notebook


def solution_notebook(
    path: Path, language: str, seed: str = PRACTICE, handout: bool = False, issued: dict[str, Numbers] | None = None
) -> NotebookNode:
    """With the answers between their markers, the explanations and the rubrics. Not yet executed."""
    return _notebook(path, language, seed, handout, issued, solved=True)


def _notebook(
    path: Path, language: str, seed: str, handout: bool, issued: dict[str, Numbers] | None, solved: bool
) -> NotebookNode:
    if seed != PRACTICE and not handout:
        raise InputError("The practice checks know the public numbers only: personal numbers need handout=True.")
    source, sheet = _load(path, path.read_bytes())
    notebook = in_one_language(source, language)
    try:
        with in_language(language):
            intro, *sections = _sections(notebook.cells, sheet)
            cells = _opening(intro, solved)
            way_back, way_on = ("", "") if handout else links(path, solved)
            cells[1:1] = instruction_cells(path, sheet, handout, way_back)
            for number, (question, own) in enumerate(zip(sheet.questions.values(), sections, strict=True), start=1):
                given = issued[question.name]["given"] if issued else sheet.key(question.name, seed, seed).given
                cells.append(heading_cell(number, question))
                cells += _question_cells(question, own, sheet.namespaces[question.name], given, solved)
                if not (question.written and (handout or solved)):
                    cells.insert(_answer_index(cells, question) + 1, check_cell(question, handout))
            cells += summary_cells(way_on)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    for index, cell in enumerate(cells):
        cell.metadata.pop("tags", None)
        cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", f"cell-{index}")
    notebook.cells = cells
    edition = "handout" if handout else sheet.edition
    notebook.metadata.course.update(worksheet=path.stem, format=FORMAT, edition=edition)
    return notebook


def _opening(intro: list[NotebookNode], solved: bool) -> list[NotebookNode]:
    cells = [cell for cell in intro if solved or "solution" not in _tags(cell)]
    for cell in cells:
        without_solutions(cell.source, _refuse_answer)
    return cells


@lru_cache(maxsize=16)
def _load(path: Path, _content: bytes) -> tuple[Source, Sheet]:
    """Cached, because a class needs a notebook for each student."""
    source = read_source(path)
    require_twins(source, path.name)
    previous = None
    for cell in source.cells:
        where = f"{path.name}: the cell starting {cell.source[:50]!r}"
        if unknown := (set(_tags(cell)) - _TAGS) | (cell.metadata.keys() - {"tags"}):
            raise InputError(f"{where} has {min(unknown)!r}. Only the tags {', '.join(sorted(_TAGS))} are known.")
        if (
            source.bilingual
            and cell.language == "zh"
            and ("solution" in _tags(cell)) != ("solution" in _tags(previous))
        ):
            raise InputError(f'{where} and its twin must both have the tag "solution", or neither.')
        if ("definition" in _tags(cell) or DEFINES.search(cell.source)) and (
            _tags(cell) != ["definition"] or cell.cell_type != "code"
        ):
            raise InputError(f"{where} must be a code cell whose first line is `:tags: [definition]`.")
        if re.search(r"^\s*(\+\+\+|:?tags:|`+ *\{code)", cell.source, re.MULTILINE):
            raise InputError(f"{where} holds a cell break or a tags line that was not understood.")
        previous = cell
    return source, Sheet(definitions_in(source), path.parent)


def _tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def _refuse_answer(_: str) -> str:
    raise InputError("an answer stands before the first question's definition.")


def _sections(cells: list[NotebookNode], sheet: Sheet) -> list[list[NotebookNode]]:
    """The cells before the first definition, then those after each."""
    sections: list[list[NotebookNode]] = [[]]
    for cell in cells:
        if "definition" not in _tags(cell):
            sections[-1].append(cell)
        else:
            sections += [[] for _ in DEFINES.findall(cell.source)]
    if len(sections) != len(sheet.questions) + 1:
        raise InputError("each question needs its own call of values, choice, function or written, starting a line.")
    return sections


def _answer_index(cells: list[NotebookNode], question: Question) -> int:
    grade_ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells]
    return grade_ids.index(question.name + ANSWER_SUFFIX)


def _question_cells(
    question: Question, cells: list[NotebookNode], namespace: dict[str, Any], given: dict[str, Any], solved: bool
) -> list[NotebookNode]:
    names = namespace | in_words(given)
    right = key_for(question, {"given": given}).right if solved and question.kind != "function" else {}
    kept, answer_cells = [], 0
    for cell in cells:
        try:
            blank = _blanked(cell, question)
            if "solution" in _tags(cell):
                if blank is not None:
                    raise InputError('a cell tagged "solution" is left out whole, and takes no markers')
                if solved:
                    # As arrays, so that an explanation can work through the numbers.
                    arrays = {name: as_argument(value) for name, value in (in_words(given) | right).items()}
                    cell.source = filled(cell.source, names | arrays)
                    kept.append(cell)
                continue
            if blank is None:
                cell.source = filled(cell.source, names)
            else:
                answer_cells += 1
                kept += drawn_cells(question, given, names)
                cell.source = filled(cell.source, names | {RIGHT_ANSWERS: right}) if solved else filled(blank, names)
                points = question.points if question.written else None
                cell.metadata.nbgrader = nbgrader_metadata(question.name + ANSWER_SUFFIX, solution=True, points=points)
                if solved and question.written:
                    # As comments, the markers would otherwise show as headings.
                    cell.source = re.sub(r"(?m)^### (BEGIN|END) SOLUTION *$", r"<!-- \1 SOLUTION -->\n", cell.source)
                    kept.append(rubric_cell(question))
                elif question.written:
                    # Not Markdown: a double-click opens that without giving it the keyboard, and typing runs commands.
                    cell.cell_type = "raw"
                    add_writing_prompt(kept)
        except InputError as error:
            raise InputError(f"in the question {question.name}, {error}.") from None
        kept.append(cell)
    if answer_cells != 1:
        raise InputError(f"the question {question.name} needs one cell with {BEGIN!r}, and has {answer_cells}.")
    return kept


def _blanked(cell: NotebookNode, question: Question) -> str | None:
    """The source of an answer cell as the learner gets it. None for any other cell."""
    regions: list[str] = []
    assigned: set[str] = set()

    def stub(region: str) -> str:
        regions.append(region)
        if question.written:
            return ""
        if question.kind == "function":
            return f"{FUNCTION_STUB}  # " + tr("replace this line with your code", "把这一行换成你的代码")
        names = [name for name in question.names if name in _assigned_names(region)]
        assigned.update(names)
        remark = tr("  # in quotes", "  # 字母要加英文引号") if question.kind == "choice" else ""
        return "\n".join(f"{name} = ...{remark}" for name in names) or tr("# your code", "# 你的代码")

    blank = without_solutions(cell.source, stub)
    if not regions:
        return None
    if (cell.cell_type == "markdown") != question.written:
        raise InputError("a written answer stands in a prose cell, and any other answer in a code cell")
    if question.written and blank.strip():
        raise InputError("the model answer needs a cell to itself, with no text outside its markers")
    if question.kind == "function" and not re.search(rf"(?ms)^def {question.name}\(.*^ +{FUNCTION_STUB}", blank):
        raise InputError(f"the markers must stand inside `def {question.name}(...):`")
    if question.kind in ("values", "choice") and assigned != set(question.names):
        raise InputError(f"{', '.join(question.names)} must be assigned between the markers")
    return blank


def _assigned_names(region: str) -> set[str]:
    try:
        tree = ast.parse(textwrap.dedent(FIELD.sub("0", region)))
    except SyntaxError as error:
        raise InputError(f"the solution is not valid Python: {error}") from None
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
