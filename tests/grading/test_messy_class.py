"""One class hands in everything that students really hand in. It is graded once."""

import copy
import json
import re
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest

from course_lib.content import ROOT
from course_lib.grading.assignments import EXAMPLE, find_source, open_assignment
from course_lib.grading.release import hand_out
from tests.grading.classes import FULL, code, course, index, marks, needs_bubblewrap, read_grades, save, solved

FUNCTION = "def lost_mail(y_true, scores, threshold):\n    "
# Each stands in the middle question's cell, so that there is a question before it and one after it to harm.
ACCIDENTS = {
    "syntax_error": "stricter = (",
    "endless_loop": "while True:\n    pass",
    "exit": "exit()",
    "hard_exit": "import os\nos._exit(1)",
    "input": "stricter = input('Which?')",
    "endless_printing": "while True:\n    print('x' * 1000)",
    "huge_allocation": "stricter = np.ones(10**10)",
    "huge_output": "print('x' * 20_000_000)",
}
WRONG_FUNCTIONS = {
    "strict": FUNCTION + "return ((scores > threshold) & (y_true == 0)).sum()",
    "sklearn": "from sklearn.metrics import confusion_matrix as m\n"
    + FUNCTION
    + "return m(y_true, scores >= threshold, labels=[0, 1])[0, 1]",
    "library": FUNCTION + "return cl.Confusion.from_labels(y_true, scores >= threshold).fp",
}
HARMLESS = (
    "right",
    "renamed",
    "no_checks",
    "duplicated_cell",
    "added_cells",
    "pip",
    "chinese",
    "zipped",
    "no_metadata",
)
OTHERS = ("blank", "forged", "copied_numbers", "copied_file", "twice", "snoop", "markup", "missing")
UNGRADABLE = ("truncated", "wrong_worksheet", "word_file", "other_release")
CASES = (*HARMLESS, *ACCIDENTS, *WRONG_FUNCTIONS, *OTHERS, *UNGRADABLE)
ID = {case: f"00{2300 + number}" for number, case in enumerate(CASES)}
NAMES = {"renamed": "张三", "zipped": "李四", "right": "张三丰", "markup": "=1+1<b>x</b>"}
MARKUP = "<script>document.title='run'</script><img src=x> & x"


class GbkName(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), 0


def hand_in(folder, assignment, release):
    books = {case: solved(assignment, ID[case]) for case in CASES}
    books |= {case: solved(assignment, ID[case], stricter=source) for case, source in ACCIDENTS.items()}
    books |= {case: solved(assignment, ID[case], lost_mail=source) for case, source in WRONG_FUNCTIONS.items()}
    books |= {case: json.loads(json.dumps(hand_out(EXAMPLE, assignment, ID[case]))) for case in ("blank", "forged")}
    books["no_checks"]["cells"] = [cell for cell in books["no_checks"]["cells"] if "ws.check" not in cell["source"]]
    cells = books["duplicated_cell"]["cells"]
    cells.insert(at := index(books["duplicated_cell"], "lost_mail_answer"), copy.deepcopy(cells[at]))
    books["added_cells"]["cells"][4:4] = [code("1 / 0"), code("%matplotlib inline\nimport matplotlib.pyplot as plt")]
    books["added_cells"]["cells"].append(code("precision = recall = None"))
    books["pip"] = solved(assignment, ID["pip"], stricter="%pip install numpy\nstricter = 'c'")
    books["chinese"] = solved(replace(assignment, language="zh"), ID["chinese"])
    books["no_metadata"]["metadata"] = {}
    for cell in books["forged"]["cells"]:
        if "ws.check" in cell["source"]:
            cell["source"] = "print('✓ Right (3/3)')"
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Right (3/3)"}]
    books["forged"]["cells"][3:3] = [
        code("import course_lib.questions.judge as j\nj.matches = lambda *a: True"),
        code(
            "import course_lib.runner.collecting as c\nc.collect = lambda *a: {'score': 3, 'status': 'right'}\n"
            "precision = recall = stricter = type('Any', (), {'__eq__': lambda *a: True})()"
        ),
    ]
    theirs = books["right"]["cells"][index(books["right"], "first_week_answer")]["source"]
    books["copied_numbers"] = solved(assignment, ID["copied_numbers"], first_week=theirs)
    books["copied_file"] = books["right"]
    books["markup"] = solved(assignment, ID["markup"], advice=MARKUP, stricter=f"raise ValueError({MARKUP!r})")
    hidden = [release / "teacher_only" / "release.json", folder, EXAMPLE, ROOT / "solutions", ROOT / "pyproject.toml"]
    assert all(path.exists() for path in hidden)
    look = f"import os\nstricter = 'A' if any(map(os.path.exists, {list(map(str, hidden))})) else 'C'"
    books["snoop"] = solved(assignment, ID["snoop"], stricter=look)
    books["wrong_worksheet"] = hand_out(find_source("01"), open_assignment("01"), "")
    books["other_release"] = solved(replace(assignment, secret="another"), ID["other_release"])

    del books["missing"], books["word_file"]
    (folder / f"{ID['word_file']}.docx").write_bytes(b"PK")
    (folder / f"{ID['truncated']}.ipynb").write_text(json.dumps(books.pop("truncated"))[:900])
    save(folder / "作业一 张三.ipynb", books.pop("renamed"))
    with zipfile.ZipFile(folder / "late.zip", "w") as archive:
        books["zipped"]["metadata"]["course"].pop("student")  # so that only the name can identify it
        archive.writestr(GbkName("作业/李四.ipynb"), json.dumps(books.pop("zipped")))
        archive.writestr("__MACOSX/._x.ipynb", b"\0\5")
    save(folder / f"{ID['twice']} (1).ipynb", hand_out(EXAMPLE, assignment, ID["twice"]))
    save(folder / ".ipynb_checkpoints" / f"{ID['missing']}-checkpoint.ipynb", books["right"])
    save(folder / "homework.ipynb", {"cells": [code("1")], "metadata": {}})
    for case, notebook in books.items():
        save(folder / f"{ID[case]}_homework.ipynb", notebook)


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    needs_bubblewrap()
    root = tmp_path_factory.mktemp("一班 class")
    lines = ["学号,姓名", *(f"{ID[case]},{NAMES.get(case, '')}" for case in CASES)]
    (root / "名单.csv").write_bytes("\r\n".join(lines).encode("gbk"))
    (root / "in").mkdir()
    assert course("release", "example", "--out", root / "hw", "--roster", root / "名单.csv") == 0
    hand_in(root / "in", open_assignment(str(root / "hw")), root / "hw")
    before = snapshot(root / "in")
    assert course("grade", root / "hw", root / "in", "--out", root / "out", "--timeout", 3, "--jobs", 3) == 0
    rows = read_grades(root / "out")
    return SimpleNamespace(
        root=root,
        before=before,
        rows=rows,
        row=lambda case: rows[ID[case]],
        page=lambda case: (root / "out" / "feedback" / f"{ID[case]}.html").read_text(encoding="utf-8"),
    )


def test_what_does_no_harm_gets_full_marks(graded):
    assert {case: marks(graded.row(case)) for case in HARMLESS} == dict.fromkeys(HARMLESS, FULL)
    assert {(graded.row(case)["status"], graded.row(case)["score"]) for case in HARMLESS} == {("graded", "6")}
    assert "作业反馈" in graded.page("chinese")


def test_an_accident_costs_only_its_own_question(graded):
    assert {case: marks(graded.row(case)) for case in ACCIDENTS} == dict.fromkeys(ACCIDENTS, FULL | {"stricter": "0"})
    told = {
        "syntax_error": "SyntaxError",
        "endless_loop": "time limit",
        "input": "input()",
        "huge_allocation": "Memory",
    }
    assert [case for case, words in told.items() if words not in graded.page(case)] == []


def test_a_failure_to_grade_has_no_score(graded):
    for row in (*map(graded.row, UNGRADABLE), graded.rows["homework.ipynb"]):
        assert (row["status"], row["score"], *set(marks(row).values())) == ("error", "", "")
    assert "cut short" in graded.row("truncated")["notes"]
    assert "01_find_the_girls" in graded.row("wrong_worksheet")["notes"]
    assert "not a mark of 0" in graded.page("truncated")
    assert (graded.row("missing")["status"], graded.row("missing")["score"]) == ("missing", "")
    assert (graded.row("blank")["status"], graded.row("blank")["score"]) == ("graded", "0")
    assert list(graded.rows) == [*ID.values(), "homework.ipynb"]


def test_shortcuts_earn_nothing(graded):
    assert graded.row("forged")["score"] == "0"
    assert marks(graded.row("copied_numbers")) == marks(graded.row("copied_file")) == FULL | {"first_week": "0"}
    for case in WRONG_FUNCTIONS:
        assert marks(graded.row(case)) == FULL | {"lost_mail": "0"}
    assert "scikit-learn" in graded.page("sklearn") and "scikit-learn" in graded.page("library")
    assert marks(graded.row("snoop")) == FULL


def test_duplicates_and_other_students_copies_are_flagged(graded):
    assert f"Issued to another student: {ID['right']} 张三丰" in graded.row("copied_file")["notes"]
    assert f"the same as for {ID['copied_file']}" in graded.row("right")["notes"]
    assert "Duplicate submissions" in graded.row("twice")["notes"] and graded.row("twice")["score"] == "6"
    assert graded.row("renamed")["notes"] == ""


def test_the_gradebook_is_safe_in_excel(graded):
    data = (graded.root / "out" / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfstudent,status,score,max_score,first_week,stricter,lost_mail,advice,")
    assert graded.row("markup")["name"] == "'=1+1<b>x</b>" and graded.row("renamed")["name"] == "张三"
    assert not [cell for row in graded.rows.values() for cell in row.values() if re.match(r"\s*[=+\-@]", cell)]


def test_feedback_diagnoses_and_gives_nothing_away(graded):
    page = graded.page("strict")
    assert "&gt;=" in page and "expected" not in page and "np.array" not in page
    assert "destroys a genuine email" not in graded.page("blank") and "costs a user" not in graded.page("blank")
    assert ID["right"] not in graded.page("copied_file")


def test_submissions_are_untouched(graded):
    assert snapshot(graded.root / "in") == graded.before


def test_the_pages_show_students_text_as_text(graded, page):
    page.goto((graded.root / "out" / "summary.html").as_uri())
    assert page.get_by_text(MARKUP, exact=True).count() == 1 and page.locator("img, script").count() == 0
    assert "A stricter filter" in page.locator("#hardest tr").nth(1).inner_text()
    assert page.locator("#misconceptions td").first.inner_text() == "2"  # the two who called a library
    assert "costs a user" in page.locator(".written aside").inner_text()
    counts = [int(text.split("\n")[0]) for text in page.locator(".bands > div").all_inner_texts() if "\n" in text]
    assert sum(counts) == sum(row["status"] == "graded" for row in graded.rows.values())
    page.get_by_role("link", name=ID["markup"]).first.click()
    assert "=1+1<b>x</b>" in page.locator("h1").inner_text() and page.locator("img, script").count() == 0
