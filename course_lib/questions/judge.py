"""Marks and a diagnosis for one answer. The answer is plain data from another process, and may be anything."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from ..language import tr
from .definitions import Question
from .json_data import encodable, plain, shown
from .matching import each_float, letters, matches
from .misconceptions import GENERAL

Status = Literal["right", "partly", "wrong", "blank", "error", "written"]
MAX_EXAMPLE = 400
MAX_CODE = 4000
# For each slip of notation: how it rewrites a right number, and whether the result must match exactly.
_SLIPS: dict[str, list[tuple[Any, bool]]] = {
    "percentage": [
        (lambda x: 100 * x if abs(x) <= 1 else x, False),
        (lambda x: round(100 * x) if abs(x) <= 1 else x, True),
    ],
    "rounded_too_far": [(partial(round, ndigits=decimals), True) for decimals in (1, 2, 3)],
}


@dataclass(frozen=True)
class Key:
    """One draw of a question, with the right answer and each mistake's answer.

    For a function these are lists of outcomes, one per input: first the generated inputs, then the edge cases.
    """

    question: Question
    right: Any
    wrong: dict[str, Any]
    given: dict[str, Any] = field(default_factory=dict)
    inputs: list[list[Any]] = field(default_factory=list)

    def request(self) -> dict[str, Any]:
        """What to fetch from the learner's process. It holds no expected answer."""
        if self.question.written:
            return {"written": True}
        request: dict[str, Any] = {"names": list(self.question.names)}
        if self.question.kind == "function":
            request |= {"calls": self.inputs, "from_scratch": self.question.from_scratch}
        return request


@dataclass(frozen=True)
class Result:
    name: str
    points: float
    score: float | None
    status: Status
    misconception: str | None = None
    message: str = ""  # never holds an expected value
    example: str = ""  # a failing input with its expected result; for a written question, the learner's text
    marked: str = ""  # the values or the code that were judged


def diagnosis(question: Question, misconception: str) -> str:
    declared = question.mistakes.get(misconception)
    return tr(*(declared.diagnosis if declared else GENERAL[misconception]))


def judge(key: Key, answer: Any) -> Result:
    question = key.question
    if question.written:
        text = _part(answer, "text", str).strip()
        message = tr("To be marked by its rubric.", "按评分标准人工评分。") if text else _not_attempted()
        return Result(question.name, question.points, None, "written", message=message, example=text)
    result = _judge_function(key, answer) if question.kind == "function" else _judge_values(key, answer)
    result = replace(result, marked=_as_handed_in(question, answer))
    failure = _part(answer, "error", dict)
    if failure and result.status != "right" and not result.misconception:
        status: Status = "partly" if result.score else "error"
        return replace(result, status=status, message=_explain(failure), example="")
    return result


def _as_handed_in(question: Question, answer: Any) -> str:
    values = _part(answer, "values", dict)
    lines = [f"{name} = {shown(plain(values[name]))[:MAX_EXAMPLE]}" for name in question.names if name in values]
    return "\n".join(lines) or encodable(_part(answer, "code", str)[:MAX_CODE])


def _part(data: Any, name: str, kind: type) -> Any:
    value = data.get(name) if isinstance(data, dict) else None
    return value if isinstance(value, kind) else kind()


def _marked(
    question: Question, share: float, misconception: str | None = None, message: str = "", example: str = ""
) -> Result:
    status: Status = "right" if share == 1 else "partly" if share else "wrong"
    if misconception:
        message = tr(" ", "").join(filter(None, (diagnosis(question, misconception), message)))
    score = round(question.points * share, 2)
    return Result(question.name, question.points, score, status, misconception, message, example)


def _not_attempted() -> str:
    return tr("Not attempted yet.", "尚未作答。")


def _blank(question: Question) -> Result:
    return Result(question.name, question.points, 0, "blank", message=_not_attempted())


def _listed(names: list[str]) -> str:
    return tr(", ", "、").join(f"`{name}`" for name in names)


def _judge_values(key: Key, answer: Any) -> Result:
    question, sent = key.question, _part(answer, "values", dict)
    actual = {name: plain(sent[name]) for name in question.names if name in sent}
    if not actual:
        return _blank(question)
    if question.kind == "choice":
        return _judge_choice(key, letters(actual[question.name]))

    def agreeing(values: dict[str, Any]) -> set[str]:
        return {name for name in actual if matches(actual[name], values[name], question.exact)}

    right = agreeing(key.right)
    wrong = [name for name in actual if name not in right]
    missing = [name for name in question.names if name not in actual]
    explained = {}
    for name, values in key.wrong.items():
        telltale = {n for n in actual if not matches(values[n], key.right[n], question.exact)}
        if telltale and telltale <= agreeing(values) - right:
            explained[name] = len(telltale)
    misconception = max(explained, key=explained.__getitem__, default=None) or _slip(
        [(actual[name], key.right[name]) for name in wrong]
    )
    notes = []
    if wrong and (len(question.names) > 1 or not misconception):
        notes.append(tr(f"Not right yet: {_listed(wrong)}.", f"需要修改：{_listed(wrong)}。"))
    if not misconception:
        notes += [_wrong_form(name, actual[name], key.right[name]) for name in wrong]
    if missing:
        notes.append(tr(f"Still to do: {_listed(missing)}.", f"还没有填：{_listed(missing)}。"))
    return _marked(question, len(right) / len(question.names), misconception, tr(" ", "").join(filter(None, notes)))


def _wrong_form(name: str, actual: Any, expected: Any) -> str:
    if isinstance(expected, list) and not isinstance(actual, list):
        return tr(f"`{name}` should be a list or an array.", f"`{name}` 应该是列表或数组。")
    if isinstance(expected, int | float) and not isinstance(actual, int | float):
        return tr(
            f"`{name}` should be one number, but it is {shown(actual)[:60]}.",
            f"`{name}` 应该是一个数，现在却是 {shown(actual)[:60]}。",
        )
    return ""


def _slip(pairs: list[tuple[Any, Any]]) -> str | None:
    """A slip of notation that accounts for every one of these (actual, expected) pairs."""
    for name, rewritings in _SLIPS.items():
        if pairs and all(
            actual != 0 and any(matches(actual, each_float(expected, rewrite), exact) for rewrite, exact in rewritings)
            for actual, expected in pairs
        ):
            return name
    return None


def _judge_choice(key: Key, chosen: Any) -> Result:
    question = key.question
    right = key.right[question.name]
    if chosen == right:
        return _marked(question, 1)
    if chosen == "":
        return _blank(question)
    if not isinstance(chosen, str) or not set(chosen) <= set(question.options):
        options = tr(", ", "、").join(question.options)
        message = tr(
            f"Answer with a letter in quotes. The options are {options}.", f"请填写带引号的字母，可选：{options}。"
        )
        return _marked(question, 0, message=message)
    # Among several letters, a mistake is recognised by the ones that it adds or leaves out.
    errors = {name: set(values[question.name]) ^ set(right) for name, values in key.wrong.items()}
    made = [name for name, error in errors.items() if error and error <= set(chosen) ^ set(right)]
    misconception = max(made, key=lambda name: len(errors[name]), default=None)
    return _marked(question, 0, misconception, "" if misconception else tr("Not right yet.", "还不对。"))


def _same_outcome(actual: dict[str, Any], expected: dict[str, Any], exact: bool) -> bool:
    if "error" in expected:
        # A ValueError can mean anything, so there the message has to agree too.
        telling = ("type", "message") if expected["error"]["type"] in ("ValueError", "InputError") else ("type",)
        return "error" in actual and all(actual["error"].get(part) == expected["error"][part] for part in telling)
    return "value" in actual and matches(actual["value"], expected["value"], exact)


def _judge_function(key: Key, answer: Any) -> Result:
    question, name = key.question, key.question.name
    if _part(answer, "not_a_function", bool):
        message = tr(f"`{name}` should be a function, written with `def`.", f"`{name}` 应该是用 `def` 定义的函数。")
        return _marked(question, 0, message=message)
    calls = [
        {"error": error} if (error := _part(call, "error", dict)) else {"value": plain(call.get("value"))}
        for call in _part(answer, "calls", list)
        if isinstance(call, dict)
    ]
    if len(calls) != len(key.inputs):
        return _blank(question)
    if question.from_scratch and _part(answer, "libraries", list):
        return _marked(question, 0, "library_call")

    def agreeing(outcomes: list[dict[str, Any]]) -> set[int]:
        return {i for i, call in enumerate(calls) if _same_outcome(call, outcomes[i], question.exact)}

    everything, generated = set(range(len(calls))), set(range(len(calls) - len(question.edges)))
    failed = everything - agreeing(key.right)
    if not failed:
        return _marked(question, 1)
    # A wrong formula is known by the ordinary inputs, however the learner treats the edge cases.
    ordinary = failed & generated
    fits = {mistake: agreeing(outcomes) for mistake, outcomes in key.wrong.items()}
    candidates = [mistake for mistake, fit in fits.items() if fit >= (generated if ordinary else everything)]
    misconception = max(candidates, key=lambda mistake: len(fits[mistake]), default=None)
    smallest = min(ordinary or failed, key=lambda i: (len(shown(key.inputs[i])), i))
    error = calls[smallest].get("error")
    if not misconception and not any("error" in calls[i] for i in ordinary or failed):
        pairs = [(calls[i]["value"], key.right[i]["value"]) for i in ordinary or failed]
        if all(actual is None for actual, _ in pairs):
            misconception = "missing_return"
        elif ordinary and all(calls[i] == calls[0] for i in generated):
            misconception = "constant_result"
        else:
            misconception = _slip(pairs)
    if error:
        message = _explain(error)
    elif misconception:
        message = ""
    elif ordinary:
        message = tr("Your function gives a wrong result.", "函数的结果不对。")
    else:
        message = tr("Right on ordinary inputs, but not on an edge case.", "一般的输入都对了，但有一种边界情况不对。")
    example = _example(key, smallest, calls[smallest])
    if error and ordinary and not misconception:
        return Result(name, question.points, 0, "error", None, message, example)
    return _marked(question, 0 if ordinary else 0.5, misconception, message, example)


def _example(key: Key, index: int, call: dict[str, Any]) -> str:
    def argument(value: Any) -> str:
        return f"np.array({shown(value)})" if isinstance(value, list) else shown(value)

    pairs = zip(key.question.parameters, key.inputs[index], strict=False)
    lines = [
        f"{key.question.name}({', '.join(f'{name}={argument(value)}' for name, value in pairs)})",
        tr("expected: ", "应得到：") + shown(key.right[index]["value"]),
    ]
    if "value" in call:
        lines.append(tr("yours:    ", "你得到：") + shown(call["value"]))
    return "\n".join(line if len(line) < MAX_EXAMPLE else line[:MAX_EXAMPLE] + " ..." for line in lines)


def _explain(error: dict[str, Any]) -> str:
    kind, detail, code = (plain(_part(error, name, str)) for name in ("type", "message", "code"))
    line = plain(_part(error, "line", int))
    known = {
        "Timeout": tr(
            "Your code ran past the time limit. Look for a loop that never ends.",
            "代码运行超时。请检查是否有停不下来的循环。",
        ),
        "DeadKernel": tr(
            "Your code stopped Python itself, perhaps by using too much memory.",
            "代码使 Python 意外退出了，可能是占用的内存太多。",
        ),
        "StdinNotImplementedError": tr(
            "Your code waits for input(), and nobody is there to type. Write the value into the code.",
            "代码在等待 input()，但评分时没有人输入。请把值直接写在代码里。",
        ),
    }
    if kind in known:
        return known[kind]
    if kind == "_IncompleteInputError":  # Python 3.13 and later, for an unclosed bracket
        kind = "SyntaxError"
    where = tr(f" at line {line}, `{code}`", f"第 {line} 行 `{code}` ") if line else ""
    return tr(f"Your code raised {kind}{where}: {detail}", f"你的代码{where}引发了 {kind}：{detail}")
