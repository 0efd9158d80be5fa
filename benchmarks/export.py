"""Slides as files, against `jupyter nbconvert --execute --to slides` on the same lesson."""

import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.timing import best_time, print_table
from course_lib.content import ROOT, numbered

LESSONS = [("00", "en"), ("01", "zh"), ("03", "en"), ("06", "zh"), ("12", "en")]


def seconds(folder: str, *arguments: str, repeats: int) -> float:
    run = partial(subprocess.run, [sys.executable, "-m", *arguments], cwd=folder, check=True, capture_output=True)
    return best_time(run, repeats=repeats)


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for number, language in LESSONS:
            notebook = str(numbered(ROOT / "notebooks" / language, number))
            options = ["--execute", "--to", "slides", "--output-dir", folder]
            baseline = seconds(folder, "jupyter", "nbconvert", *options, notebook, repeats=1)
            row = [f"{number}, {language}", f"{baseline:.1f} s"]
            for file in ("deck.pptx", "deck.pdf"):
                taken = seconds(
                    folder, "course_lib", "lecture", number, "--lang", language, "--export", file, repeats=2
                )
                row.append(f"{taken:.1f} s ({taken / baseline:.0%})")
            rows.append(row)
    print_table(["Lesson", "`nbconvert --execute --to slides`", "PowerPoint", "PDF"], rows)


if __name__ == "__main__":
    main()
