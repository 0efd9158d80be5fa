"""An assignment as a source folder for nbgrader."""

from pathlib import Path

import nbformat

from ..files.writing import digest, write_text
from ..worksheets.notebooks import exercise_notebook, solution_notebook
from . import nbgrader_tests
from .assignments import Assignment


def write_nbgrader_source(source: Path, assignment: Assignment, course: Path) -> None:
    # From the exercise, since nbgrader would hand out the solution's explanations.
    notebook = exercise_notebook(source, assignment.language, handout=True)
    solved = {cell.id: cell.source for cell in solution_notebook(source, assignment.language, handout=True).cells}
    # nbgrader's feedback shows hidden tests, so they get inputs of their own.
    arguments = f"{assignment.definitions!r}, {digest('nbgrader', assignment.trial)[:16]!r}, globals()"
    setup = f"from {nbgrader_tests.__name__} import scorer\n_score = scorer({arguments})\n"
    for cell in notebook.cells:
        role = cell.metadata.get("nbgrader", {})
        if role.get("solution"):
            cell.source = solved[cell.id]
        elif role.get("grade"):
            cell.source += f"\n### BEGIN HIDDEN TESTS\n{setup}_score({role['grade_id']!r})\n### END HIDDEN TESTS"
            setup = ""
    path = course / "source" / assignment.name / f"{assignment.name}.ipynb"
    if not path.exists():  # the teacher may have edited it
        write_text(path, nbformat.writes(notebook))
