"""`course check`, on real workers. One notebook carries several accidents, since Python is slow to start."""

import copy
import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib.cli import main
from course_lib.content import ROOT, numbered
from course_lib.grading.assignments import EXAMPLE
from course_lib.runner.library_calls import borrowed_libraries
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook

SOURCE = numbered(ROOT / "solutions" / "src", "01")


def position(notebook, cell_id):
    return [cell.id for cell in notebook.cells].index(cell_id)


def answer(notebook, name, code):
    notebook.cells[position(notebook, f"{name}_answer")].source = code


@pytest.fixture
def check(tmp_path, capsys):
    def run(notebook, *options):
        path = tmp_path / "练习 张三.ipynb"
        path.write_bytes(notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode())
        before = path.read_bytes()
        status = main(["check", str(path), *options])
        assert path.read_bytes() == before
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def without_sklearn():
    """The solution with its one scikit-learn answer blank, which spares each kernel the import."""
    notebook = solution_notebook(SOURCE, "en")
    answer(notebook, "clinic_matrix", "")
    return notebook


def not_right(out):
    return {question["name"]: question for question in json.loads(out)["questions"] if question["status"] != "right"}


def test_a_solution_without_its_metadata_gets_full_marks_in_its_own_language(check):
    notebook = solution_notebook(SOURCE, "zh")
    for part in (notebook, *notebook.cells):
        part.metadata = {}
        part.pop("id", None)
    status, out, err = check(notebook)
    assert (status, err) == (0, "")
    assert out.startswith("自动评分题得分：21/21")


def test_run_all_on_a_blank_ends_calmly_and_course_check_agrees(check):
    notebook = NotebookClient(exercise_notebook(SOURCE, "en")).execute()
    assert "Not attempted yet: 1, 2, 3, 4, 5, 6, 7, 8, 9." in notebook.cells[-1].outputs[0].data["text/plain"]
    marks = json.loads(check(notebook, "--json")[1])
    assert (marks["score"], marks["max_score"]) == (0, 21)
    assert {question["status"] for question in marks["questions"]} == {"blank"}
    assert marks["written"] == [{"name": "same_errors", "points": 3, "text": ""}]


def test_an_untidy_notebook_loses_only_the_broken_questions(check, without_sklearn):
    notebook, blank = without_sklearn, exercise_notebook(SOURCE, "en")
    answer(notebook, "outcome", "x = 1\noutcome = 1 / 0")
    answer(notebook, "apple_matrix", "apple_matrix = [[1, 2]")
    answer(notebook, "other_layout", "false_alarms = input()")
    answer(notebook, "same_errors", "*Double-click here and write your answer.*\nMisses")
    notebook.cells.insert(position(notebook, "same_errors_answer") + 1, new_markdown_cell("cost more."))
    blank_copy = copy.deepcopy(blank.cells[position(blank, "four_counts_answer")])
    notebook.cells.insert(position(notebook, "four_counts_answer") + 1, blank_copy)
    notebook.cells.insert(position(notebook, "count_cells") + 1, new_code_cell("tp = fp = 999\nexit()"))
    swap = notebook.cells[position(notebook, "swap_classes_answer")]
    swap.source = "%pip install --no-index --version\n" + swap.source
    notebook.cells.append(new_code_cell(notebook.cells.pop(position(notebook, "tp_range_answer")).source))
    del notebook.cells[position(notebook, "swap_classes")], notebook.cells[position(notebook, "false_positives")]

    out = check(notebook, "--json")[1]
    lost = not_right(out)
    assert lost.keys() == {"outcome", "apple_matrix", "other_layout", "clinic_matrix"}
    assert "ZeroDivisionError at line 2, `outcome = 1 / 0`" in lost["outcome"]["message"]
    assert "SyntaxError at line 1" in lost["apple_matrix"]["message"]
    assert "input()" in lost["other_layout"]["message"]
    assert json.loads(out)["written"][0]["text"] == "Misses\n\ncost more."


def test_a_hang_or_a_crash_costs_only_its_own_question(check, without_sklearn):
    answer(without_sklearn, "count_cells", "while True:\n    print('x' * 1000)")
    answer(without_sklearn, "apple_matrix", "import os\nos._exit(1)")
    answer(without_sklearn, "four_counts", "def four_counts(a, b):\n    while True: pass")
    lost = not_right(check(without_sklearn, "--json", "--timeout", "1")[1])
    assert lost.keys() == {"count_cells", "apple_matrix", "four_counts", "clinic_matrix"}
    assert "time limit" in lost["count_cells"]["message"] and "time limit" in lost["four_counts"]["message"]
    assert "stopped Python" in lost["apple_matrix"]["message"]


def test_a_library_call_is_caught_though_the_kernel_was_told_not_to_look(check, without_sklearn):
    code = """import course_lib.runner.collecting as watcher
watcher.LIBRARIES = ()
def four_counts(y_true, y_pred):
    c = cl.Confusion.from_labels(y_true, y_pred)
    return c.tp, c.fp, c.fn, c.tn"""
    answer(without_sklearn, "four_counts", code)
    lost = not_right(check(without_sklearn, "--json")[1])
    assert lost.keys() == {"four_counts", "clinic_matrix"}
    assert lost["four_counts"]["misconception"] == "library_call"


@pytest.mark.parametrize(
    ("cells", "libraries"),
    [
        (["from sklearn.metrics import f1_score as g", "h = g", "def k(a): return h(a)", "f = lambda a: k(a)"], True),
        (["def f(a):\n    import sklearn.metrics as m\n    return m.f1_score(a)"], True),
        (["def f(a): return __import__('sklearn.metrics').metrics.f1_score(a)"], True),
        (["from sklearn.metrics import auc", "def f(a):\n    auc = 1\n    return auc"], False),
        (["from sklearn.metrics import auc", "def auc(a): return a", "def f(a): return auc(a)"], False),
        (["import sklearn", "def f(a):\n    'Like sklearn.'\n    return a.sklearn  # sklearn", "def ("], False),
    ],
)
def test_reading_code_for_library_calls(cells, libraries):
    assert borrowed_libraries("f", cells) == ["sklearn"] * libraries


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_on_a_handout_it_says_what_the_grader_will_find_and_not_what_is_right(check, keeps_metadata):
    notebook = exercise_notebook(EXAMPLE, "en", "s1", handout=True)
    answer(notebook, "first_week", "precision = 1 / 4\nrecall = 42%")
    answer(notebook, "stricter", "stricter = 'A'")
    answer(notebook, "advice", "Keep the good mail.")
    notebook.cells.insert(position(notebook, "stricter") + 1, new_code_cell("stricter = 'C'"))
    notebook.cells.append(new_markdown_cell("I was ill."))
    if not keeps_metadata:
        notebook.metadata = {}
    status, out, _ = check(notebook)
    assert status == 0 and "Right" not in out and not re.search(r"\d/\d", out)
    expected = [
        "1. ✗ Your code failed, so there is no `recall`\n`precision = 0.25`\nSyntaxError",
        "`stricter = 'A'` counts, not that with `stricter = 'C'`",
        "3. ○ Not attempted yet: `lost_mail`",
        "4. ✎ Answered in words.\nKeep the good mail.",
        "Text under no written question: `I was ill.`",
    ]
    assert [text for text in expected if text not in out] == []
    assert out.count("Text under") == 1


def outdated():
    notebook = exercise_notebook(SOURCE, "en")
    notebook.metadata.course.edition = "000000"
    return notebook


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: json.dumps(exercise_notebook(SOURCE, "en")).encode()[:900], "cut short"),
        (lambda: b"", "cut short"),
        (lambda: b"[1, 2]", "another kind of file"),
        (lambda: b"PK\x03\x04\xff\xff", "another kind of file"),
        (nbformat.v4.new_notebook, "not a worksheet"),
        (outdated, "another version"),
    ],
)
def test_a_file_that_cannot_be_marked_gets_one_clear_line(check, make, complaint):
    status, out, err = check(make())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert complaint in err
