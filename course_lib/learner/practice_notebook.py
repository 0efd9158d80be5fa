"""The notebook that the home page's practice links open. Each of its cells works alone."""

import json
from pathlib import Path
from typing import Any

from .. import content
from ..language import current_language, tr


def path() -> str:
    return f"notebooks/{current_language()}/practice.ipynb"


def review_heading() -> str:
    return tr("Review", "复习")


def lesson_heading(number: str) -> str:
    return tr(f"Lesson {number}", f"第 {number} 课")


def self_test_heading() -> str:
    return tr("Self-test on the whole course", "结课自测")


def notebook_file() -> bytes:
    language = current_language()
    numbers = [Path(name).name[:2] for name in content.files("exercises", language) if name.endswith(".ipynb")]
    calls = {review_heading(): "cl.practice()"}
    calls |= {lesson_heading(number): f'cl.practice("{number}")' for number in numbers}
    calls[self_test_heading()] = "cl.self_test()"
    title = tr(
        "# Practice\n\nRun any cell. Each run brings new numbers.",
        "# 巩固练习\n\n任选一个单元格运行，每次的数字都不一样。",
    )
    cells: list[dict[str, Any]] = [{"cell_type": "markdown", "source": title}]
    for heading, call in calls.items():
        code = f'import course_lib as cl\n\ncl.use_language("{language}")\n{call}'
        cells.append({"cell_type": "markdown", "source": f"## {heading}"})
        cells.append({"cell_type": "code", "source": code, "outputs": [], "execution_count": None})
    notebook = {
        "cells": [cell | {"id": f"cell-{index}", "metadata": {}} for index, cell in enumerate(cells)],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
