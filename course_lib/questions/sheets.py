"""A worksheet's questions, read from the definition cells of its source."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..metrics import Confusion, Sweep
from ..sources.myst import Source, read_source
from . import definitions as kinds
from . import draws
from .definitions import Question
from .judge import Key, Result, diagnosis, judge
from .keys import draw_key

PRACTICE = "practice"
_KINDS = (kinds.values, kinds.choice, kinds.function, kinds.written)
_HELPERS = (Confusion, Sweep, draws.cells, draws.predictions, draws.scored)


def definitions_in(source: Source) -> str:
    return "\n\n".join(cell.source.strip() for cell in source.cells if "definition" in cell.tags)


class Sheet:
    """`seed` chooses a learner's own numbers, and `trial` the inputs on which their functions are tried."""

    def __init__(self, definitions: str) -> None:
        self.definitions = definitions
        self.questions: dict[str, Question] = {}
        self.namespace: dict[str, Any] = {"np": np} | {helper.__name__: helper for helper in _HELPERS}
        self.namespace |= {kind.__name__: self._registering(kind) for kind in _KINDS}
        self._drawn = lru_cache(maxsize=256)(self._draw)
        try:
            exec(compile(definitions, "<definitions>", "exec"), self.namespace)
        except Exception as error:
            last = f"after the question {list(self.questions)[-1]}" if self.questions else "at the first question"
            raise InputError(f"A definition failed {last}. {type(error).__name__}: {error}") from error
        if not self.questions:
            raise InputError("There are no questions. Each needs a code cell with the line `:tags: [definition]`.")

    @classmethod
    def read(cls, path: str | Path) -> "Sheet":
        return cls(definitions_in(read_source(Path(path))))

    @property
    def checked(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.written]

    @property
    def max_score(self) -> float:
        """Written questions are left out: a person marks those."""
        return sum(question.points for question in self.checked)

    @property
    def edition(self) -> str:
        """Changes when a copy made earlier would show other questions or numbers than the checks expect."""
        printed = [(q.name, q.names, q.kind != "function" and self.key(q.name).given) for q in self.checked]
        return hashlib.sha256(json.dumps(printed).encode()).hexdigest()[:6]

    def key(self, name: str, seed: str = PRACTICE, trial: str = PRACTICE) -> Key:
        return self._drawn(name, trial if self.questions[name].kind == "function" else seed)

    def request(self, name: str, trial: str = PRACTICE) -> dict[str, Any]:
        return self.key(name, trial=trial).request()

    def requests(self, trial: str = PRACTICE) -> dict[str, dict[str, Any]]:
        return {name: self.request(name, trial) for name in self.questions}

    def judge(self, answers: Any, seed: str = PRACTICE, trial: str = PRACTICE) -> list[Result]:
        answers = answers if isinstance(answers, dict) else {}
        return [judge(self.key(name, seed, trial), answers.get(name)) for name in self.questions]

    def diagnosis(self, name: str, misconception: str) -> str:
        return diagnosis(self.questions[name], misconception)

    def _draw(self, name: str, seed: str) -> Key:
        try:
            return draw_key(self.questions[name], seed)
        except Exception as error:
            raise InputError(f"The definition of {name} failed. {type(error).__name__}: {error}") from error

    def _registering(self, kind: Any) -> Any:
        def define(*arguments: Any, **details: Any) -> None:
            question = kind(*arguments, **details)
            for other in self.questions.values():
                if other.name == question.name or set(other.names) & set(question.names):
                    raise InputError(f"{question.name} reuses a name from the question {other.name}.")
            self.questions[question.name] = question

        return define
