"""A worksheet's questions, read from the definition cells of its source."""

import hashlib
import json
import re
from functools import cached_property, lru_cache, partial
from pathlib import Path, PureWindowsPath
from typing import Any

from ..errors import InputError
from ..language import tr
from ..sources.myst import Source, read_source
from .definitions import Question
from .judge import Key, Result, diagnosis, judge
from .keys import draw_key
from .matching import each_float
from .renaming import number_the_answers
from .scope import Scope
from .stored_numbers import has_own_numbers, naming_failures, with_new_inputs

PRACTICE = "practice"
# Homework draws on several files of the bank, whose helpers may share names. Each file's part starts with this line.
PART_HEADING = "# ==== From {} ===="
_PART = re.compile(f"^(?={PART_HEADING.format('.+')}$)", re.MULTILINE)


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
        self.namespaces: dict[str, dict[str, Any]] = {}  # what each question's definition can see
        self._folder = folder.absolute()
        self._tasks: dict[tuple[str, str, str], Key] = {}
        self._drawn = lru_cache(maxsize=256)(self._draw)
        for part in filter(None, _PART.split(definitions)):
            scope = Scope()
            scope.names |= {"data_file": self._data_file, "number_the_answers": partial(number_the_answers, scope)}
            scope.run(part)
            for question in scope.questions.values():
                self._add(question)
                self.namespaces[question.name] = scope.names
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
            if trial == seed:
                return key
            task = (name, json.dumps(key.given), trial)  # a class has few different tasks
            if task not in self._tasks:
                self._tasks[task] = with_new_inputs(question, key.given, trial)
            return self._tasks[task]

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

    def _add(self, question: Question) -> None:
        for other in self.questions.values():
            if other.name == question.name or set(other.names) & set(question.names):
                raise InputError(f"{question.name} reuses a name from the question {other.name}.")
        self.questions[question.name] = question
