"""Keep the numbers of a draw, and mark by them later, whatever has happened to the question or the drawing rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..language import tr
from .definitions import Question
from .json_data import plain
from .judge import GENERATED_INPUTS, Key
from .keys import call_with, draw_key, make_key

Numbers = dict[str, Any]  # "given", and for a function "inputs"


def numbers_of(key: Key) -> Numbers:
    """All that chance decided. A function's edge cases are part of its definition, where they can be corrected."""
    return {"given": key.given, "inputs": key.inputs[:GENERATED_INPUTS]} if key.inputs else {"given": key.given}


def key_for(question: Question, numbers: Numbers) -> Key:
    given, inputs = numbers["given"], numbers.get("inputs", [])
    with naming_failures(question):
        inputs = [*inputs, *map(plain, call_with(question.edges, given))]
        try:
            return make_key(question, given, inputs)
        except ArithmeticError:  # a mistake that was declared after the draw may divide by zero for these numbers
            usable = {name: each for name, each in question.mistakes.items() if _can_be_made(each.answer, given)}
            return make_key(replace(question, mistakes=usable), given, inputs)


def _can_be_made(mistake: Any, given: dict[str, Any]) -> bool:
    try:
        call_with(mistake, given)
    except ArithmeticError:
        return False
    return True


def has_own_numbers(question: Question) -> bool:
    return question.given is not Question.given


def with_new_inputs(question: Question, given: dict[str, Any], trial: str) -> Key:
    """A function's key for these given values, with inputs drawn from `trial`."""
    return draw_key(replace(question, given=lambda rng: given), trial)


@contextmanager
def naming_failures(question: Question) -> Iterator[None]:
    """A definition is its author's code, so whatever it raises is theirs to put right."""
    try:
        yield
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(
            tr(f"The definition of {question.name} failed. {cause}", f"题目 {question.name} 的定义出错。{cause}")
        ) from error
