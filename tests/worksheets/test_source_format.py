"""The example in docs/questions.md, and what happens when an author slips."""

import re

import pytest
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.preprocessors import ClearSolutions

from course_lib.cli import main
from course_lib.content import ROOT, numbered
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook
from course_lib.worksheets.proofreading import faults

EXAMPLE = re.search(r"(?s)````markdown\n(.*?)````", (ROOT / "docs" / "questions.md").read_text(encoding="utf-8"))[1]


@pytest.fixture
def source(tmp_path):
    def write(old="", new="", **how):
        assert old in EXAMPLE
        path = tmp_path / "作业 一.md"
        path.write_text(EXAMPLE.replace(old, new), **({"encoding": "utf-8"} | how))
        return path

    return write


def test_the_documented_example_is_sound_even_as_notepad_saves_it(source, capsys):
    assert main(["check", str(source(encoding="utf-8-sig", newline="\r\n"))]) == 0
    assert "full marks" in capsys.readouterr().out


def test_another_encoding_is_named_as_the_cause(source):
    with pytest.raises(ValueError, match="not UTF-8"):
        exercise_notebook(source(encoding="gbk"), "zh")


def test_students_get_their_own_numbers_and_never_the_seed(source):
    li, again, wang = (str(exercise_notebook(source(), "en", seed, True)) for seed in ("s3cret", "s3cret", "other"))
    assert li == again != wang
    assert "s3cret" not in li and "cl.worksheet" not in li


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("### BEGIN SOLUTION", "### BEGIN SOLUTON", "mistyped"),
        ("### BEGIN SOLUTION", "## begin solution", "mistyped"),
        ("### END SOLUTION", "### END SOLUTIONS", "mistyped"),
        ("### END SOLUTION", "", "has no '### END"),
        ("### BEGIN SOLUTION", "", "out of order"),
        ("### END SOLUTION", "### BEGIN SOLUTION", "out of order"),
        (" SOLUTION", " ANSWER", "needs one cell"),
        ("### END SOLUTION", "### END SOLUTION\n### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS", "mistyped"),
        ("### BEGIN SOLUTION\nfilter_recall", "filter_recall = 1\n### BEGIN SOLUTION\nx", "between the markers"),
        ('"solution"]', '"soluton"]', "soluton"),
        ('["zh", "solution"]', '["zh"]', "twin"),
        ('+++ {"tags": ["en", "solution"]}', '++ {"tags": ["en", "solution"]}', "twin"),
        (":tags: [definition]\n", "", "definition"),
        ("values(\n", 'data_file("absent.csv")\nvalues(\n', "absent.csv must lie in"),
        ("values(\n", 'data_file("../作业 一.md")\nvalues(\n', "must lie in"),
        (":tags: [definition]", ":tag: [definition]", "'tag'"),
        ("What is its recall?", "It is {= filter_recall =}.", "NameError"),
        ('"precision_for_recall"', '"unheard_of"', "needs its diagnosis"),
        ("lambda tp, fp: tp / (tp + fp)", "lambda tp, fn: tp / (tp + fn)", "gives the right answer"),
        ("lambda tp, fp: tp / (tp + fp)", "lambda tp, fn: fn / (tp + fn)", "same answer as another"),
        ('("Recall by hand", "手算召回率")', "3", "pair of texts"),
    ],
)
def test_a_slip_stops_the_build(source, old, new, complaint):
    with pytest.raises(ValueError, match=complaint):
        exercise_notebook(source(old, new), "en")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("+ {= fn =})\n", "+ {= fp =})\n", "solution is not marked right"),
        ("### END SOLUTION", "### END SOLUTION\nround(filter_recall, 2)", "raised TypeError"),
        ("### END SOLUTION", "### END SOLUTION\nfilter_recall = {= tp / (tp + fn) =}", "already holds an answer"),
    ],
)
def test_proofreading_finds_a_fault(source, old, new, fault):
    assert fault in "\n".join(faults(source(old, new)))


def test_nbgrader_accepts_the_metadata_and_finds_the_same_answer_cells():
    path = numbered(ROOT / "solutions" / "src", "01")
    solution, exercise = solution_notebook(path, "en"), exercise_notebook(path, "en")
    MetadataValidator().validate_nb(solution)
    MetadataValidator().validate_nb(exercise)
    cleared, _ = ClearSolutions().preprocess(solution, {})
    emptied = [cell.id for cell in cleared.cells if re.search("YOUR (CODE|ANSWER) HERE", cell.source)]
    assert emptied == [cell.id for cell in exercise.cells if cell.id.endswith("_answer")] != []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_worksheet_links_to_its_lesson_its_solution_and_the_next_lesson(language):
    def links(notebook):
        found = re.findall(r"\]\(\.\./\.\./(\w+)/(\w+)/(\w+)\.ipynb\)", "\n".join(c.source for c in notebook.cells))
        for folder, its_language, stem in found:
            assert its_language == language
            assert (ROOT / folder.replace("exercises", "solutions") / "src" / f"{stem}.md").exists()
        return {(folder, stem[:2]) for folder, _, stem in found}

    path = numbered(ROOT / "solutions" / "src", "03")
    lessons = {("notebooks", "03"), ("notebooks", "04")}
    assert links(exercise_notebook(path, language)) >= lessons | {("solutions", "03")}
    assert links(solution_notebook(path, language)) >= lessons | {("exercises", "03")}
    assert links(exercise_notebook(path, language, handout=True)) == set()
