"""How answers are found. The plans run in this process, which lets the property test try many notebooks."""

import copy
import random
from functools import cache

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib.content import ROOT, numbered
from course_lib.grading.doubts import doubts
from course_lib.questions.sheets import Sheet
from course_lib.runner.answers import findings, plan_for
from course_lib.runner.layout import WRITTEN_STUBS, stamp
from course_lib.runner.notebook_file import Cell, Notebook
from course_lib.runner.replay import Replay
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook


def find(notebook, requests, only=None):
    plan, replay = plan_for(notebook, requests), Replay()
    steps = plan.steps_for(only) if only else plan.steps
    replies = {step: replay.carry_out(order) for step, order in zip(steps, plan.orders(steps), strict=True)}
    return findings(plan, requests, replies)


def sketch(*cells):
    """A notebook of questions `a` and `b`. A cell is its source, or (count, source). `A:` marks a's answer cell."""
    made = []
    for number, cell in enumerate(cells):
        count, source = cell if isinstance(cell, tuple) else (None, cell)
        source = {"check a": "ws.check('a')", "check b": "ws.check('b')"}.get(source, source)
        if source.startswith("## "):
            made.append(Cell("markdown", source, f"cell-{number}"))
        elif source[:2] in ("A:", "B:"):
            made.append(Cell("code", source[2:], f"{source[0].lower()}_answer", count=count))
        else:
            made.append(Cell("code", source, count=count))
    opening = Cell("code", "import course_lib as cl; ws = cl.handout('en')")
    return Notebook([opening, Cell("markdown", "## 1. A", "cell-99"), *made])


REQUESTS = {"a": {"names": ["a"]}, "b": {"names": ["b"]}}
B, END = "## 2. B", "## Summary"
CASES = {
    "corrected below, with a new check": (["A:a = 1", "check a", "a = 2", "check a"], 2, None),
    "corrected below, with the old check": ([(1, "A:a = 1"), (4, "check a"), (3, "a = 2")], 2, None),
    "corrected above": ([(3, "a = 2"), (1, "A:a = 1"), (4, "check a")], 2, None),
    "corrected at the end": ([(1, "A:a = 1"), (4, "check a"), B, END, (3, "a = 2")], 2, 1),
    "gone back to the answer cell": ([(5, "A:a = 2"), (6, "check a"), (3, "a = 1"), (4, "check a")], 2, None),
    "corrected and not checked": ([(5, "A:a = 2"), (2, "check a")], 2, None),
    "set again and never checked": ([(1, "A:a = 2"), (2, "check a"), (3, "a = 1")], 2, 1),
    "corrected after a restart": ([(7, "A:a = 1"), (2, "a = 2"), (3, "check a")], 2, 1),
    "counts from two sessions": ([(2, "A:a = 2"), (3, "check a"), (9, "a = 1"), B, (3, "b = 0")], 2, 1),
    "above the stub": (["a = 2", "A:a = ...", "check a"], 2, None),
    "reused, then checked again": ([(1, "A:a = 2"), (9, "check a"), B, (8, "B:a = 1\nb = a")], 2, 1),
    "several guesses": (["A:a = 1\na = 3\na = 2", "check a"], 2, None),
    "guesses in a loop": (["A:for a in (1, 3, 2):\n    ws.check('a')"], 2, None),
    "a printed check": (["A:a = 1", "check a", "a = 2\nprint(ws.check(name='a'))"], 2, None),
    "a failed last attempt": (["A:a = 1", "check a", "a = C", "check a"], None, None),
    "a mistyped last attempt": (["A:a = 1", "check a", "a = 2PR/(P+R)", "check a"], None, None),
    "a later import": (["A:a = math.floor(2.5)", "check a", B, "import math"], 2, None),
    "a later star import": (["A:a = floor(2.5)", "check a", B, "from math import *"], 2, None),
    "a later helper's helper": (["A:a = f()", "check a", B, "def f(): return g()", "def g(): return 2"], 2, None),
    "a later object": (["A:a = len(x)", "check a", "x = [0]", "x.append(0)"], 2, None),
    "a rewritten helper": ([(1, "def f(): return 1"), (5, "A:a = f()"), (4, "def f(): return 2")], 2, None),
    "a reused helper": ([(1, "x = 2"), (9, "A:a = x"), (10, "check a"), B, (8, "x = 1")], 2, None),
    "a later shadow of a builtin": (["A:a = sum([1, 1])", "check a", B, "sum = 0"], 2, None),
    "a missing library": (["import no_such_library, math\nx = 2", "A:a = math.floor(x)"], 2, None),
    "a slip on another line": (["A:x = 42%\na = (\n2)\nprint(oops"], 2, None),
    "magics": (["%%time\nx = 1\n!echo", "A:%precision 3\n%time a = x + 1\nlen?"], 2, None),
    "a line that starts with a percent sign": (["A:a = (5\n% 3)"], 2, None),
    "a global": (["def f():\n    global x\n    x += 1", "x = 1", "f()", "A:a = x"], 2, None),
    "a function that fills a list": (["x = []\ndef f(): x.append(0)", "f(); f()", "A:a = len(x)"], 2, None),
    "a stray space before the first line": (["A: x = 1\na = x + 1"], 2, None),
    "an import of the same name": (["A:a = 2\nfrom math import floor as a", "check a"], 2, None),
    "a library function's result under its name": (["A:from math import floor as a\na = a(2.5)"], 2, None),
    "built on itself": (["A:a = 1", "a += 1", "check a"], 2, None),
}


@pytest.mark.parametrize("only", [None, "a"])
@pytest.mark.parametrize("case", CASES)
def test_which_attempt_counts(case, only):
    cells, value, rival = CASES[case]
    answer = find(sketch(*cells), REQUESTS, only).answers["a"]
    assert answer.get("values", {}).get("a") == value
    assert answer.get("rival", {}).get("values", {}).get("a") == rival
    assert ("error" in answer) == (value is None)


@pytest.mark.parametrize("only", [None, "a"])
@pytest.mark.parametrize(
    "source",
    [
        "def a(x):\n    return 2 * x\n\na = a(1)\nprint(a)",
        "def a(x):\n    raise NotImplementedError  # replace this line\n    return 2 * x",
    ],
)
def test_a_function_counts_despite_a_leftover_stub_or_a_trial_under_its_name(source, only):
    requests = REQUESTS | {"a": {"names": ["a"], "calls": [[3]], "from_scratch": False}}
    notebook = sketch(f"A:{source}", "check a")
    assert find(notebook, requests, only).answers["a"]["calls"] == [{"value": 6}]


def test_an_error_is_traced_to_the_cell_that_caused_it():
    error = find(sketch("import oops", "y = 1\nx = 1 / 0", "A:a = x"), REQUESTS).answers["a"]["error"]
    assert (error["type"], error["cell"], error["line"], error["code"]) == ("ZeroDivisionError", 3, 2, "x = 1 / 0")


def test_a_later_question_builds_on_the_attempt_that_counts():
    notebook = sketch((5, "A:a = 2"), (6, "check a"), (3, "a = 1"), (4, "check a"), B, (7, "B:b = a"))
    assert find(notebook, REQUESTS).answers["b"]["values"] == {"b": 2}


@cache
def worksheet(number):
    source = numbered(ROOT / "solutions" / "src", number)
    answers = {cell.id: cell.source for cell in solution_notebook(source, "en").cells if cell.id.endswith("_answer")}
    return Sheet.read(source), exercise_notebook(source, "en"), answers


def position(cells, cell_id):
    return [cell.id for cell in cells].index(cell_id)


def rearranged(number, rng):
    """A worksheet that is solved but for one question, by a student with habits. Also, that question."""
    sheet, blank, answers = worksheet(number)
    notebook = copy.deepcopy(blank)
    cells, history, at_end = notebook.cells, [], []
    opening = next(cell for cell in cells if "cl.worksheet" in cell.source)
    opening.source = rng.choice(["", "import seaborn_\n", "from google.colab import drive\n"]) + opening.source
    failed = rng.choice(sheet.checked)
    for question in rng.sample(sheet.checked, len(sheet.checked)):
        right, wrong = answers[f"{question.name}_answer"], " = ".join([*question.names, "'?'"])
        if question is failed:
            right, wrong = wrong, right  # an earlier right guess must not count
        index = position(cells, f"{question.name}_answer")
        cell, check = cells[index], cells[index + 1]
        new = new_code_cell(right)
        habit = rng.choice(["in place", "above", "below", "below, same check", "back again", "moved", "helper"])
        if habit == "above":
            cells.insert(index, new)
            history += [new, cell, check]
        elif habit.startswith("below"):
            cell.source = wrong
            again = check if "same" in habit else new_code_cell(check.source)
            cells[index + 2 : index + 2] = [new] if again is check else [new, again]
            history += [cell, check, new, again]
        elif habit == "back again":
            cell.source, new.source = right, wrong
            cells.insert(index + 1, new)
            history += [new, check, cell, check]
        elif habit == "helper":
            helper = new_code_cell(f"def same_{index}(x):\n    return operator.getitem([x], 0)")
            cell.source = right + "".join(f"\n{name} = same_{index}({name})" for name in question.names)
            at_end += [helper, new_code_cell("import operator")]
            history += [*at_end[-2:], cell, check]
        else:
            cell.source = right
            history += [cell, check]
            if habit == "moved":
                at_end.append(cells.pop(index))
        if rng.random() < 0.3:
            history.append(new_code_cell(rng.choice(["1 / 0", "print(", "%matplotlib inline", "exit()"])))
            cells.insert(position(cells, check.id) + 1, history[-1])
    reuse = new_code_cell("\n".join(f"{name} = None" for question in sheet.checked for name in question.names))
    cells += [*at_end, reuse]
    for count, cell in enumerate([opening, *history, reuse], start=1):
        cell.execution_count = count
    if rng.random() < 0.3:
        del notebook.metadata.course["issued"]  # as in format 1
    return Notebook.of(notebook), failed.name


@pytest.mark.parametrize("number", ["01", "03", "04"])
def test_rearranging_a_notebook_changes_no_mark(number):
    sheet = worksheet(number)[0]
    requests = sheet.requests()
    for seed in range(25):
        rng = random.Random(seed)
        notebook, failed = rearranged(number, rng)
        found = find(notebook, requests)
        scores = {result.name: result.score for result in sheet.judge(found.answers)}
        expected = {question.name: question.points for question in sheet.checked} | {failed: 0}
        assert {name: scores[name] for name in expected} == expected, seed
        assert found.layout.unplaced() == []
        name = rng.choice(sheet.checked).name  # a check, which runs only its own part, agrees
        alone = sheet.judge(find(notebook, requests, only=name).answers)
        assert [result.score for result in alone if result.name == name] == [expected[name]], seed


def written_worksheet(labels, answer, *added):
    sheet, blank, _ = worksheet("03")
    notebook = copy.deepcopy(blank)
    name = next(question.name for question in sheet.questions.values() if question.written)
    index = position(notebook.cells, f"{name}_answer")
    stamp(notebook)
    if answer is None:
        notebook.cells[index : index + 1] = added
    else:
        notebook.cells[index].source = answer
        notebook.cells[index + 1 : index + 1] = added
    if labels == "ids":
        notebook.metadata = {}
    if labels == "stamp":
        for cell in notebook.cells:
            cell.id, cell.metadata = "other", {}
    return sheet, name, notebook


@pytest.mark.parametrize("labels", ["both", "ids", "stamp"])
@pytest.mark.parametrize(
    ("answer", "added"),
    [
        ("Recall first.", []),
        (None, [new_markdown_cell("Recall first.")]),
        (WRITTEN_STUBS["en"], [new_code_cell("# Recall first.")]),
        (WRITTEN_STUBS["en"], [new_code_cell("Recall first.")]),
        ("", [new_code_cell('"""Recall first."""')]),
    ],
)
def test_words_count_wherever_they_stand_under_the_question(labels, answer, added):
    sheet, name, notebook = written_worksheet(labels, answer, *copy.deepcopy(added))
    found = find(Notebook.of(notebook), sheet.requests())
    assert (found.answers[name]["text"], found.layout.unplaced()) == ("Recall first.", [])


def test_the_teacher_is_told_of_stray_text_and_second_readings():
    sheet, name, notebook = written_worksheet("both", WRITTEN_STUBS["en"])
    keys = {question: sheet.key(question) for question in sheet.questions}
    assert doubts(keys, find(Notebook.of(notebook), sheet.requests())) == []

    cells, right = notebook.cells, keys["lopsided_f1"].right["lopsided_f1"]
    cells[position(cells, "lopsided_f1_answer")].source = "lopsided_f1 = 7  # a comment on code"
    cells.insert(position(cells, "lopsided_f1") + 1, new_code_cell(f"lopsided_f1 = {right}"))
    cells[position(cells, "screening_test_answer")].source = "import absent\nscreening_test = absent.best"
    cells[position(cells, "photo_search_answer")].source += "\nprecision = 0.4"
    cells[0].source += "\nName: Ann"
    cells.append(new_code_cell("# My last answer: recall."))
    found = find(Notebook.of(notebook), sheet.requests())
    assert found.layout.unplaced() == ["Name: Ann", "My last answer: recall."]
    misnamed, two_ways, library, words = doubts(keys, found)
    assert "`lopsided_f1 = 7` was marked, and earns 0" in two_ways and "would earn 1" in two_ways
    assert misnamed.startswith("photo_search: the student wrote code")
    assert library.startswith("screening_test") and words.startswith(name)


@pytest.mark.parametrize(
    ("question", "source", "told"),
    [
        ("f1_from_counts", "def f1_from_counts(tp, fp, fn):\n    f = 1\n    raise NotImplementedError", "the stub"),
        ("screening_test", "screening_test = D", "NameError"),
        ("lopsided_f1", "lopsided_f1 = ...0.4", "SyntaxError"),
        ("photo_search", "Search_precision = 0.3\nsearch_recall = 0.4", "the name that was asked for"),
        ("photo_search", "search_precision = ...\nsearch_recall = 0.4", ""),
    ],
)
def test_the_teacher_is_told_of_marks_that_a_typing_slip_may_have_cost(question, source, told):
    sheet, _, notebook = written_worksheet("both", "")
    notebook.cells[position(notebook.cells, f"{question}_answer")].source = source
    found = doubts({name: sheet.key(name) for name in sheet.questions}, find(Notebook.of(notebook), sheet.requests()))
    assert [told in sentence for sentence in found] == [True] * bool(told)
