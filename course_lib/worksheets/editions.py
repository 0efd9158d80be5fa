"""Every edition of the course's worksheets that was ever built, so that a saved copy keeps its marks."""

import json
import re
from pathlib import Path
from typing import Any

from .. import content
from ..errors import InputError
from ..files.writing import read_json, write_text
from ..language import LANGUAGES, current_language, tr
from ..questions.draws import in_words
from ..questions.judge import Key
from ..questions.sheets import PRACTICE, Sheet, definitions_in
from ..questions.stored_numbers import key_for, naming_failures, numbers_of, with_new_inputs
from ..sources.fields import filled
from ..sources.myst import read_source
from .markers import BEGIN, END

FORMAT = 1
SOURCES = content.ROOT / "solutions" / "src"


class Edition(Sheet):
    """A worksheet's questions. An archived one has the numbers that were printed, whatever the seed."""

    def __init__(self, record: dict[str, Any]) -> None:
        super().__init__("\n".join(record["definitions"]))
        self._record = record
        if "edition" in record:
            self.edition = record["edition"]

    def model_answer(self, name: str) -> str:
        """A written question's model answer, as Markdown in the current language."""
        written = [question.name for question in self.questions.values() if question.written]
        answers = self._record["model_answers"][current_language()]
        return filled(answers[written.index(name)], self.namespaces[name] | in_words(self.key(name).given))

    def _draw(self, name: str, seed: str, trial: str) -> Key:
        if "numbers" not in self._record:
            return super()._draw(name, seed, trial)
        question, numbers = self.questions[name], self._record["numbers"][name]
        if question.kind != "function" or trial == PRACTICE:
            return key_for(question, numbers)
        with naming_failures(question):
            return with_new_inputs(question, numbers["given"], trial)


def worksheet_sheet(number: str | int, edition: str | None = None) -> Edition:
    """The questions of a worksheet as they stood in an edition or, without one, as they stand now."""
    if edition is not None:
        for path in _archive_folder(SOURCES).glob("*.json"):
            if path.stem == f"{str(number).zfill(2)}-{edition}":
                return Edition(read_json(path, FORMAT))
    sheet = Edition(_texts(content.numbered(SOURCES, str(number))))
    if edition is not None and edition != sheet.edition:
        raise InputError(
            tr(
                "This copy is from another version of the course, newer than this one. Update the course to mark it.",
                "这份练习来自更新版本的课程。请先更新课程，才能给它评分。",
            )
        )
    return sheet


def is_archived(source: Path) -> bool:
    texts = _texts(source)
    path = _archive_path(source, Edition(texts))
    return path.exists() and texts.items() <= read_json(path, FORMAT).items()


def archive(source: Path) -> None:
    """Keep the source's edition. If it is there already, its copies get the newer hints and diagnoses."""
    if is_archived(source):
        return
    texts = _texts(source)
    sheet = Edition(texts)
    numbers = {name: numbers_of(sheet.key(name)) for name in sheet.questions}
    write_text(_archive_path(source, sheet), _record_text({"edition": sheet.edition} | texts, numbers))


def _texts(path: Path) -> dict[str, Any]:
    source = read_source(path)
    model_answers = {}
    for language in LANGUAGES:
        prose = "\n".join(cell.source for cell in source.cells_in(language) if cell.cell_type == "markdown")
        model_answers[language] = [text.strip() for text in re.findall(f"(?s){BEGIN}(.*?){END}", prose)]
    return {"definitions": definitions_in(source).split("\n"), "model_answers": model_answers}


def _record_text(texts: dict[str, Any], numbers: dict[str, Any]) -> str:
    """JSON in which each question's numbers take one line, not one line a number."""
    start = json.dumps({"format": FORMAT} | texts, indent=1, ensure_ascii=False).removesuffix("\n}")
    rows = ",\n".join(f'  "{name}": {json.dumps(own, ensure_ascii=False)}' for name, own in numbers.items())
    return f'{start},\n "numbers": {{\n{rows}\n }}\n}}\n'


def _archive_folder(sources: Path) -> Path:
    return sources.with_name("editions")


def _archive_path(source: Path, sheet: Sheet) -> Path:
    return _archive_folder(source.parent) / f"{source.name[:2]}-{sheet.edition}.json"
