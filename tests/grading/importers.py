"""The rules by which Moodle and Canvas import files, restated from their source."""

import csv
import io
import re
import zipfile


def moodle_grades(data, maximum, words=("Identifier", "Grade", "Last modified (grade)"), prefix="Participant "):
    """mod/assign/feedback/offline: importgradeslib.php and locallib.php."""
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    identifier, grade, _ = map(header.index, words)
    assert all(len(row) == len(header) for row in rows)
    assert "Feedback comments" not in header  # an empty cell there erases a comment
    grades = {int(row[identifier][len(prefix) :]): float(row[grade]) for row in rows if row[grade]}
    return {number: grade for number, grade in grades.items() if 0 <= grade <= maximum}


def moodle_files(path):
    """mod/assign/feedback/file/importziplib.php."""
    found = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            folder, _, file = name.partition("/")
            _, number, kind, plugin, *_ = folder.split("_", 4)
            assert (kind, plugin) == ("assignsubmission", "file") and file[0] not in ".~"
            found.setdefault(int(number), {})[file] = archive.read(name)
    return found


def canvas_grades(data):
    """lib/gradebook_importer.rb: for each assignment's number, its points and each user's cell."""
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8")))
    is_split = header[:2] == ["LastName", "FirstName"]
    user = 2 if is_split else 1
    assert len(header) > user + 2 and (is_split or "Student" in header[0]) and "ID" in header[user]
    section = user + 1 + 2 * (header[user + 1 : user + 3] == ["SIS User ID", "SIS Login ID"])
    assert "Section" in header[section]
    (points,) = (row for row in rows if "Points Possible" in row[0])
    found = {}
    for index in range(section + 1, len(header)):
        number = re.search(r"\((\d+)\)$", header[index])
        cells = {int(float(row[user])): row[index] for row in rows if row is not points}
        found[int(number[1]) if number else header[index]] = (float(points[index]), cells)
    return found


def canvas_files(path):
    """Assignment#infer_comment_context_from_filename: each file by its user and the attachment that it answers."""
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.split("_")[-1].startswith("link")]
        numbers = ([int(part) for part in name.split("_") if part.isdigit()][:2] for name in names)
        return {(user, attachment): archive.read(name) for (user, attachment), name in zip(numbers, names, strict=True)}
