"""An assignment as a source folder for nbgrader."""

import json
from pathlib import Path

import nbformat

from ..files.writing import digest, write_bytes, write_text
from ..questions.stored_numbers import numbers_of
from ..worksheets.added_cells import WRITING_PROMPTS
from ..worksheets.notebooks import exercise_notebook, solution_notebook
from . import nbgrader_tests
from .assignments import Assignment


def write_nbgrader_source(source: Path, assignment: Assignment, course: Path) -> None:
    sheet = assignment.issued.sheet if assignment.issued else assignment.sheet
    # nbgrader's feedback shows hidden tests, so they get inputs of their own.
    trial = digest("nbgrader", assignment.trial)[:16]
    numbers = {name: numbers_of(sheet.key(name, trial=trial)) for name in sheet.questions}
    # From the exercise, since nbgrader would hand out the solution's explanations.
    notebook = exercise_notebook(source, assignment.language, handout=True, issued=numbers)
    solution = solution_notebook(source, assignment.language, handout=True, issued=numbers)
    solved = {cell.id: cell for cell in solution.cells}
    arguments = f"{assignment.definitions!r}, {trial!r}, globals(), {json.dumps(numbers)!r}"
    setup = f"from {nbgrader_tests.__name__} import scorer\n_score = scorer({arguments})\n"
    for index, cell in enumerate(notebook.cells):
        role = cell.metadata.get("nbgrader", {})
        if role.get("solution"):
            notebook.cells[index] = solved[cell.id]  # nbgrader takes no raw cell, and writes a stub of its own
        elif cell.cell_type == "markdown":
            cell.source = cell.source.removesuffix(WRITING_PROMPTS[assignment.language])
        elif role.get("grade"):
            cell.source += f"\n### BEGIN HIDDEN TESTS\n{setup}_score({role['grade_id']!r})\n### END HIDDEN TESTS"
            setup = ""
    path = course / "source" / assignment.name / f"{assignment.name}.ipynb"
    if not path.exists():  # the teacher may have edited it
        for name, data in assignment.data_files.items():
            write_bytes(path.parent / name, data.read_bytes())
        write_text(path, nbformat.writes(notebook))
