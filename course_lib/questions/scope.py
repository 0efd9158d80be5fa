"""Run definition cells: the names that they can use, and the questions and skills that they define."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from ..metrics import Confusion, Sweep
from . import definitions, draws, figures
from .definitions import Question, Text, Twin, twin
from .keys import NOT_THIS_TIME

_KINDS = (definitions.values, definitions.choice, definitions.function, definitions.written)
_HELPERS = (Confusion, Sweep, tr, definitions.option, draws.cells, draws.predictions, draws.scored)
_SETTINGS = (draws.pick, draws.scene, draws.words)


@dataclass(frozen=True)
class Skill:
    name: str
    titles: Twin
    sections: Twin  # the heading under which the lesson teaches it

    @property
    def title(self) -> str:
        return tr(*self.titles)

    @property
    def section(self) -> str:
        return tr(*self.sections)


class Scope:
    """The one namespace that a source's definition cells share."""

    def __init__(self) -> None:
        self.questions: dict[str, Question] = {}
        self.skills: dict[str, Skill] = {}
        self.names: dict[str, Any] = {"np": np, "figures": figures, "NOT_THIS_TIME": NOT_THIS_TIME}
        self.names |= {helper.__name__: helper for helper in (*_HELPERS, *_SETTINGS)}
        self.names |= {kind.__name__: self._registering(kind) for kind in _KINDS}
        self.names["skill"] = self._skill

    def run(self, code: str) -> list[Question]:
        """The questions that this code adds."""
        before = len(self.questions)
        try:
            exec(compile(code, "<definitions>", "exec"), self.names)
        except Exception as error:  # the author's own code, which may fail in any way
            last = f"after the question {list(self.questions)[-1]}" if self.questions else "at the first question"
            raise InputError(f"A definition failed {last}. {type(error).__name__}: {error}") from error
        return list(self.questions.values())[before:]

    def _skill(self, name: str, title: Text, section: Text = "") -> None:
        self.skills[name] = Skill(name, twin(title), twin(section))

    def _registering(self, kind: Callable[..., Question]) -> Callable[..., None]:
        def define(*arguments: Any, **details: Any) -> None:
            question = kind(*arguments, **details)
            if question.name in self.questions:
                raise InputError(f"{question.name} reuses a name: each question needs its own.")
            self.questions[question.name] = question

        return define
