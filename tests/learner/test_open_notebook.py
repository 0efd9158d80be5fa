"""The checks in a real kernel, driven as JupyterLab drives one. They must agree with `course check`."""

import json
import os
import re

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import new_code_cell

from course_lib.cli import main
from course_lib.content import ROOT, numbered
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook

SOURCE = numbered(ROOT / "solutions" / "src", "03")
SOLVED = {cell.id: cell.source for cell in solution_notebook(SOURCE, "en").cells if cell.id.endswith("_answer")}
del SOLVED["inspection_score_answer"]  # with it would come scikit-learn's slow import


class Editor:
    def __init__(self, path):
        self.path, self.notebook = path, exercise_notebook(SOURCE, "en")
        self.cell("inspection_score_answer").source = ""
        self.displays = {}
        self.save()
        self.start()

    def start(self):
        environment = os.environ | {"JPY_SESSION_NAME": str(self.path)}
        self.kernel, self.client = start_new_kernel(cwd=str(self.path.parent), env=environment)
        self.run("cl.worksheet")

    def stop(self):
        self.client.stop_channels()
        self.kernel.shutdown_kernel(now=True)

    def cell(self, clue):
        code = [cell for cell in self.notebook.cells if cell.cell_type == "code" and clue in cell.source]
        return next((cell for cell in self.notebook.cells if cell.id == clue), None) or code[0]

    def save(self):
        nbformat.write(self.notebook, self.path)

    def run(self, clue, source=None):
        cell = self.cell(clue)
        cell.source = source or cell.source
        content = {"code": cell.source, "silent": False, "store_history": True}
        request = self.client.session.msg("execute_request", content, metadata={"cellId": cell.id})
        self.client.shell_channel.send(request)
        cell.outputs = []
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            kind, content = message["msg_type"], message["content"]
            if kind == "execute_input":
                cell.execution_count = content["execution_count"]
            elif kind in ("display_data", "stream"):
                cell.outputs.append(nbformat.v4.output_from_msg(message))
                self.displays[content.get("transient", {}).get("display_id")] = cell.outputs[-1]
            elif kind == "update_display_data":
                self.displays[content["transient"]["display_id"]].data = content["data"]
            elif content.get("execution_state") == "idle" and message["parent_header"] == request["header"]:
                return self.shown(clue)

    def shown(self, clue):
        return "\n".join(output.get("text") or output.data["text/plain"] for output in self.cell(clue).outputs)


@pytest.fixture
def editor(tmp_path):
    editor = Editor(tmp_path / "练习 3.ipynb")
    yield editor
    editor.stop()


@pytest.fixture
def agreed_score(editor, capsys):
    def score():
        in_notebook = float(re.search(r": ([\d.]+)/", editor.run("ws.summary"))[1])
        editor.save()
        main(["check", str(editor.path), "--json"])
        assert json.loads(capsys.readouterr().out)["score"] == in_notebook
        return in_notebook

    return score


def test_a_tick_is_true(editor, agreed_score):
    editor.run("screening_test_answer", SOLVED["screening_test_answer"])
    assert "✓ Right" in editor.run("screening_test")
    assert agreed_score() == 2

    editor.run("screening_test_answer", "screening_test = C")
    assert "has changed" in editor.shown("screening_test") and "has changed" in editor.shown("ws.summary")
    shown = editor.run("screening_test")
    assert "NameError" in shown and f"[{editor.cell('screening_test_answer').execution_count}]" in shown
    editor.run("lopsided_f1_answer", "lopsided_f1 = 42%")
    assert "SyntaxError at line 1, `lopsided_f1 = 42%`" in editor.run("lopsided_f1")
    assert agreed_score() == 0

    editor.run("lopsided_f1_answer", SOLVED["lopsided_f1_answer"])  # corrected, and not checked
    assert "NameError" in editor.shown("screening_test")
    assert agreed_score() == 1

    cells = editor.notebook.cells
    added = new_code_cell(SOLVED["screening_test_answer"] + "\nprint('once')")
    cells.insert(cells.index(editor.cell("screening_test")) + 1, added)
    editor.run(added.id)
    assert editor.run("screening_test").strip() == "✓ Right (2/2)"
    assert agreed_score() == 3

    cells.remove(added)
    editor.cell("lopsided_f1_answer").source = "lopsided_f1 = 0"  # edited, and not run
    editor.save()
    assert agreed_score() == 0


def test_a_finished_worksheet_keeps_its_marks_after_a_restart_and_a_new_name(editor, agreed_score):
    assert "No saved answer" in editor.run('check("two_jobs')
    for name, source in SOLVED.items():
        editor.cell(name).source = source
    editor.save()
    editor.stop()
    editor.start()
    assert "✓ Right" in editor.run("accuracy_from")
    assert "| Rubric | Points |" in editor.run('check("two_jobs')
    editor.path = editor.path.rename(editor.path.with_name("mine.ipynb"))
    editor.save()
    assert agreed_score() == 18
