"""A worksheet's source to its exercise and solution notebooks. docs/questions.md describes the format."""

import ast
import re
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..errors import InputError
from ..language import LANGUAGES, current_language, in_language, tr
from ..questions.definitions import Question
from ..questions.json_data import as_argument
from ..questions.sheets import PRACTICE, Sheet, definitions_in
from ..runner.layout import ANSWER_SUFFIX, FORMAT, FUNCTION_STUB, WRITTEN_STUBS
from ..sources.fields import filled
from ..sources.myst import FIELD, Source, in_one_language, read_source, require_twins
from .markers import BEGIN, without_solutions

_TAGS = {*LANGUAGES, "definition", "solution"}
_DEFINES = re.compile(r"^(?:values|choice|function|written)\(\s*[\"'](\w+)", re.MULTILINE)


def exercise_notebook(path: Path, language: str, seed: str = PRACTICE, handout: bool = False) -> NotebookNode:
    """Without answers. The checks of a `handout` only confirm that an answer is there, and need no definitions."""
    return _notebook(path, language, seed, handout, solved=False)


def solution_notebook(path: Path, language: str, seed: str = PRACTICE, handout: bool = False) -> NotebookNode:
    """With the answers between their markers, the explanations and the rubrics. Not yet executed."""
    return _notebook(path, language, seed, handout, solved=True)


def _notebook(path: Path, language: str, seed: str, handout: bool, solved: bool) -> NotebookNode:
    if seed != PRACTICE and not handout:
        raise InputError("The practice checks know the public numbers only: personal numbers need handout=True.")
    source, sheet = _load(path, path.read_bytes())
    notebook = in_one_language(source, language)
    try:
        with in_language(language):
            intro, *sections = _sections(notebook.cells, sheet)
            opening = [cell for cell in intro if solved or "solution" not in _tags(cell)]
            for cell in opening:
                without_solutions(cell.source, _refuse_answer)
            cells = [*opening[:1], *_instructions(path, sheet, handout), *opening[1:]]
            for number, (question, own) in enumerate(zip(sheet.questions.values(), sections, strict=True), start=1):
                cells += [_heading(number, question), *_question_cells(question, own, sheet, seed, solved)]
                if not question.written:
                    cells.insert(_answer_index(cells, question) + 1, _check_cell(question, handout))
            cells += [new_markdown_cell(tr("## Summary", "## 小结")), new_code_cell("ws.summary()")]
    except ValueError as error:
        raise InputError(f"{path.name}: {error}") from None
    for index, cell in enumerate(cells):
        cell.metadata.pop("tags", None)
        cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", f"cell-{index}")
    notebook.cells = cells
    edition = "handout" if handout else sheet.edition
    notebook.metadata.course.update(worksheet=path.stem, format=FORMAT, edition=edition)
    return notebook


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
        if ("definition" in _tags(cell) or _DEFINES.search(cell.source)) and (
            _tags(cell) != ["definition"] or cell.cell_type != "code"
        ):
            raise InputError(f"{where} must be a code cell whose first line is `:tags: [definition]`.")
        if re.search(r"^\s*(\+\+\+|:?tags:|`+ *\{code)", cell.source, re.MULTILINE):
            raise InputError(f"{where} holds a cell break or a tags line that was not understood.")
        previous = cell
    return source, Sheet(definitions_in(source))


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
            sections += [[] for _ in _DEFINES.findall(cell.source)]
    if len(sections) != len(sheet.questions) + 1:
        raise InputError("each question needs its own call of values, choice, function or written, starting a line.")
    return sections


def _instructions(path: Path, sheet: Sheet, handout: bool) -> list[NotebookNode]:
    steps = tr(
        "Run the next cell first. Then, in each question, replace `...` or `raise NotImplementedError` with your "
        "answer, run that cell, and run the check below it. Give a rate as a number from 0 to 1: an expression such "
        "as `2 / 7` will do, and so will `0.286`.",
        "先运行下面的单元格。做每道题时，把 `...` 或 `raise NotImplementedError` 换成你的答案，运行该单元格，"
        "再运行紧随其后的检查。"
        "比率请写成 0 到 1 之间的数：可以写算式，如 `2 / 7`，也可以写小数，如 `0.286`。",
    )
    language = current_language()
    if handout:
        steps += tr(
            " The checks only show what you have answered: marks come after you hand in.",
            "这里的检查只显示你填了什么，提交之后才评分。",
        )
        answers = "".join(f'    {question.name}="{" ".join(question.names)}",\n' for question in sheet.checked)
        call = f'cl.handout(\n    "{language}",\n{answers})'
    else:
        steps += tr(
            " Check as often as you like: tries and hints cost nothing.", "可以反复检查，重试和看提示都不扣分。"
        )
        call = f'cl.worksheet("{path.name[:2]}", "{language}", edition="{sheet.edition}")'
    imports = "import numpy as np\n\nimport course_lib as cl"
    return [new_markdown_cell(steps), new_code_cell(f"{imports}\n\nws = {call}")]


def _points(points: float) -> str:
    return tr(f"{points:g} point" + "s" * (points != 1), f"{points:g} 分")


def _heading(number: int, question: Question) -> NotebookNode:
    points = _points(question.points) + (tr(", in words", "，文字题") if question.written else "")
    return new_markdown_cell(f"## {number}. {question.title}" + tr(f" ({points})", f"（{points}）"))


def _nbgrader(grade_id: str, *, solution: bool, points: float | None = None) -> NotebookNode:
    fields = {"grade": points is not None, "grade_id": grade_id, "locked": not solution, "solution": solution}
    scored = {} if points is None else {"points": points}
    return nbformat.from_dict(fields | scored | {"schema_version": 3, "task": False})


def _check_cell(question: Question, handout: bool) -> NotebookNode:
    code = f'ws.check("{question.name}")'
    if question.hints and not handout:
        advice = tr("stuck? Set hints=1, then 2, ...", "卡住了？把 hints 改成 1、2……逐条看提示")
        code = f'ws.check("{question.name}", hints=0)  # {advice}'
    return new_code_cell(code, metadata={"nbgrader": _nbgrader(question.name, solution=False, points=question.points)})


def _answer_index(cells: list[NotebookNode], question: Question) -> int:
    grade_ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells]
    return grade_ids.index(question.name + ANSWER_SUFFIX)


def _question_cells(
    question: Question, cells: list[NotebookNode], sheet: Sheet, seed: str, solved: bool
) -> list[NotebookNode]:
    given, right = {}, {}
    if question.kind != "function":
        key = sheet.key(question.name, seed)
        given, right = key.given, key.right
    kept, answer_cells = [], 0
    for cell in cells:
        is_explanation = "solution" in _tags(cell)
        try:
            blank = _blanked(cell, question)
            if is_explanation:
                if blank is not None:
                    raise InputError('a cell tagged "solution" is left out whole, and takes no markers')
                if solved:
                    # Arrays and the definitions' helpers, so that an explanation can work through the numbers.
                    numbers = {name: as_argument(value) for name, value in (given | right).items()}
                    cell.source = filled(cell.source, sheet.namespace | numbers)
                    kept.append(cell)
                continue
            cell.source = filled(cell.source if solved or blank is None else blank, given)
        except ValueError as error:
            raise InputError(f"in the question {question.name}, {error}.") from None
        kept.append(cell)
        if blank is not None:
            answer_cells += 1
            points = question.points if question.written else None
            cell.metadata.nbgrader = _nbgrader(question.name + ANSWER_SUFFIX, solution=True, points=points)
            if solved and question.written:
                # As comments, the markers would otherwise show as headings.
                cell.source = re.sub(r"(?m)^### (BEGIN|END) SOLUTION *$", r"<!-- \1 SOLUTION -->\n", cell.source)
                kept.insert(-1, _rubric(question))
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
            return WRITTEN_STUBS[current_language()]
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
    if question.written and blank.strip() != WRITTEN_STUBS[current_language()]:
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


def _rubric(question: Question) -> NotebookNode:
    rows = (f"| {tr(english, chinese)} | {points:g} |" for points, english, chinese in question.rubric)
    lead_in = tr("\n\n**A model answer**", "\n\n**参考答案**")
    return new_markdown_cell(
        "\n".join([tr("| Rubric | Points |", "| 评分标准 | 分值 |"), "|---|---|", *rows]) + lead_in
    )
