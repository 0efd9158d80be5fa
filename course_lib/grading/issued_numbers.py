"""What a release gave each student. It is drawn once, and marked by ever after."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..language import tr
from ..questions.definitions import Question
from ..questions.judge import GENERATED_INPUTS, Key
from ..questions.keys import draw_inputs, generator
from ..questions.sheets import Sheet
from ..questions.stored_numbers import Numbers, has_own_numbers, key_for, naming_failures, with_new_inputs

EVERYONE = ""


@dataclass
class Issued:
    sheet: Sheet  # the questions as they were handed out, before any correction
    edition: str  # that of the practice copies with the same numbers, if it is not personal
    numbers: dict[str, dict[str, Numbers]] = field(default_factory=dict)  # by student, then by question
    _shared_keys: dict[str, Key] = field(default_factory=dict, init=False, repr=False)

    def add(self, student: str, draw: Callable[[Question], Numbers]) -> None:
        """Draw what this student does not have yet. Whatever is the same for the whole class is kept once."""
        for name, question in self.sheet.questions.items():
            own = self.numbers.setdefault(student if has_own_numbers(question) else EVERYONE, {})
            if name not in own:
                own[name] = draw(question)

    def of(self, student: str) -> dict[str, Numbers]:
        return self.numbers.get(EVERYONE, {}) | self.numbers.get(student, {})

    def key(self, question: Question, student: str, trial: str) -> Key:
        """The key of a question, which may have been corrected since, for the numbers that the student has."""
        numbers = self.of(student).get(question.name, {"given": {}})
        if question.kind != "function" or numbers["given"]:
            return self._key(question, numbers, trial)
        if question.name not in self._shared_keys:  # the slowest to make, and the same for the whole class
            self._shared_keys[question.name] = self._key(question, numbers, trial)
        return self._shared_keys[question.name]

    def _key(self, question: Question, numbers: Numbers, trial: str) -> Key:
        if question.kind != "function" or not self._has_other_cases(question, numbers["given"]):
            return key_for(question, numbers)
        # No student saw the inputs, so a teacher who finds them unfair may have others.
        without_mistakes = replace(question, mistakes={})
        with naming_failures(question):
            try:
                return with_new_inputs(question, numbers["given"], trial)
            except InputError:  # the new cases need not bring out every mistake
                inputs = with_new_inputs(without_mistakes, numbers["given"], trial).inputs
        return key_for(question, numbers | {"inputs": inputs[:GENERATED_INPUTS]})

    def _has_other_cases(self, question: Question, given: dict[str, Any]) -> bool:
        issued = self.sheet.questions[question.name]
        if question is issued:
            return False
        with naming_failures(question):
            before = draw_inputs(issued, given, generator("", ""))
            now = draw_inputs(question, given, generator("", ""))
        return repr(before[:GENERATED_INPUTS]) != repr(now[:GENERATED_INPUTS])

    def require_asked(self, corrected: Sheet) -> None:
        """Refuse a correction that expects an answer which the hand-outs did not ask for."""
        for question in corrected.checked:
            asked = self.sheet.questions.get(question.name)
            if not asked or not set(question.names) <= set(asked.names):
                raise InputError(
                    tr(
                        f"The hand-outs did not ask for {', '.join(question.names)} in a question {question.name}. "
                        "In questions.py, keep the names that they were made with.",
                        f"发出的作业里没有要求填写 {'、'.join(question.names)} 的题目 {question.name}。"
                        "请在 questions.py 中沿用发布时的名称。",
                    )
                )
