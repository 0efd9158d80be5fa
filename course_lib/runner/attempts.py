"""Which statement is the student's answer, and which statement gave each name the meaning that they relied on.

Both are read from the notebook's text and execution counts, before anything runs, so neither can depend on which
attempt is right. docs/marking.md states the rules.
"""

import builtins
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from .layout import Layout
from .statements import Code, split


@dataclass(frozen=True, eq=False)
class Statement:
    code: Code
    place: int  # among all the notebook's statements, from the top
    cell: int
    count: int  # its cell's execution count, or 0
    section: str | None
    answers: str | None  # the question whose answer cell it stands in


@dataclass(frozen=True)
class Attempt:
    """The statement that counts for one name. `rival` is another that the student may have meant."""

    chosen: Statement
    rival: Statement | None = None


def _place(statement: Statement) -> int:
    return statement.place


def _time(statement: Statement) -> tuple[int, int]:
    return statement.count, statement.place


class Reading:
    """`names` gives the variables of each question that is answered in code. `functions` ask for a function."""

    def __init__(self, layout: Layout, names: dict[str, list[str]], functions: Collection[str]) -> None:
        self.layout, self._functions = layout, functions
        self.statements: list[Statement] = []
        cells = [(index, cell) for index, cell in enumerate(layout.cells) if cell.cell_type == "code"]
        found = [(index, cell.count or 0, code) for index, cell in cells for code in split(cell.source)]
        filled_in = {name for _, _, code in found if not code.is_stub for name in code.binds}
        for index, count, code in found:
            if not (code.is_stub and code.binds & filled_in):  # a stub must not wipe out an answer given elsewhere
                where = layout.sections[index], layout.answers[index]
                self.statements.append(Statement(code, len(self.statements), index, count, *where))
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.code.binds:
                self.binders[name].append(statement)
        self._checks = [statement for statement in self.statements if statement.code.checks]
        self._checks_by_question: dict[str, list[Statement]] = defaultdict(list)
        for check in self._checks:
            self._checks_by_question[check.code.checks].append(check)
        # Counts start again at each restart. Two different cells with one count show that there was one.
        runs = {(cell.count, cell.source) for cell in layout.cells if cell.count}
        self._is_one_session = len(runs) == len({count for count, _ in runs})
        self._question_of = {name: question for question, own in names.items() for name in own}
        attempts = {name: self._attempt(question, name) for name, question in self._question_of.items()}
        self.attempts = {name: attempt for name, attempt in attempts.items() if attempt}

    def checks_of(self, question: str) -> list[Statement]:
        return self._checks_by_question[question]

    def _attempt(self, question: str, name: str) -> Attempt | None:
        binders = (binder for binder in self.binders[name] if not binder.code.is_stub)
        candidates = [binder for binder in binders if not self._serves_another(binder, question)]
        if not candidates:
            return None
        candidates = [binder for binder in candidates if self._is_of_right_kind(binder, question)] or candidates
        offered = [binder for binder in candidates if self._is_offered(binder, question)] or candidates
        chosen, rival = self._last_word(offered, self.checks_of(question))
        if rival and rival.cell != chosen.cell:
            return Attempt(chosen, rival)
        others = [binder for binder in candidates if binder not in offered]
        if chosen.section != question:
            others += [binder for binder in offered if binder.section == question]
        others = [binder for binder in others if binder.cell != chosen.cell]
        return Attempt(chosen, max(others, key=lambda other: (other.section == question, other.place), default=None))

    def _last_word(self, offered: list[Statement], checks: list[Statement]) -> tuple[Statement, Statement | None]:
        """The attempt that was put forward last and, if the evidence for that conflicts, the other one."""
        lowest, latest = offered[-1], max(offered, key=_time)
        last_check = max((check.count for check in checks), default=0)
        checked = [binder for binder in offered if any(_ran_next(binder, check) for check in checks)]
        if not lowest.count:
            return lowest, latest if latest.count else None
        if not self._is_one_session:
            chosen = (checked or offered)[-1]
            return chosen, latest if chosen is lowest else lowest
        if not last_check or latest.count <= last_check:
            return latest, None
        # It ran after the last check, or before a restart. An answer cell counts as it stands, unless another cell
        # was the very last to be checked.
        just_checked = [binder for binder in checked if binder.count + 1 == last_check]
        answer_cells = [binder for binder in offered if binder.answers]
        chosen = max(just_checked or answer_cells or offered, key=_time)
        return chosen, latest if chosen is not latest else lowest

    def _is_of_right_kind(self, binder: Statement, question: str) -> bool:
        """Trying a function out does not replace it, and `from sklearn.metrics import auc` is no value of `auc`."""
        if question in self._functions:
            return not binder.code.is_trial
        return not (binder.code.is_import or binder.code.is_definition)

    def _serves_another(self, binder: Statement, question: str) -> bool:
        """Whether it is the hand-out's own code for another question, which happens to use the same name."""
        is_elsewhere = binder.section not in (question, None) and not binder.answers
        return is_elsewhere and self.layout.is_issued(self.layout.cells[binder.cell].source)

    def _is_offered(self, binder: Statement, question: str) -> bool:
        """Whether the student put it forward: wrote it where the answer belongs, or checked it."""
        if binder.answers:
            return binder.answers == question
        checks = self.checks_of(question)
        if binder.section == question:
            own = [check for check in checks if check.section == question]
            is_checked_later = self._is_one_session and any(0 < binder.count < check.count for check in checks)
            if not own or binder.place <= own[-1].place or is_checked_later:
                return True
        if any(_ran_next(binder, check) for check in checks):
            return True
        following = bisect_left(self._checks, binder.place, key=_place)
        if following == len(self._checks) or self._checks[following].section != binder.section:
            return False
        return any(check.cell == self._checks[following].cell for check in checks)

    def binder(self, name: str, reader: Statement) -> Statement | None:
        """The statement that gave a name the meaning it has for the reader."""
        binders = self.binders.get(name, [])
        split_at = bisect_left(binders, reader.place, key=_place)
        below = [binder for binder in binders[split_at:] if binder.cell != reader.cell]
        if not split_at:
            below = below or [binder for binder in binders if binder is not reader]
            if hasattr(builtins, name) or not below:
                return None
            ran_before = [binder for binder in below if 0 < binder.count < reader.count]
            near = [binder for binder in below if binder.section == reader.section]
            return self._final(name, (near or ran_before or below)[0], reader)
        above = binders[split_at - 1]
        if above.cell == reader.cell:
            return above
        # A helper that was rewritten further down, or a name from an earlier question that this one sets afresh.
        is_replaceable = above.code.is_definition or above.section != reader.section
        newer = [
            binder
            for binder in below
            if above.count < binder.count < reader.count
            if (is_replaceable and binder.section == reader.section and self._is_one_session)
            or (above.code.is_definition and not binder.answers and _ran_next(binder, reader))
        ]
        return self._final(name, max(newer, key=_time, default=above), reader)

    def _final(self, name: str, binder: Statement, reader: Statement) -> Statement:
        """Work that builds on another question's answer builds on the attempt that counts."""
        question, attempt = self._question_of.get(name), self.attempts.get(name)
        if attempt and binder.section == question and reader.section not in (question, attempt.chosen.section):
            return attempt.chosen
        return binder


def _ran_next(first: Statement, second: Statement) -> bool:
    return first.count > 0 and second.count == first.count + 1
