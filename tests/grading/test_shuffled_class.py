"""However owners, folders and edits are shuffled, nobody gets another's work and no entry is lost."""

import random

import pytest

from tests.grading.classes import read_grades, write_grades
from tests.grading.quick_class import QuickClass

NAMES = {"20240115": "张三", "20240116": "张三丰", "002301": "Wang Wei", "002302": "Wang Wei", "7": "Ann Lee"}
NAMES |= {"202301010042": "李四", "s55": "José Núñez"}
FOLDERS = ("", "2024-01-15/", "2024_1_16/late/", "week 7/", "{id}/", "{name}/")
FILES = ("{id}_{name}", "{name}", "{id}", "homework 7", "{other}_{name}", "作业 {id} (1)")


def class_list(platform, numbers):
    if platform == "canvas":
        rows = (f'"{name}",{numbers[s]},{s},x{s},A,' for s, name in NAMES.items())
        return "\n".join(["Student,ID,SIS User ID,SIS Login ID,Section,Spam (8)", "Points Possible,,,,,8", *rows])
    if platform == "moodle":
        rows = (f"Participant {numbers[s]},{name},{s},,8,-" for s, name in NAMES.items())
        return "\n".join(["Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)", *rows])
    return "\n".join(["id,name", *(f"{s},{name}" for s, name in NAMES.items())])


@pytest.mark.parametrize("seed", range(24))
def test_a_file_goes_to_its_author_or_to_the_teacher(tmp_path, seed):
    rng = random.Random(seed)
    platform = ("canvas", "moodle", "moodle without its list", "email")[seed % 4]
    numbers = dict(zip(NAMES, rng.sample([2301, 2302, 7, 41, 42, 43, 44], len(NAMES)), strict=True))
    group = QuickClass(tmp_path, class_list(platform, numbers))
    authors = {}
    for student in rng.sample(list(NAMES), 6):
        words = {"id": student, "name": NAMES[student], "other": rng.choice(list(NAMES))}
        file, label = rng.choice(FILES).format(**words), rng.choice([student, student, ""])
        if platform in ("canvas", "moodle"):  # there the file itself may say anything
            file, label = rng.choice([file, words["other"]]), rng.choice([label, words["other"]])
        path = rng.choice(FOLDERS).format(**words)
        if platform == "canvas":
            path += f"someone_{numbers[student]}_{rng.randrange(2300, 2304)}_"
        elif platform != "email":
            path += f"{rng.choice([NAMES[student], 'Pin Yin'])}_{numbers[student]}_assignsubmission_file/"
        path = f"batch {chr(65 + len(authors))}/{path}{file}.ipynb"
        group.hand_in(path, label, f"written by {student}.")
        authors[path] = student

    def check(expected):
        group.grade()
        for student in NAMES:
            assert group.page(student).count("written by") == group.page(student).count(f"written by {student}.")
        assert {student for student in NAMES if group.page(student)} == expected

    group.grade()
    doubts = group.doubts()
    assert not doubts or platform not in ("canvas", "moodle")
    check({student for path, student in authors.items() if path not in doubts})
    if doubts:
        group.settle({path: authors[path] for path in doubts})
    check(set(authors.values()))


def as_excel_saves(rng, rows):
    rows = [row | {"student": "2.02301E+11" if len(s) > 11 else s.lstrip("0")} for s, row in rows.items()]
    columns = rng.sample(list(rows[0]), len(rows[0]))
    return [{column: row[column] for column in columns} for row in rng.sample(rows, len(rows))]


@pytest.mark.parametrize("seed", range(10))
def test_the_teachers_last_word_stands(tmp_path, seed):
    rng = random.Random(seed)
    group = QuickClass(tmp_path, class_list("email", {}))
    for student in NAMES:
        group.hand_in(f"{student}.ipynb", student, "An answer.")
    first = group.grade()
    assistant = {(s, "advice"): rng.choice("012") for s in rng.sample(list(NAMES), 4)}
    copy = {s: row | {"advice": assistant.get((s, "advice"), "")} for s, row in first.items()}
    write_grades(tmp_path / "ta.csv", as_excel_saves(rng, copy))
    choices = {"advice": ["0.5", "1.5"], "lost_mail": ["1", "2"], "comment": ["很好", "Good; thanks", "再想想"]}
    choices |= {"status": ["excused", "late"]}
    expected = {}
    for _ in range(6):
        rows = read_grades(group.out)
        encoding = rng.choice(["utf-8-sig", "utf-16", "cp1252"])
        for student in rng.sample(list(NAMES), 3):
            column = rng.choice(list(choices))
            value = rng.choice([text for text in choices[column] if text.isascii() or encoding != "cp1252"])
            rows[student][column] = expected[student, column] = value
        rows = as_excel_saves(rng, rows)
        rows = [{c: cell.encode(encoding, "replace").decode(encoding) for c, cell in row.items()} for row in rows]
        write_grades(group.out / "grades.csv", rows, encoding, rng.choice(",;\t"))
        options = ("--encoding", "cp1252") if encoding == "cp1252" else ()
        if rng.random() < 0.6:
            options += ("--marks", tmp_path / "ta.csv")
            expected = assistant | expected
        if rng.random() < 0.3:
            group.hand_in(f"{student}.ipynb", student, f"Another answer, {rng.random()}.")
        rows = group.grade(*options)
        assert {(student, column): rows[student][column] for student, column in expected} == expected
        assert {student: row["name"] for student, row in rows.items()} == NAMES
