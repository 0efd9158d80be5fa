"""Which question each cell belongs to, and which words are the student's own."""

import re
import zlib
from collections.abc import Collection
from typing import Any

from .notebook_file import Cell, Notebook
from .statements import Code, split

FORMAT = 1
ANSWER_SUFFIX = "_answer"
FUNCTION_STUB = "raise NotImplementedError"
# Format 1 has these where later notebooks have an empty raw cell.
WRITTEN_STUBS = {"en": "*Double-click here and write your answer.*", "zh": "*双击这里，写下你的回答。*"}

_HEADING = re.compile(r"## (?:(\d{1,4})\. |Summary|小结)")
_WRITTEN_HEADING = re.compile(r"## (\d{1,4})\. .*(, in words\)|，文字题）)")
_PLACEHOLDER = re.compile("|".join(rf"\*?{re.escape(stub.strip('*'))}\*?" for stub in WRITTEN_STUBS.values()))


def fingerprint(line: str) -> str:
    return f"{zlib.crc32(line.strip().encode()):08x}"


def stamp(notebook: Any) -> None:
    """Note in a finished hand-out which lines it carries, so that a student's additions can be told from them."""
    lines = {line for cell in notebook["cells"] for line in cell["source"].splitlines()}
    notebook["metadata"]["course"]["issued"] = " ".join(sorted(set(map(fingerprint, lines))))


def _is_sentence(code: Code) -> bool:
    return code.is_prose and (" " in code.source or not code.source.isascii())


class Layout:
    """`written` are those of the `questions` that are answered in words.

    The questions are in the order of their headings. A hand-out does not name its written ones, so they may be absent.
    """

    def __init__(self, notebook: Notebook, questions: list[str], written: Collection[str] = ()) -> None:
        self.cells, self._questions, self.written = notebook.cells, list(questions), set(written)
        # Format 1 has no stamp, but the ids of the cells that it was issued with follow a pattern.
        originals = [cell for cell in self.cells if re.fullmatch(r"cell-\d+|issued-to", cell.id)]
        self._issued = set(notebook.label.get("issued", "").split()) or {
            fingerprint(line) for cell in originals for line in cell.source.splitlines()
        }
        self._is_stamped = "issued" in notebook.label
        self.answers = [self._answered_by(cell) for cell in self.cells]  # for each cell, a question or None
        self._add_unnamed()
        self.sections = self._sections()  # the same; None before the first question and after the last

    def number(self, question: str) -> int:
        return self._questions.index(question) + 1

    def is_issued(self, text: str) -> bool:
        return all(fingerprint(line) in self._issued for line in text.splitlines() if line.strip())

    def written_answer(self, question: str) -> str:
        """All that the student wrote under the question's heading, in whatever kind of cell."""
        texts = (self._words(index) for index, section in enumerate(self.sections) if section == question)
        return "\n\n".join(dict.fromkeys(filter(None, texts)))

    def unplaced(self) -> list[str]:
        """The student's words outside the written questions. Comments on their code are not among them."""
        texts = [
            self._words(index)
            for index, cell in enumerate(self.cells)
            if self._issued and self.sections[index] not in self.written
            if cell.cell_type != "code" or all(map(_is_sentence, split(cell.source)))
        ]
        return list(dict.fromkeys(filter(None, texts)))

    def has_own_code(self, question: str) -> bool:
        """Whether the student wrote any code under a question. With no stamp, a cell with a stub is untouched."""
        for cell, section in zip(self.cells, self.sections, strict=True):
            codes = split(cell.source) if section == question and cell.cell_type == "code" else ()
            own = [code for code in codes if not (code.checks or code.is_import or self.is_issued(code.source))]
            has_stub = any(code.is_stub for code in codes)
            if any(not code.is_stub for code in own) and (self._is_stamped or not has_stub):
                return True
        return False

    def has_lost(self, names: Collection[str]) -> bool:
        """Whether one of the names is set nowhere, not even by its stub, as when it has been misspelt."""
        codes = (code for cell in self.cells if cell.cell_type == "code" for code in split(cell.source))
        return not set(names) <= {name for code in codes for name in code.binds}

    def may_hide_answer(self, question: str) -> bool:
        """Whether the empty answer box is gone from a notebook with no stamp, where edits to the question go unseen."""
        own = (cell for cell, section in zip(self.cells, self.sections, strict=True) if section == question)
        has_box = any(cell.cell_type == "raw" or _PLACEHOLDER.search(cell.source) for cell in own)
        return not self._is_stamped and not has_box

    def _answered_by(self, cell: Cell) -> str | None:
        """The cell's id stands in where an editor has dropped the metadata."""
        nbgrader = cell.metadata.get("nbgrader")
        label = str(nbgrader.get("grade_id")) if isinstance(nbgrader, dict) else cell.id
        name = label.removesuffix(ANSWER_SUFFIX)
        return name if name != label and name in self._questions else None

    def _add_unnamed(self) -> None:
        """Give a name to each written question that is known only by its heading."""
        if self.written:
            return
        for cell in self.cells:
            if (heading := _WRITTEN_HEADING.match(cell.source)) and f"#{heading[1]}" not in self.written:
                self._questions.insert(int(heading[1]) - 1, f"#{heading[1]}")
                self.written.add(f"#{heading[1]}")

    def _headings(self) -> dict[int, str | None]:
        found = {}
        for index, cell in enumerate(self.cells):
            first_line = cell.source.partition("\n")[0]
            heading = _HEADING.match(first_line) if cell.cell_type == "markdown" else None
            if heading and not self.answers[index] and (self.is_issued(first_line) or not self._issued):
                number = int(heading[1] or 0)
                found[index] = self._questions[number - 1] if 0 < number <= len(self._questions) else None
        return found

    def _sections(self) -> list[str | None]:
        headings = self._headings()
        sections, current = [], None
        for index, answered in enumerate(self.answers):
            current = headings.get(index, current)
            if answered and answered not in headings.values():
                current = answered
            sections.append(answered or current)
        return sections

    def _words(self, index: int) -> str:
        cell = self.cells[index]
        if cell.cell_type != "code":
            lines = cell.source.splitlines()
        elif self.answers[index] in self.written:
            lines = [re.sub(r"^\s*#+ ?", "", line) for line in cell.source.splitlines()]
        else:
            lines = self._words_in_code(cell.source)
        if not self.answers[index]:
            if not self._issued and self._is_question_text(index):
                return ""
            if self.is_issued("\n".join(lines[:1])) or cell.id.startswith("cell-"):
                lines = [line for line in lines if not line.strip() or not self.is_issued(line)]
        return _PLACEHOLDER.sub("", "\n".join(lines)).strip()

    def _words_in_code(self, source: str) -> list[str]:
        prose = {
            number
            for code in split(source)
            if code.is_prose
            for number in range(code.line, code.line + code.source.count("\n") + 1)
        }
        return [
            re.sub(r"^\s*#+ ?|\"{3}|'{3}", "", line)
            for number, line in enumerate(source.splitlines(), start=1)
            if (number in prose or line.lstrip().startswith("#")) and not self.is_issued(line)
        ]

    def _is_question_text(self, index: int) -> bool:
        """With nothing to say what was issued: what stands above the answer cell, or else the first two cells."""
        own = [number for number, section in enumerate(self.sections) if section == self.sections[index]]
        answer_cells = [number for number in own if self.answers[number]]
        return index < answer_cells[0] if answer_cells else index in own[:2]
