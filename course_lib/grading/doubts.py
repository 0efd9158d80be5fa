"""Sentences for the teacher, wherever a careful person might have marked a notebook otherwise."""

from collections.abc import Iterator
from typing import Any

from ..language import tr
from ..questions.judge import Key, Result, judge
from ..runner.answers import Findings

_MAX_CODE = 200
_ABSENT_HERE = ("ModuleNotFoundError", "ImportError", "FileNotFoundError", "MemoryError", "DeadKernel")
_TYPING_SLIPS = ("SyntaxError", "IndentationError", "TabError", "_IncompleteInputError", "NameError")


def doubts(keys: dict[str, Key], findings: Findings) -> list[str]:
    found = []
    for name, key in keys.items():
        about = _about_words(name, findings) if key.question.written else _about_code(key, findings)
        found += [name + tr(": ", "：") + sentence for sentence in about]
    return found


def _about_words(name: str, findings: Findings) -> Iterator[str]:
    if findings.answers[name]["text"]:
        return
    if findings.layout.unplaced():
        yield tr(
            "no answer stands under the question, but the student added text elsewhere.",
            "题目下面没有回答，但学生在别处写了文字。",
        )
    elif findings.layout.may_hide_answer(name):
        yield tr(
            "the placeholder is gone and no answer was found. Look at the notebook.",
            "占位文字已被删除，却没有找到回答。请打开笔记本看一看。",
        )


def _about_code(key: Key, findings: Findings) -> Iterator[str]:
    name = key.question.name
    answer = findings.answers[name]
    result = judge(key, answer)
    is_misnamed = result.status != "right" and ("code" not in answer or findings.layout.has_lost(key.question.names))
    if is_misnamed and findings.layout.has_own_code(name):
        yield tr(
            "the student wrote code under the question, but did not give the result the name that was asked for.",
            "学生在题目下面写了代码，但没有把结果赋给题目要求的名字。",
        )
    elif result.status == "blank" and "code" in answer and findings.layout.has_own_code(name):
        yield tr(
            f"`{_code(answer)}` still holds the stub, so it counts as not answered.",
            f"`{_code(answer)}` 里还留着占位的代码，因此算作未作答。",
        )
    if rival := answer.get("rival"):
        other = judge(key, rival)
        # Away from the question, a name that is set again is most likely being used for something else.
        is_near = all(section == name for section in rival["sections"])
        if _score(other) > _score(result) or (is_near and _score(other) < _score(result)):
            yield tr(
                f"`{_code(answer)}` was marked, and earns {_score(result):g}. The student may have meant "
                f"`{_code(rival)}`, which would earn {_score(other):g}.",
                f"批改的是 `{_code(answer)}`，得 {_score(result):g} 分。"
                f"学生想提交的也可能是 `{_code(rival)}`，那样得 {_score(other):g} 分。",
            )
    if result.status == "right":
        return
    calls = answer.get("calls")
    errors = [part.get("error") for part in (answer, *(calls if isinstance(calls, list) else ())) if type(part) is dict]
    kinds = [error.get("type") for error in errors if isinstance(error, dict)]
    if "Timeout" in kinds:
        yield tr(
            "the code ran past the time limit. If it is only slow, grade again with a larger --timeout.",
            "代码运行超时。如果只是慢，请加大 --timeout 后重新批改。",
        )
    elif any(kind in _ABSENT_HERE for kind in kinds):
        yield tr(
            "the code needs a library, a file or memory that it did not get here. It may have worked for the student.",
            "代码所需的库、文件或内存在批改时没有得到，它在学生的电脑上也许能运行。",
        )
    elif "code" in answer and (slip := next((kind for kind in kinds if kind in _TYPING_SLIPS), None)):
        yield tr(
            f"`{_code(answer)}` fails with {slip}. It may be a right answer with a typing slip.",
            f"`{_code(answer)}` 引发了 {slip}。答案也许是对的，只是输入有误。",
        )


def _score(result: Result) -> float:
    return result.score or 0


def _code(answer: dict[str, Any]) -> str:
    code = " ".join(answer["code"].split())
    return code if len(code) <= _MAX_CODE else code[:_MAX_CODE] + " …"
