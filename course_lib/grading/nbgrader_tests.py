"""What the hidden tests of an exported nbgrader assignment call. Exports outlive versions: keep the signature."""

import json
from collections.abc import Callable
from typing import Any

from ..questions.judge import judge
from ..questions.sheets import PRACTICE, Sheet
from ..questions.stored_numbers import key_for
from ..runner.collecting import collect
from .format_1_numbers import drawn


def scorer(definitions: str, trial: str, namespace: dict[str, Any], numbers: str = "") -> Callable[[str], float]:
    """`numbers` is the JSON of what was issued. A format 1 export has none."""
    sheet = Sheet(definitions)  # nbgrader runs the notebook beside the source's data files

    def score(name: str) -> float:
        """nbgrader takes a cell's result as partial credit, and an exception as 0."""
        question = sheet.questions[name]
        if numbers:
            key = key_for(question, json.loads(numbers)[name])
        else:
            key = key_for(question, drawn(question, trial if question.kind == "function" else PRACTICE))
        result = judge(key, collect(namespace, key.request()))
        if not result.score:
            raise AssertionError(result.message)
        return float(result.score)

    return score
