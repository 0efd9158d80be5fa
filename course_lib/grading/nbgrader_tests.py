"""What the hidden tests of an exported nbgrader assignment call. Exports outlive versions: keep the signature."""

from collections.abc import Callable
from typing import Any

from ..questions.judge import judge
from ..questions.sheets import Sheet
from ..runner.collecting import collect


def scorer(definitions: str, trial: str, namespace: dict[str, Any]) -> Callable[[str], float]:
    sheet = Sheet(definitions)

    def score(name: str) -> float:
        """nbgrader takes a cell's result as partial credit, and an exception as 0."""
        result = judge(sheet.key(name, trial=trial), collect(namespace, sheet.request(name, trial)))
        if not result.score:
            raise AssertionError(result.message)
        return float(result.score)

    return score
