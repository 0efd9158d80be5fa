"""Make up a class, and read back its grades."""

import csv
import json
import shutil

from course_lib.cli import main
from course_lib.grading.assignments import EXAMPLE
from course_lib.grading.release import hand_out
from course_lib.worksheets.notebooks import solution_notebook
from tests.conftest import require

FULL = {"first_week": "2", "stricter": "1", "lost_mail": "3"}


def needs_bubblewrap():
    require(shutil.which("bwrap"), "needs Linux with bubblewrap")


def course(*arguments):
    return main([str(argument) for argument in arguments])


def code(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "source": source}


def index(notebook, cell_id):
    return [cell.get("id") for cell in notebook["cells"]].index(cell_id)


def solved(assignment, student="", source=EXAMPLE, **answers):
    """The student's hand-out with every answer right, except for those given."""
    notebook = json.loads(json.dumps(hand_out(source, assignment, student)))
    for cell in solution_notebook(source, assignment.language, assignment.seed(student), handout=True).cells:
        if cell.id.endswith("_answer"):
            notebook["cells"][index(notebook, cell.id)]["source"] = answers.get(cell.id[:-7], cell.source)
    return notebook


def save(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8")


def read_grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def write_grades(path, rows, encoding="utf-8-sig", delimiter=","):
    rows = list(rows)
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list({column: 0 for row in rows for column in row}), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def marks(row):
    return {name: row[name] for name in FULL}
