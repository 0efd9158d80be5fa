"""Find each question's cells in a notebook that a learner may have rearranged."""

import re
import zlib
from typing import Any

FORMAT = 1
ANSWER_SUFFIX = "_answer"
FUNCTION_STUB = "raise NotImplementedError"
WRITTEN_STUBS = {"en": "*Double-click here and write your answer.*", "zh": "*双击这里，写下你的回答。*"}

_CHECK = re.compile(r"""^ws\.check\(\s*["'](\w+)["']""", re.MULTILINE)
_SECTION = re.compile(r"## (\d+\. |Summary|小结)")
_STUB = re.compile(rf"^\s*({FUNCTION_STUB}|\w+ = \.\.\.)\s*(#.*)?$", re.MULTILINE)


def fingerprint(line: str) -> str:
    return f"{zlib.crc32(line.strip().encode()):08x}"


def stamp(notebook: Any) -> None:
    """Note in a finished hand-out which lines it carries, so that a student's additions can be told from them."""
    lines = {line for cell in notebook["cells"] for line in cell["source"].splitlines()}
    notebook["metadata"]["course"]["issued"] = " ".join(sorted(set(map(fingerprint, lines))))


def answered_question(cell: Any, requests: dict[str, Any]) -> str | None:
    """The question whose answer cell this is. The cell's id stands in where an editor has dropped the metadata."""
    nbgrader = cell.metadata.get("nbgrader")
    label = str(nbgrader.get("grade_id") if isinstance(nbgrader, dict) else cell.get("id"))
    name = label.removesuffix(ANSWER_SUFFIX)
    return name if name != label and name in requests else None


def written_answer(cells: list[Any], name: str, requests: dict[str, Any]) -> str:
    """The text of the answer cell and its copies, with that of any cells added straight after it."""
    texts, inside = [], False
    for cell in cells:
        continues = inside and cell.cell_type != "code" and not _SECTION.match(cell.source)
        inside = answered_question(cell, requests) == name or continues
        if inside:
            texts.append(re.sub("|".join(map(re.escape, WRITTEN_STUBS.values())), "", cell.source).strip())
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def running_order(cells: list[Any], requests: dict[str, Any]) -> list[tuple[str | None, str | None]]:
    """Steps of (question or None, code). A step without code is the moment to collect that question's answer.

    That moment is the question's check, as in the notebook, so that later work may reuse a variable's name.
    Without a check it is just before the next question's code.
    """
    code = [(answered_question(cell, requests), cell.source) for cell in cells if cell.cell_type == "code"]
    gaps = [(name, len(_STUB.findall(source))) for name, source in code]
    fewest = {name: min(count for other, count in gaps if other == name) for name in {name for name, _ in gaps}}
    # An untouched copy of an answer cell must not wipe out the one that was filled in.
    code = [step for step, (name, count) in zip(code, gaps, strict=True) if not name or count == fewest[name]]
    moments, current = {}, None
    for index, (name, source) in enumerate(code):
        current = name or current
        if current:
            moments[current] = index
        for checked in _CHECK.findall(source):
            if checked == current or checked not in moments:
                moments[checked], current = index, None
    steps: list[tuple[str | None, str | None]] = []
    for index, step in enumerate(code):
        steps.append(step)
        steps += [(name, None) for name in requests if moments.get(name) == index and "names" in requests[name]]
    return steps
