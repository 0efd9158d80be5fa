"""Give a question's answers other names, where two templates of the bank meet in one notebook."""

from dataclasses import replace
from functools import wraps
from typing import Any

from .scope import Scope


def number_the_answers(scope: Scope, name: str, number: int) -> None:
    """Ask for `recall_5` in place of `recall`."""
    question = scope.questions[name]

    def renamed(answer: Any) -> Any:
        if callable(answer):
            return wraps(answer)(lambda **given: renamed(answer(**given)))
        if isinstance(answer, dict) and len(question.names) > 1:
            return {f"{variable}_{number}": value for variable, value in answer.items()}
        return answer

    scope.questions[name] = replace(
        question,
        names=tuple(f"{variable}_{number}" for variable in question.names),
        answer=renamed(question.answer),
        mistakes={key: replace(mistake, answer=renamed(mistake.answer)) for key, mistake in question.mistakes.items()},
    )
