"""Write an exam's folder. A file that exists is never replaced: it may have been edited, printed or sat."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..errors import InputError
from ..files.writing import read_json, write_bytes, write_json
from ..language import in_language, tr
from ..questions.selection import Selection
from .moodle import moodle_xml
from .papers import key, paper
from .qti import qti_zip
from .versions import Exam, draw_exam

RECORD = "exam.json"
FORMAT = 1
USUAL_VERSIONS = 2


@dataclass(frozen=True)
class Outcome:
    exam: Exam
    language: str
    written: list[str]
    kept: list[str]


def write_exam(
    selection: Selection, out: Path, versions: int | None = None, language: str | None = None, seed: str | None = None
) -> Outcome:
    """Into a folder that holds this exam already, it writes only the missing files and any further versions."""
    if out.is_file():
        raise InputError(tr(f"{out} is a file. Name a folder.", f"{out} 是一个文件，请指定文件夹。"))
    record = read_json(out / RECORD, FORMAT) if (out / RECORD).exists() else {}
    earlier: dict[str, str] = record.get("versions", {})
    seed = seed or record.get("seed") or secrets.token_hex(8)
    language = language or record.get("language") or selection.language
    with in_language(language):
        exam = draw_exam(selection, max(versions or len(earlier) or USUAL_VERSIONS, len(earlier)), seed)
        fingerprints = {letter: exam.fingerprint(letter) for letter in exam.items[0].on_paper}
        if not earlier.items() <= fingerprints.items():
            raise InputError(
                tr(
                    f"{out} holds another exam: its lessons, questions, language or seed differ. "
                    "Choose another folder for --out.",
                    f"{out} 里已有另一套试卷（课号、题目、语言或种子不同）。请为 --out 另选一个文件夹。",
                )
            )
        makers: dict[str, Callable[[], bytes]] = {}
        for letter in fingerprints:
            makers[f"{letter}.docx"] = partial(paper, exam, letter)
            makers[f"{letter}-key.docx"] = partial(key, exam, letter)
        makers |= {"moodle.xml": partial(moodle_xml, exam), "qti.zip": partial(qti_zip, exam)}
        kept = [name for name in makers if (out / name).exists()]
        if foreign := [name for name in kept if name not in record.get("files", [])]:
            raise InputError(
                tr(
                    f"{out / foreign[0]} exists, and is no part of this exam. Choose another folder for --out.",
                    f"{out / foreign[0]} 已存在，而且不属于这套试卷。请为 --out 另选一个文件夹。",
                )
            )
        files = {name: make() for name, make in makers.items() if name not in kept}
    # The record comes first, so that the same command finishes a run that was cut short.
    details = {"seed": seed, "language": language, "versions": fingerprints, "files": list(makers)}
    write_json(out / RECORD, {"format": FORMAT, **details})
    for name, content in files.items():
        write_bytes(out / name, content)
    return Outcome(exam, language, list(files), kept)
