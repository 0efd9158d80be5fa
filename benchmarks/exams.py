"""Four versions of an exam, against `jupyter nbconvert --execute` on one worksheet for each."""

import subprocess
import sys
import tempfile
from functools import partial
from itertools import count

from benchmarks.timing import best_time, print_table
from course_lib.content import ROOT
from course_lib.questions.bank import course_templates

VERSIONS = 4
WORKSHEET = ROOT / "solutions" / "en" / "03_precision_recall_f1.ipynb"
FOLDERS = count()


def run(folder: str, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], cwd=folder, check=True, capture_output=True)


def nbconvert(folder: str) -> None:
    for _ in range(VERSIONS):
        run(folder, "jupyter", "nbconvert", "--execute", "--to", "notebook", "--output-dir", folder, str(WORKSHEET))


def exam(folder: str, lessons: str, language: str) -> None:
    """Each run draws a new exam, into a new folder."""
    options = ["--versions", str(VERSIONS), "--lang", language, "--out", f"exam{next(FOLDERS)}"]
    run(folder, "course_lib", "exam", lessons, *options)


def main() -> None:
    everything = f"01-{course_templates()[-1].lesson}"
    with tempfile.TemporaryDirectory() as folder:
        baseline = best_time(partial(nbconvert, folder), repeats=2)
        rows = [[f"`jupyter nbconvert --execute` on worksheet 03, {VERSIONS} times", f"{baseline:.1f} s", "100%"]]
        for lessons, language in [("03", "en"), ("01-06", "en"), ("01-06", "zh"), (everything, "en")]:
            seconds = best_time(partial(exam, folder, lessons, language), repeats=2)
            command = f"`course exam {lessons} --versions {VERSIONS} --lang {language}`"
            rows.append([command, f"{seconds:.1f} s", f"{seconds / baseline:.0%}"])
    print_table(["Command", "Time", "Share"], rows)


if __name__ == "__main__":
    main()
