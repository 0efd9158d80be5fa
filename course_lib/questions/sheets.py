"""A worksheet's questions, read from the definition cells of its source."""

import hashlib
import json
from functools import cached_property, lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from ..metrics import Confusion, Sweep
from ..sources.myst import Source, read_source
from . import definitions as kinds
from . import draws
from .definitions import Question
from .judge import Key, Result, diagnosis, judge
from .keys import draw_key
from .matching import each_float
from .stored_numbers import has_own_numbers, naming_failures, with_new_inputs

PRACTICE = "practice"
_KINDS = (kinds.values, kinds.choice, kinds.function, kinds.written)
_HELPERS = (Confusion, Sweep, draws.cells, draws.predictions, draws.scored)


def definitions_in(source: Source) -> str:
    return "\n\n".join(cell.source.strip() for cell in source.cells if "definition" in cell.tags)


class Sheet:
    """`seed` chooses a learner's own numbers, and `trial` the inputs on which their functions are tried.

    `folder` is where the source's data files lie.
    """

    def __init__(self, definitions: str, folder: Path = Path()) -> None:
        self.definitions = definitions
        self.questions: dict[str, Question] = {}
        self.data_files: dict[str, Path] = {}  # by their names beside the notebook
        self.namespace: dict[str, Any] = {"np": np} | {helper.__name__: helper for helper in _HELPERS}
        self.namespace |= {kind.__name__: self._registering(kind) for kind in _KINDS}
        self.namespace["data_file"] = self._data_file
        self._folder = folder.absolute()
        self._drawn = lru_cache(maxsize=256)(self._draw)
        try:
            exec(compile(definitions, "<definitions>", "exec"), self.namespace)
        except Exception as error:
            last = f"after the question {list(self.questions)[-1]}" if self.questions else "at the first question"
            raise InputError(f"A definition failed {last}. {type(error).__name__}: {error}") from error
        if not self.questions:
            raise InputError("There are no questions. Each needs a code cell with the line `:tags: [definition]`.")

    @staticmethod
    def read(path: str | Path) -> "Sheet":
        return Sheet(definitions_in(read_source(Path(path))), Path(path).parent)

    @property
    def checked(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.written]

    @property
    def max_score(self) -> float:
        """Written questions are left out: a person marks those."""
        return sum(question.points for question in self.checked)

    @cached_property
    def edition(self) -> str:
        """Changes with whatever decides a mark. A better hint or diagnosis leaves it alone."""
        deciding = []
        for name, question in self.questions.items():
            key = self.key(name)
            rules = [question.names, question.points, question.options, question.exact, question.from_scratch]
            # The last digits of a float differ between machines.
            numbers = each_float([key.given, key.inputs, key.right], lambda x: f"{x:.9g}")
            deciding.append([name, rules, numbers])
        return hashlib.sha256(json.dumps(deciding).encode()).hexdigest()[:6]

    def key(self, name: str, seed: str = PRACTICE, trial: str = PRACTICE) -> Key:
        question = self.questions[name]
        if question.kind != "function":
            return self._drawn(name, seed, seed)
        return self._drawn(name, seed if has_own_numbers(question) else trial, trial)

    def request(self, name: str, trial: str = PRACTICE) -> dict[str, Any]:
        return self.key(name, trial=trial).request()

    def requests(self, trial: str = PRACTICE) -> dict[str, dict[str, Any]]:
        return {name: self.request(name, trial) for name in self.questions}

    def judge(self, answers: Any, seed: str = PRACTICE, trial: str = PRACTICE) -> list[Result]:
        answers = answers if isinstance(answers, dict) else {}
        return [judge(self.key(name, seed, trial), answers.get(name)) for name in self.questions]

    def diagnosis(self, name: str, misconception: str) -> str:
        return diagnosis(self.questions[name], misconception)

    def _draw(self, name: str, seed: str, trial: str) -> Key:
        question = self.questions[name]
        with naming_failures(question):
            key = draw_key(question, seed)
            return key if trial == seed else with_new_inputs(question, key.given, trial)

    def _data_file(self, name: str) -> Path:
        """Declare a file that goes wherever the notebook goes, and give its path to the definitions."""
        relative = PureWindowsPath(name)  # which reads both kinds of slash
        path = self._folder / relative.as_posix()
        if relative.anchor or ".." in relative.parts or not path.is_file():
            raise InputError(
                tr(
                    f"The data file {name} must lie in {self._folder}, or in a folder below it.",
                    f"数据文件 {name} 必须放在 {self._folder} 或它的子文件夹里。",
                )
            )
        self.data_files[relative.as_posix()] = path
        return path

    def _registering(self, kind: Any) -> Any:
        def define(*arguments: Any, **details: Any) -> None:
            question = kind(*arguments, **details)
            for other in self.questions.values():
                if other.name == question.name or set(other.names) & set(question.names):
                    raise InputError(f"{question.name} reuses a name from the question {other.name}.")
            self.questions[question.name] = question

        return define
