"""The cells that the build adds to those an author wrote, in the current language."""

import base64
import html
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..language import current_language, tr
from ..questions.definitions import OPTION_ORDER, Question
from ..questions.draws import in_words
from ..questions.keys import call_with
from ..questions.sheets import Sheet
from ..questions.stored_numbers import naming_failures
from ..sources.fields import filled
from ..sources.myst import notebook_cell

WRITING_PROMPTS = {
    "en": "\n\n*Click in the box below, and type your answer.*",
    "zh": "\n\n*单击下面的输入框，写下你的回答。*",
}
_code = partial(notebook_cell, "code")
_prose = partial(notebook_cell, "markdown")


def links(path: Path, solved: bool) -> tuple[str, str]:
    """The way back, for the top of a course worksheet, and the way on, for its end. Empty for other sources."""
    language, number = current_language(), path.name[:2]
    sources = sorted(path.parent.parent.parent.glob("notebooks/src/[0-9][0-9]_*.md"))
    lessons = {source.name[:2]: f"../../notebooks/{language}/{source.stem}.ipynb" for source in sources}
    if number not in lessons:
        return "", ""
    lesson = tr(f"[lesson {number}]", f"[第 {number} 课]") + f"({lessons[number]})"
    top = tr(f"**Goes with:** {lesson}.", f"**对应课程**：{lesson}。")
    if solved:
        blank = f"../../exercises/{language}/{path.stem}.ipynb"
        own = tr(f"**Your own work:** [worksheet {number}]({blank}).", f"**你的作答**：[练习 {number}]({blank})。")
    else:
        solution = f"../../solutions/{language}/{path.stem}.ipynb"
        own = tr(f"**Compare:** [the solution]({solution}).", f"**对照**：[参考解答]({solution})。")
    end = [own, tr(f"**Look back:** {lesson}.", f"**复习**：{lesson}。")]
    if following := next((later for later in lessons if later > number), None):
        address = lessons[following]
        end.append(tr(f"**Next:** [lesson {following}]({address}).", f"**下一课**：[第 {following} 课]({address})。"))
    return top, " ".join(end)


def summary_cells(way_on: str) -> list[NotebookNode]:
    heading = tr("## Summary", "## 小结")
    return [_prose(f"{heading}\n\n{way_on}".strip()), _code("ws.summary()")]


def drawn_cells(question: Question, given: dict[str, Any], names: dict[str, Any]) -> list[NotebookNode]:
    """What a definition holds for the learner to read: its figure, its shuffled options and its answers' labels."""
    texts = []
    with naming_failures(question):
        figure = call_with(question.figure, in_words(given))
    if figure:
        # Inside the cell, since a hand-out travels as one file. JupyterLab shows no SVG from an attachment.
        picture = base64.b64encode(figure.svg.encode()).decode()
        texts.append(f'<img alt="{html.escape(figure.description)}" src="data:image/svg+xml;base64,{picture}">')
    options = zip(question.options, given.get(OPTION_ORDER, ()), strict=False)
    rows = [f"- **{letter}.** {tr(*question.shuffled[name].text)}" for letter, name in options]
    labels = zip(question.names, question.labels, strict=False)
    rows += [f"- `{name}`" + tr(": ", "：") + tr(*label) for name, label in labels]
    if rows:
        texts.append(filled("\n".join(rows), names))
    return [_prose(text) for text in texts]


def instruction_cells(path: Path, sheet: Sheet, handout: bool, way_back: str) -> list[NotebookNode]:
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
    return [_prose(f"{way_back}\n\n{steps}".strip()), _code(f"{imports}\n\nws = {call}")]


def _points(points: float) -> str:
    return tr(f"{points:g} point" + "s" * (points != 1), f"{points:g} 分")


def heading_cell(number: int, question: Question) -> NotebookNode:
    points = _points(question.points) + (tr(", in words", "，文字题") if question.written else "")
    return _prose(f"## {number}. {question.title}" + tr(f" ({points})", f"（{points}）"))


def nbgrader_metadata(grade_id: str, *, solution: bool, points: float | None = None) -> NotebookNode:
    fields = {"grade": points is not None, "grade_id": grade_id, "locked": not solution, "solution": solution}
    scored = {} if points is None else {"points": points}
    return nbformat.from_dict(fields | scored | {"schema_version": 3, "task": False})


def check_cell(question: Question, handout: bool) -> NotebookNode:
    code = f'ws.check("{question.name}")'
    if question.written:
        advice = tr("save (Ctrl+S), then run this to see a model answer", "先保存（Ctrl+S），再运行这里，对照参考答案")
        return _code(f"{code}  # {advice}")
    if question.hints and not handout:
        advice = tr("stuck? Set hints=1, then 2, ...", "卡住了？把 hints 改成 1、2……逐条看提示")
        code = f'ws.check("{question.name}", hints=0)  # {advice}'
    return _code(code, metadata={"nbgrader": nbgrader_metadata(question.name, solution=False, points=question.points)})


def add_writing_prompt(cells: list[NotebookNode]) -> None:
    if not cells or cells[-1].cell_type != "markdown":
        cells.append(_prose(""))
    cells[-1].source += WRITING_PROMPTS[current_language()]


def rubric_cell(question: Question) -> NotebookNode:
    rows = (f"| {tr(english, chinese)} | {points:g} |" for points, english, chinese in question.rubric)
    lead_in = tr("\n\n**A model answer**", "\n\n**参考答案**")
    return _prose("\n".join([tr("| Rubric | Points |", "| 评分标准 | 分值 |"), "|---|---|", *rows]) + lead_in)
