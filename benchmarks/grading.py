"""`course grade` against `nbgrader autograde` on the same submissions, and how it scales.

python -m benchmarks.grading                     40 submissions, both programs
python -m benchmarks.grading --scale 200 2000    `course grade` alone
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from course_lib.grading.assignments import STUDENT_FOLDER, TEACHER_FOLDER, find_source
from course_lib.grading.release import release
from course_lib.worksheets.notebooks import solution_notebook

from .timing import print_table

COURSE = [sys.executable, "-c", "import sys; from course_lib.cli import main; sys.exit(main())"]
NBGRADER = [sys.executable, "-m", "nbgrader"]


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def measure(*commands: list[str], cwd: Path | None = None) -> Cost:
    """Run the commands at once. Memory is the proportional set size of all their processes together."""
    start, before, peak = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN), 0
    quiet = subprocess.DEVNULL
    processes = [psutil.Popen(command, cwd=cwd, stdout=quiet, stderr=quiet) for command in commands]
    for process in processes:
        while process.poll() is None:
            memory = 0
            for member in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    memory += member.memory_full_info().pss
            peak = max(peak, memory)
            with suppress(psutil.TimeoutExpired):
                if process.wait(1):
                    raise SystemExit(f"Failed: {process.args}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(time.perf_counter() - start, cpu, peak)


def answer(notebook: dict, solution: dict, number: int) -> str:
    """Student `number` leaves one answer in four blank, and no two students' files are the same."""
    solved = {cell["id"]: cell["source"] for cell in solution["cells"]}
    answers = [cell for cell in notebook["cells"] if cell["metadata"].get("nbgrader", {}).get("solution")]
    for index, cell in enumerate(answers):
        if (index + number) % 4:
            cell["source"] = solved[cell["id"]] + f"\n# student {number}"
    return json.dumps(notebook)


def grade(folder: Path, submissions: Path) -> tuple[Cost, dict[str, float]]:
    cost = measure([*COURSE, "grade", str(folder), str(submissions), "--out", str(folder / "grades")])
    with (folder / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    if failed := [row for row in rows if not row["score"]]:
        raise SystemExit(f"{len(failed)} were not graded, in a run of {cost}. The first: {failed[0]}")
    return cost, {row["student"]: float(row["score"]) for row in rows}


def compare(folder: Path, source: Path, students: int) -> None:
    from nbgrader.api import Gradebook

    release(source, folder, nbgrader=True)
    course, name = folder / TEACHER_FOLDER / "nbgrader", source.stem
    measure([*NBGRADER, "generate_assignment", name], cwd=course)
    hand_out = (course / "release" / name / f"{name}.ipynb").read_bytes()
    solution = solution_notebook(source, "en", handout=True)
    (folder / "in").mkdir()
    for number in range(students):
        text = answer(json.loads(hand_out), solution, number)
        (course / "submitted" / f"s{number}" / name).mkdir(parents=True)
        for path in (course / "submitted" / f"s{number}" / name / f"{name}.ipynb", folder / "in" / f"s{number}.ipynb"):
            path.write_text(text, encoding="utf-8")
    ours, scores = grade(folder, folder / "in")
    theirs = measure([*NBGRADER, "autograde", name], cwd=course)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        assert scores == {entry.student.id: entry.code_score for entry in book.assignment_submissions(name)}
    print_table(
        [f"{students} submissions of {name}, same marks", "Seconds", "CPU seconds", "Peak MB", "Throughput"],
        [
            [label, *_figures(cost), f"{theirs.seconds / cost.seconds:.1f}x"]
            for label, cost in (("course grade, isolated", ours), ("nbgrader autograde", theirs))
        ],
    )


def scale(folder: Path, source: Path, students: int) -> list[object]:
    start = time.perf_counter()
    assignment = release(source, folder, roster={f"{number:07}": "" for number in range(students)})
    releasing = time.perf_counter() - start
    (folder / "in").mkdir()
    for number, path in enumerate(sorted((folder / STUDENT_FOLDER).iterdir())):
        solution = solution_notebook(source, "en", assignment.seed(f"{number:07}"), handout=True)
        (folder / "in" / path.name).write_text(
            answer(json.loads(path.read_bytes()), solution, number), encoding="utf-8"
        )
    cost, scores = grade(folder, folder / "in")
    assert len(scores) == students and all(score == scores[f"{int(s) % 4:07}"] > 0 for s, score in scores.items())
    again, _ = grade(folder, folder / "in")
    return [students, f"{releasing:.1f}", *_figures(cost), f"{again.seconds:.1f}"]


def _figures(cost: Cost) -> list[str]:
    return [f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.peak_bytes / 1e6:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--worksheet", default="01")
    parser.add_argument("--students", type=int, default=40)
    parser.add_argument("--scale", type=int, nargs="+", metavar="STUDENTS")
    args = parser.parse_args()
    source = find_source(args.worksheet)
    with tempfile.TemporaryDirectory() as folder:
        if args.scale:
            headers = ["Submissions", "Release, s", "Grade, s", "Grade, CPU s", "Peak MB", "Rerun, s"]
            print_table(headers, (scale(Path(folder, str(count)), source, count) for count in args.scale))
        else:
            compare(Path(folder), source, args.students)


if __name__ == "__main__":
    main()
