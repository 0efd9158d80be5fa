"""Marks and a diagnosis for one answer. The answer is plain data from another process, and may be anything."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..language import tr
from .definitions import OPTION_ORDER, Question
from .json_data import encodable, plain, shown
from .matching import is_rounding_of, letters, matches, telltales
from .misconceptions import GENERAL
from .slips import slip, wrong_form

Status = Literal["right", "partly", "wrong", "blank", "error", "written"]
GENERATED_INPUTS = 12
MAX_EXAMPLE = 400
MAX_CODE = 4000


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
    declared = question.mistakes.get(misconception) or question.shuffled.get(misconception)
    return tr(*(declared.diagnosis if declared and declared.diagnosis else GENERAL[misconception]))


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
        telltale = telltales(values, key.right, question.exact) & actual.keys()
        if telltale and telltale <= agreeing(values) - right:
            explained[name] = len(telltale)
    misconception = max(explained, key=explained.__getitem__, default=None) or slip(
        [(actual[name], key.right[name]) for name in wrong], _part(answer, "code", str)[:MAX_CODE]
    )
    notes = []
    if wrong and (len(question.names) > 1 or not misconception):
        notes.append(tr(f"Not right yet: {_listed(wrong)}.", f"需要修改：{_listed(wrong)}。"))
    if not misconception:
        notes += [wrong_form(name, actual[name], key.right[name]) for name in wrong]
    if missing:
        notes.append(tr(f"Still to do: {_listed(missing)}.", f"还没有填：{_listed(missing)}。"))
    return _marked(question, len(right) / len(question.names), misconception, tr(" ", "").join(filter(None, notes)))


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
    if question.shuffled and len(chosen) == 1:
        picked = key.given[OPTION_ORDER][question.options.index(chosen)]
        if picked in question.shuffled and question.shuffled[picked].diagnosis:
            return _marked(question, 0, picked)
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


def _is_only_rounded(calls: list[dict[str, Any]], right: list[dict[str, Any]], failed: set[int]) -> bool:
    """A function that ends in round(..., 2) is right, whether or not a tiny value happens to be among its results."""
    varies = any(call != calls[0] for call in calls[:GENERATED_INPUTS])
    return varies and all("value" in calls[i] and is_rounding_of(calls[i]["value"], right[i]["value"]) for i in failed)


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

    everything, generated = set(range(len(calls))), set(range(GENERATED_INPUTS))
    failed = everything - agreeing(key.right)
    if not failed or (not question.exact and _is_only_rounded(calls, key.right, failed)):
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
        if all(call.get("value") is None for call in calls):
            misconception = "missing_return"
        elif ordinary and all(calls[i] == calls[0] for i in generated):
            misconception = "constant_result"
        else:
            misconception = slip(pairs, _part(answer, "code", str)[:MAX_CODE] if ordinary else "")
    if error:
        message = _explain(error)
    elif misconception:
        message = ""
    elif form := wrong_form(f"{name}(...)", calls[smallest]["value"], key.right[smallest]["value"]):
        message = form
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
