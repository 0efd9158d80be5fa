"""What must hold of every worksheet in solutions/src."""

import json
import re
import subprocess
import sys

import nbformat
import pytest

from course_lib.content import ROOT
from course_lib.language import LANGUAGES, in_language
from course_lib.questions.judge import judge
from course_lib.questions.sheets import PRACTICE, Sheet
from course_lib.sources.myst import read_source
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook
from course_lib.worksheets.proofreading import faults

SOURCES = sorted((ROOT / "solutions" / "src").glob("*.md"))
CHINESE = re.compile("[\u4e00-\u9fff]")
every_source = pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name[:2])


@every_source
def test_solution_gets_full_marks_and_blank_gets_none_without_an_error(path):
    assert faults(path, seeds_solved=2, seeds_drawn=4) == []


@every_source
def test_each_mistake_loses_marks_and_gets_its_own_diagnosis(path):
    sheet = Sheet.read(path)
    for question in sheet.checked:
        key = sheet.key(question.name)
        part = "calls" if question.kind == "function" else "values"
        for language in LANGUAGES:
            with in_language(language):
                results = {name: judge(key, {part: wrong}) for name, wrong in key.wrong.items()}
                diagnoses = {name: sheet.diagnosis(question.name, name) for name in results}
            assert len(set(diagnoses.values())) == len(results) > 0, question.name
            for name, result in results.items():
                assert result.score < question.points and result.misconception == name
                assert result.message.startswith(diagnoses[name])
                assert bool(CHINESE.search(diagnoses[name])) == (language == "zh")


@every_source
def test_is_complete(path):
    sheet = Sheet.read(path)
    assert len(sheet.checked) >= 6
    assert any(question.rubric for question in sheet.questions.values())
    assert all(question.hints for question in sheet.checked)
    tags = " ".join(tag for cell in read_source(path).cells for tag in cell.metadata.get("tags", []))
    assert sum("solution" in section for section in tags.split("definition")) >= len(sheet.checked)
    assert not re.search("精度|精确度", path.read_text(encoding="utf-8"))


@every_source
def test_a_memorised_result_fails(path):
    sheet = Sheet.read(path)
    for question in (q for q in sheet.checked if q.kind == "function"):
        key = sheet.key(question.name)
        assert judge(key, {"calls": [key.right[0]] * len(key.right)}).score == 0, question.name
        assert judge(sheet.key(question.name, trial="unseen"), {"calls": key.right}).score == 0, question.name


@every_source
def test_a_classmates_numbers_lose_marks(path):
    sheet = Sheet.read(path)
    numeric = [question.name for question in sheet.checked if question.kind == "values"]
    copied = [judge(sheet.key(name, "li"), {"values": sheet.key(name, "wang").right}) for name in numeric]
    assert any(result.status != "right" for result in copied)


@every_source
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_answer_stands_in_an_exercise(path, language):
    sheet = Sheet.read(path)
    built = nbformat.read(ROOT / "exercises" / language / f"{path.stem}.ipynb", 4)
    secrets = ["SOLUTION", "mistakes=", "answer=", "{= "]
    for question in sheet.questions.values():
        twins = [*question.hints, *(m.diagnosis for m in question.mistakes.values()), *(r[1:] for r in question.rubric)]
        secrets += [text for twin in twins for text in twin]
    cells = read_source(path).cells
    explanations = [c.source for c in cells if "solution" in c.metadata.get("tags", []) and c.cell_type == "markdown"]
    secrets += [max(re.split(r"\{=.*?=\}", text), key=len) for text in explanations]

    for notebook in (built, exercise_notebook(path, language, "s1", handout=True)):
        nbformat.validate(notebook)
        text = json.dumps(notebook, ensure_ascii=False)
        assert [secret for secret in secrets if json.dumps(secret, ensure_ascii=False)[1:-1] in text] == []
        assert not any(cell.get("outputs") for cell in notebook.cells)

    blanks = {cell.id: cell.source for cell in built.cells if cell.id.endswith("_answer")}
    assert len(blanks) == len(sheet.questions)
    for cell in solution_notebook(path, language, PRACTICE).cells:
        for region in re.findall(r"(?s)BEGIN SOLUTION.*?\n(.*?)\n[^\n]*END SOLUTION", cell.source):
            assert region.strip() not in blanks[cell.id]


@every_source
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_built_solution_ends_with_full_marks(path, language):
    notebook = nbformat.read(ROOT / "solutions" / language / f"{path.stem}.ipynb", 4)
    full = f"{Sheet.read(path).max_score:g}"
    assert notebook.cells[-1].outputs[0].data["text/plain"].splitlines()[0].endswith(f"{full}/{full}")


def test_the_first_six_worksheets_name_at_least_twenty_misconceptions():
    questions = [question for path in SOURCES[:6] for question in Sheet.read(path).checked]
    assert len({name for question in questions for name in question.mistakes}) >= 20


def test_checking_imports_neither_scikit_learn_nor_matplotlib():
    script = f"""
import sys
import course_lib as cl
for number in {[path.name[:2] for path in SOURCES]}:
    cl.worksheet(number, "zh").summary()
sys.exit(" ".join({{"sklearn", "matplotlib", "nbgrader", "jupytext"}} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("尚未作答") == len(SOURCES)
