"""A class that is graded without kernels, for tests of all that comes before and after the marking."""

import csv
import json

import pytest

from course_lib.grading import batch
from course_lib.grading.assignments import open_assignment
from course_lib.grading.marking import Remarks
from course_lib.questions.judge import Result
from tests.grading.classes import course, read_grades, save, write_grades


class QuickMarker:
    """Takes the marks from the notebook's metadata."""

    def __init__(self, assignment, *_):
        self.sheet, self.failures = assignment.sheet, {}

    def mark(self, jobs, _):
        return len(jobs)

    def results(self, job):
        work = json.loads(job.notebook.read_bytes())["metadata"]["work"]
        return [
            Result(name, q.points, None, "written", example=work["text"])
            if q.written
            else Result(name, q.points, q.points * (name not in work["wrong"]), "right", marked=f"{name} = <1>")
            for name, q in self.sheet.questions.items()
        ]

    def remarks(self, job):
        return Remarks(**json.loads(job.notebook.read_bytes())["metadata"]["work"]["remarks"])


class QuickClass:
    def __init__(self, root, roster):
        self.root, self.out = root, root / "out"
        root.mkdir(exist_ok=True)
        (root / "roster.csv").write_text(roster, encoding="utf-8-sig")
        assert course("release", "example", "--out", root / "hw", "--roster", root / "roster.csv") == 0
        self.assignment = open_assignment(str(root / "hw"))

    def hand_in(self, path, issued_to="", text="", wrong=(), **remarks):
        label = {"worksheet": "spam_filter"} | ({"student": issued_to} if issued_to else {})
        metadata = {"course": label, "work": {"text": text, "wrong": wrong, "remarks": remarks}}
        cells = [{"cell_type": "markdown", "source": f"{path} {text}"}]
        save(self.root / "in" / path, {"cells": cells, "metadata": metadata})

    def grade(self, *options, status=0):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(batch, "Marker", QuickMarker)
            assert course("grade", self.root / "hw", self.root / "in", "--out", self.out, *options) == status
        return None if status else read_grades(self.out)

    def edit(self, changes, added=(), name="out/grades.csv", **saving):
        rows = [row | changes.get(student, {}) for student, row in read_grades(self.out).items()]
        write_grades(self.root / name, [*rows, *added], **saving)
        return self.root / name

    def doubts(self):
        if not (self.out / "owners.csv").exists():
            return {}
        with (self.out / "owners.csv").open(encoding="utf-8-sig", newline="") as file:
            return {line["file"]: line for line in csv.DictReader(file)}

    def settle(self, owners):
        lines = self.doubts()
        for file, student in owners.items():
            lines[file] = lines.get(file, {"file": file}) | {"student": student}
        write_grades(self.out / "owners.csv", lines.values())

    def page(self, student):
        path = self.out / "feedback" / f"{student}.html"
        return path.read_text(encoding="utf-8") if path.exists() else ""
