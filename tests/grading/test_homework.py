"""`course release 01-06`: homework drawn from the bank."""

import re
from itertools import product
from statistics import mean

import pytest

from course_lib.content import ROOT
from course_lib.errors import InputError
from course_lib.grading import assignments
from course_lib.grading.release import release, release_named
from course_lib.questions.bank import course_templates
from course_lib.questions.judge import judge
from course_lib.runner.collecting import collect
from course_lib.worksheets.homework import Homework, _copied_marks
from course_lib.worksheets.notebooks import solution_notebook
from tests.grading.classes import course, needs_bubblewrap, read_grades, save, solved

CLASS = {f"{number:03}": "" for number in range(40)}
OWN = """\
```{code-cell}
:tags: [definition]
def counts(rng):
    return dict(tp=rng.randint(20, 60), fp=rng.randint(5, 30), fn=rng.randint(5, 30))

values("own_first", 2, "两个指标", names="precision recall", labels=["精确率", "召回率"], given=counts,
       figure=lambda tp, fp, fn: figures.matrix([[tp, fn], [fp, 90]], ["有病", "没病"]),
       answer=lambda tp, fp, fn: (tp / (tp + fp), tp / (tp + fn)))
```
请根据下面的混淆矩阵，求这项检查的精确率和召回率。
+++ {"tags": ["solution"]}
分子都是 {= tp =}。
```{code-cell}
:tags: [definition]
def counts(rng):
    return dict(hits=rng.randint(200, 600))

values("own_second", 2, "再算一次", names="precision recall", labels=["精确率", "召回率"], given=counts,
       answer=lambda hits: dict(precision=hits / 700, recall=hits / 900),
       mistakes={"precision_for_recall": lambda hits: dict(recall=hits / 700)})
```
九百名病人中查出了 {= hits =} 名，一共有七百人被判为阳性。
+++ {"tags": ["solution"]}
分子都是 {= hits =}。
"""


def run(notebook):
    """What the solved cells leave behind."""
    namespace = {}
    exec("import numpy as np", namespace)
    for cell in notebook.cells:
        if cell.id.endswith("_answer") and cell.cell_type == "code":
            exec(cell.source, namespace)
    return namespace


def share(keys, namespace):
    results = [judge(key, collect(namespace, key.request())) for key in keys.values()]
    return sum(result.score for result in results) / sum(result.points for result in results)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "我的题库.md").write_text(OWN, encoding="utf-8")
    return tmp_path / "我的题库.md"


@pytest.mark.parametrize(("lessons", "seed"), [("01-06", 1), ("03-03", 2)])
def test_copying_earns_at_most_a_quarter_in_a_class_of_40(tmp_path, monkeypatch, lessons, seed):
    monkeypatch.setattr(assignments.secrets, "token_hex", lambda size: f"seeded {seed}")
    source = tmp_path / "homework.md"
    source.write_text(Homework.named(lessons).source("en", seed), encoding="utf-8")
    assignment = release(source, tmp_path / "out", roster=CLASS, proofread=False)
    questions = assignment.sheet.questions.values()
    assert any(question.figure for question in questions) and any(q.kind == "function" for q in questions)

    students = list(CLASS)
    keys = [assignment.keys(student) for student in students]
    work = [run(solution_notebook(source, "en", handout=True, issued=assignment.numbers(each))) for each in students]
    assert {share(own_keys, own_work) for own_keys, own_work in zip(keys, work, strict=True)} == {1}
    assert mean(share(keys[me], work[me - ahead]) for me, ahead in product(range(40), (1, 2, 3))) <= 0.25

    # The most that is public: the very templates solved with the practice numbers, and all the worksheets' solutions.
    published = {}
    for path in sorted(ROOT.glob("solutions/src/0[1-6]_*.md")):
        for cell in solution_notebook(path, "en").cells:
            if cell.cell_type == "code":
                exec(re.sub(r"(?m)^ws\b.*", "", cell.source), published)
    for pasted in (published, run(solution_notebook(source, "en", handout=True))):
        assert mean(share(own_keys, pasted) for own_keys in keys) <= 0.25


def test_a_teachers_own_file_joins_the_bank_and_the_homework_is_graded(tmp_path, own):
    needs_bubblewrap()
    out = tmp_path / "作业 一"
    assignment = release_named("01-03", out, roster={"007": "张三", "008": "李四"}, bank=[own], questions=3)
    assert assignment.language == "zh" and len(assignment.sheet.questions) == 5
    assert assignment.sheet.questions["own_second"].names == ("precision_5", "recall_5")
    key = assignment.keys("007")["own_second"]
    assert key.given.keys() == {"hits"}
    assert judge(key, {"values": key.wrong["precision_for_recall"]}).misconception == "precision_for_recall"
    text = (out / "for_students" / "007_张三_homework_01-03.ipynb").read_text(encoding="utf-8")
    assert "data:image/svg+xml" in text and "`recall_5`：召回率" in text
    assert not [part for part in ("分子都是", "SOLUTION", "{=", "lambda", "../../") if part in text]

    source = out / "teacher_only" / "source" / "homework_01-03.md"
    save(tmp_path / "in" / "007.ipynb", solved(assignment, "007", source))
    assert course("grade", out, tmp_path / "in", "--out", tmp_path / "grades") == 0
    row = read_grades(tmp_path / "grades")["007"]
    assert row["score"] == row["max_score"] == f"{assignment.sheet.max_score:g}"


def test_a_file_of_templates_is_a_homework_by_itself(tmp_path, own):
    assert list(release_named(str(own), tmp_path / "out").sheet.questions) == ["own_first", "own_second"]


def test_a_late_student_gets_the_same_questions(tmp_path):
    first = release_named("01-03", tmp_path, roster={"1": ""})
    again = release_named("01–03", tmp_path, roster={"2": ""})
    assert again.definitions == first.definitions and again.numbers("1") == first.numbers("1") != again.numbers("2")
    with pytest.raises(InputError, match="different release"):
        release_named("01-03", tmp_path, roster={"2": ""}, questions=3)


def test_trying_a_classmates_function_shows_the_teacher_no_warning(recwarn):
    for template in course_templates("06"):
        if template.needs_code:
            _copied_marks.__wrapped__(template)
    assert not recwarn.list
