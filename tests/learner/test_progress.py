import json

import pytest

from course_lib.errors import InputError
from course_lib.learner.progress import Progress, course_folder, now
from course_lib.learner.schedule import Standing

DAY = 86_400_000


def test_known_skills_come_back_later_and_missed_ones_at_once():
    standing, time, waits = Standing(), 1, []
    for _ in range(5):
        standing = standing.after(True, time)
        waits.append((standing.due - time) / DAY)
        time = standing.due + 1
    assert waits == [0, 0.5, 3.5, 13.5, 13.5]
    assert standing.after(False, time) == Standing("missed", time, time, 6, 5)


def test_cramming_does_not_put_a_review_off():
    good = Standing().after(True, 1).after(True, 2)
    again = good.after(True, 3)
    assert (again.level, again.due) == (good.level, good.due)


def test_two_notebooks_add_to_the_same_records(tmp_path):
    first, second = Progress(tmp_path), Progress(tmp_path)
    first.record_answer("03-f1", True, now() - 2)
    second.record_answer("03-f1", True, now())
    first.record_answer("01-cells", False, 5)
    second.record_answer("01-cells", False, 5)  # the same answer, sent twice
    second.record_marks("03", 18, 21, "", {})
    first.record_place("notebooks/zh/03.ipynb", "合成一个数")
    later = Progress(tmp_path)
    assert {name: each.asked for name, each in later.skills().items()} == {"01-cells": 1, "03-f1": 2}
    assert later.due_skills() == ["01-cells"]
    assert (later.worksheets()["03"].score, later.place().section) == (18, "合成一个数")


def test_format_1_is_read(tmp_path):
    path = tmp_path / ".course/progress/skills/03-f1.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"format": 1, "level": "known", "due": 9, "last": 5, "asked": 4, "right": 3}')
    assert Progress(tmp_path).skills() == {"03-f1": Standing("known", 9, 5, 4, 3)}


@pytest.mark.parametrize("change", ["", "{", "[]", {"format": 2}, {"level": "lost"}, {"due": "soon"}])
def test_a_damaged_or_newer_file_is_named_and_left_alone(tmp_path, change):
    progress = Progress(tmp_path)
    progress.record_answer("03-f1", True, 1)
    progress.record_answer("03-fbeta", True, 1)
    path = tmp_path / ".course/progress/skills/03-f1.json"
    text = change if isinstance(change, str) else json.dumps(json.loads(path.read_text()) | change)
    path.write_text(text)
    assert list(progress.skills()) == ["03-fbeta"] and "03-f1.json" in progress.problems[0]
    with pytest.raises(InputError, match="03-f1.json"):
        progress.record_answer("03-f1", True, 2)
    assert path.read_text() == text


def test_a_build_neither_reads_nor_writes(tmp_path, monkeypatch):
    Progress(tmp_path).record_answer("03-f1", True, 1)
    monkeypatch.setenv("COURSE_BUILD", "1")
    Progress(tmp_path).record_marks("03", 1, 2, "", {})
    assert not Progress(tmp_path).skills() and not (tmp_path / ".course/progress/worksheets").exists()


@pytest.mark.parametrize("sign", [".course/language", "notebooks/zh/00_start_here.ipynb"])
def test_the_course_folder_is_found_from_a_notebook(tmp_path, sign):
    folder = tmp_path / "我的 课程"
    (folder / sign).parent.mkdir(parents=True)
    (folder / sign).touch()
    assert course_folder(folder / "exercises" / "zh") == folder
    assert course_folder(tmp_path) is None
