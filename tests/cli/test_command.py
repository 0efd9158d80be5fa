import subprocess
import sys

import pytest

from course_lib.cli import main


def test_bad_input_is_one_line_but_a_bug_keeps_its_traceback(monkeypatch, capsys):
    assert main(["build", "99"]) == 1
    assert capsys.readouterr().err.startswith("course: There is no number 99.")
    monkeypatch.setattr("course_lib.build.targets.targets", lambda *_: int("a bug"))
    with pytest.raises(ValueError, match="a bug"):
        main(["build"])


def test_notebooks_are_still_validated_without_the_slow_checker_of_iris():
    """Guards the command's one entry in sys.modules, which relies on jsonschema taking that package as optional."""
    probe = """
import sys
from course_lib.cli import main
main(["build", "99"])
import jsonschema, jupyter_events, nbformat
assert "lark" not in sys.modules
notebook = nbformat.v4.new_notebook()
nbformat.validate(notebook)
notebook.cells = 3
try:
    nbformat.validator.get_validator(4, 5).validate(notebook)
except jsonschema.ValidationError:
    print("refused")
"""
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout == "refused\n"
