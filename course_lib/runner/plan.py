"""The order in which a notebook's statements run, and the moment at which each answer is read.

The order is top to bottom, except that whatever a statement needs from further down runs before it.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from .attempts import Reading, Statement
from .library_calls import borrowed_libraries

# Code whose effects cannot be read from the names in it.
_HIDDEN_EFFECTS = re.compile(r"\bglobal\b|import \*|\b(exec|globals|open|chdir|write_text|save\w*|dump|to_csv)\(")
_COLLECTED = ("values", "calls", "libraries", "not_a_function")
_UNKNOWN_NAMES = re.compile(r"from \S+ import \*|exec\(")


@dataclass(eq=False)
class Collection:
    """One reading of one question's answer."""

    question: str
    chosen: dict[str, Statement]
    is_rival: bool = False

    @property
    def sources(self) -> list[str]:
        return [statement.code.source for statement in sorted(set(self.chosen.values()), key=lambda each: each.place)]


Step = Statement | Collection


class Plan:
    def __init__(self, reading: Reading, requests: dict[str, Any]) -> None:
        self.reading, self._requests = reading, requests
        self.steps: list[Step] = []
        self._needs: dict[Step, dict[str, Statement]] = {}
        self._wildcards = [each for each in reading.statements if _UNKNOWN_NAMES.match(each.code.source)]
        due: dict[Statement | None, list[Collection]] = defaultdict(list)
        for question, request in requests.items():
            for collection in self._collections(question, request.get("names", [])):
                due[self._moment(collection)].append(collection)
        for statement in reading.statements:
            self._add(statement)
            for collection in due[statement]:
                self._add_collection(collection, statement)
        for collection in due[None]:
            self._needs[collection] = {}
            self.steps.append(collection)

    def _collections(self, question: str, names: list[str]) -> list[Collection]:
        attempts = {name: self.reading.attempts[name] for name in names if name in self.reading.attempts}
        chosen = {name: attempt.chosen for name, attempt in attempts.items()}
        rivals = {name: attempt.rival for name, attempt in attempts.items() if attempt.rival}
        found = [Collection(question, chosen)] if names else []
        return [*found, Collection(question, chosen | rivals, is_rival=True)] if rivals else found

    def _moment(self, collection: Collection) -> Statement | None:
        """The question's last check near the answer, or else the end of the answer's section."""
        if not collection.chosen:
            return None
        last = max(collection.chosen.values(), key=lambda statement: statement.place)
        checks = [check for check in self.reading.checks_of(collection.question) if check.place >= last.place]
        near = [check for check in checks if check.section in (collection.question, last.section, None)]
        if near:
            return near[-1]
        for statement in self.reading.statements[last.place :]:
            if statement.section != last.section or statement.code.checks:
                break
            last = statement
        return last

    def _add_collection(self, collection: Collection, moment: Statement) -> None:
        needs = dict(collection.chosen)
        for chosen in collection.chosen.values():
            at_check = self._resolve(chosen.code.reads_when_called, moment)
            at_answer = self._resolve(chosen.code.reads_when_called, chosen)
            for name, binder in at_check.items():
                is_near = binder.section in (collection.question, moment.section) or binder.place > moment.place
                needs.setdefault(name, binder if is_near else at_answer.get(name, binder))
        self._add_after(collection, needs)

    def _add(self, statement: Statement) -> None:
        is_only_a_check = statement.code.checks and not statement.code.binds
        if statement not in self._needs and not is_only_a_check:
            self._add_after(statement, self._resolve(statement.code.reads, statement))

    def _add_after(self, step: Step, needs: dict[str, Statement]) -> None:
        self._needs[step] = needs
        for name, binder in needs.items():
            if binder not in self._needs:
                for statement in self._with_changes(name, binder, step):
                    self._add(statement)
        self.steps.append(step)

    def _with_changes(self, name: str, binder: Statement, reader: Step) -> list[Statement]:
        """A statement that runs early brings along what completes its object, such as `model.fit(...)`."""
        if binder.code.is_import or binder.code.is_definition:
            return [binder]
        statements = self.reading.statements
        group = [each for each in statements[: binder.place] if each.cell == binder.cell and _is_random(each)]
        group.append(binder)
        for later in statements[binder.place + 1 :]:
            if later is reader or later.section != binder.section or name in later.code.binds:
                break
            if name in later.code.changes and not later.code.binds:
                group.append(later)
        return group

    def _resolve(self, names: frozenset[str], reader: Statement) -> dict[str, Statement]:
        """The binder of each name, and of each name that the functions among them will look up."""
        found: dict[str, Statement] = {}
        waiting = sorted(names)
        while waiting:
            name = waiting.pop()
            binder = None if name in found else self.reading.binder(name, reader)
            if binder and binder.place > reader.place and name in reader.code.binds and "\n" in reader.code.source:
                continue  # a loop's own variable
            if binder:
                found[name] = binder
                waiting += sorted(binder.code.reads_when_called)
            elif name not in found:
                found |= {f"*{each.place}": each for each in self._wildcards if each is not reader}
        return found

    def relied_on(self, step: Step) -> set[Statement]:
        found: set[Statement] = set()
        waiting = [step]
        while waiting:
            new = set(self._needs[waiting.pop()].values()) - found
            found |= new
            waiting += new
        return found

    def steps_for(self, question: str) -> list[Step]:
        """Only the steps that can affect one question, which is all that its check need run."""
        kept: set[Step] = {step for step in self.steps if isinstance(step, Collection) and step.question == question}
        end = max(map(self.steps.index, kept))
        statements = [step for step in self.steps[:end] if isinstance(step, Statement)]
        run_all = any(_HIDDEN_EFFECTS.search(statement.code.source) for statement in statements)
        kept |= {statement for statement in statements if run_all or statement.answers == question}
        while True:
            kept = kept.union(*map(self.relied_on, kept))
            is_random = any(isinstance(step, Statement) and _is_random(step) for step in kept)
            more = {each for each in statements if (is_random and _is_random(each)) or self._alters(each, kept)}
            if more <= kept:
                return [step for step in self.steps if step in kept]
            kept |= more

    def _alters(self, statement: Statement, kept: set[Step]) -> bool:
        needs = self._needs[statement]
        functions = [needs[name] for name in statement.code.changes if name in needs]
        names = statement.code.changes.union(*(function.code.reads_when_called for function in functions))
        objects = (needs[name] for name in names if name in needs)
        return any(each in kept and not (each.code.is_import or each.code.is_definition) for each in objects)

    def orders(self, steps: list[Step]) -> list[dict[str, Any]]:
        """The steps as plain data for a `Replay`. `restore` gives back a meaning that a name has since lost."""
        holder: dict[str, Statement] = {}
        orders: list[dict[str, Any]] = []
        for step in steps:
            needs = self._needs[step]
            restore = {name: binder.place for name, binder in needs.items() if holder.get(name, binder) is not binder}
            holder |= {name: needs[name] for name in restore}
            if isinstance(step, Statement):
                code = step.code
                holder |= dict.fromkeys(code.binds, step)
                order = {"run": code.source, "line": code.line, "place": step.place, "binds": sorted(code.binds)}
            else:
                request = self._requests[step.question]
                # A name that no statement sets may still come from `%run` or a `global`.
                names = [name for name in request["names"] if name in step.chosen or name not in holder]
                order = {"collect": request | {"names": names}, "chosen": {n: s.place for n, s in step.chosen.items()}}
            orders.append(order | {"restore": restore})
        return orders

    def answers(self, replies: dict[Step, dict[str, Any]]) -> dict[str, Any]:
        """Each question's answer as the judge takes it. A second reading, if any, stands under "rival"."""
        errors = {
            step: reply["error"] | {"cell": step.cell}
            for step, reply in replies.items()
            if isinstance(step, Statement) and isinstance(reply.get("error"), dict)
        }
        answers: dict[str, Any] = {}
        collections = [step for step in replies if isinstance(step, Collection)]
        for collection in sorted(collections, key=lambda each: each.is_rival):
            answer = self._answer(collection, replies[collection], errors)
            if collection.is_rival:
                answers[collection.question]["rival"] = answer
            else:
                answers[collection.question] = answer
        return answers

    def _answer(self, collection: Collection, reply: dict[str, Any], errors: dict[Statement, Any]) -> dict[str, Any]:
        question, request = collection.question, self._requests[collection.question]
        answer: dict[str, Any] = {part: reply[part] for part in _COLLECTED if part in reply}
        relied_on = self.relied_on(collection)
        is_incomplete = len(collection.chosen) < len(request["names"])
        causes = [
            error
            for statement, error in errors.items()
            if statement in relied_on or (is_incomplete and statement.answers == question)
            if error.get("type") != "NotImplementedError"
        ]
        if isinstance(reply.get("error"), dict):
            causes.insert(0, reply["error"])
        if causes:
            answer["error"] = causes[0]
        if collection.chosen:
            answer["code"] = "\n".join(collection.sources)
            answer["sections"] = [statement.section for statement in collection.chosen.values()]
        if "calls" in answer and request.get("from_scratch"):
            sources = [step.code.source for step in self.steps if isinstance(step, Statement) and step in relied_on]
            answer["libraries"] = borrowed_libraries(question, sources) or answer.get("libraries")
        return answer


def _is_random(statement: Statement) -> bool:
    return bool(re.search(r"\brandom\.|\bseed\(", statement.code.source))
