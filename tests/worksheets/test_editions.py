import json
import shutil

import pytest

from course_lib.content import ROOT
from course_lib.errors import InputError
from course_lib.grading.assignments import open_assignment
from course_lib.language import in_language
from course_lib.questions.judge import judge
from course_lib.worksheets import editions
from course_lib.worksheets.editions import archive, is_archived, worksheet_sheet

ARCHIVED = [path.stem.split("-") for path in sorted((ROOT / "solutions" / "editions").glob("*.json"))]
SOURCE = """\
# Sums
```{code-cell}
:tags: [definition]
values("total", 1, "Add", given=lambda rng: dict(a=rng.randint(99)), answer=lambda a: a + 1, hints=["Count."])
function("twice", 2, "Double", answer=lambda x: 2 * x, cases=lambda rng: (rng.randint(99),))
```
"""


@pytest.mark.parametrize(("number", "edition"), ARCHIVED)
def test_every_edition_can_still_be_marked(number, edition):
    sheet = worksheet_sheet(number, edition)
    for key in open_assignment(number).keys("", edition).values():
        if key.question.written:
            with in_language("zh"):
                chinese = sheet.model_answer(key.question.name)
            assert chinese != sheet.model_answer(key.question.name) and "{=" not in chinese
        else:
            assert judge(key, {"values": key.right, "calls": key.right}).status == "right"
            assert key.given == sheet.key(key.question.name).given


def test_each_built_exercise_is_of_an_archived_edition():
    for path in ROOT.glob("exercises/*/*.ipynb"):
        assert [path.name[:2], json.loads(path.read_bytes())["metadata"]["course"]["edition"]] in ARCHIVED


@pytest.mark.parametrize(
    ("old", "new", "is_new_edition"),
    [
        ("2 * x", "3 * x", True),
        ("a + 1", "a + 2", True),
        ("dict(a=rng.randint(99))", "dict(a=rng.randint(100, 200))", True),
        ('"twice", 2', '"twice", 5', True),
        ("Count.", "Count on.", False),
    ],
)
def test_a_change_leaves_earlier_copies_their_marks(tmp_path, monkeypatch, old, new, is_new_edition):
    source = tmp_path / "src" / "01_sums.md"
    source.parent.mkdir()
    monkeypatch.setattr(editions, "SOURCES", source.parent)
    source.write_text(SOURCE, encoding="utf-8")
    archive(source)
    first = worksheet_sheet(1)
    answers = {name: dict.fromkeys(("values", "calls"), first.key(name).right) for name in first.questions}

    source.write_text(SOURCE.replace(old, new), encoding="utf-8")
    assert not is_archived(source)
    archive(source)
    assert is_archived(source) and (worksheet_sheet(1).edition != first.edition) == is_new_edition
    kept = worksheet_sheet(1, first.edition)
    assert [result.score for result in kept.judge(answers)] == [1, 2]
    assert kept.questions["total"].hints[0][0] == ("Count." if is_new_edition else new)
    with pytest.raises(InputError, match="Update the course"):
        worksheet_sheet(1, "../01")


def test_the_archive_needs_no_source(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "solutions" / "editions", tmp_path / "editions")
    monkeypatch.setattr(editions, "SOURCES", tmp_path / "src")
    assert worksheet_sheet("03", "98838f").max_score == 21
