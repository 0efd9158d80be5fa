"""How long a learner waits for one check, and for a whole worksheet to be marked from a fresh kernel."""

import contextlib
import io
import statistics
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import IPython.display  # noqa: F401  (a kernel has loaded it before the first check)

from course_lib.content import ROOT, numbered
from course_lib.learner.checks import Worksheet
from course_lib.questions.sheets import Sheet

from .timing import best_time, print_table


def first_check_times(path: Path) -> list[float]:
    """Each question's first check, which draws its key. The answer is a wrong one, so that it is diagnosed."""
    sheet, spare = Sheet.read(path), Sheet.read(path)
    times = []
    for question in sheet.checked:
        if question.kind == "function":
            namespace = {question.name: lambda *_: 0}
        else:
            namespace = next(iter(spare.key(question.name).wrong.values()))
        start = perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            Worksheet(sheet, namespace).check(question.name)
        times.append(perf_counter() - start)
    return times


def run(program: str, *arguments: object) -> None:
    command = [str(Path(sys.executable).parent / program), *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def main() -> None:
    sources = sorted((ROOT / "solutions" / "src").glob("*.md"))
    times = [seconds for path in sources for seconds in first_check_times(path)]
    heavy = ", ".join(sorted({"sklearn", "matplotlib"} & set(sys.modules))) or "neither"
    print_table(
        ["Questions", "Median check", "Slowest check", "Target", "scikit-learn or matplotlib imported"],
        [[len(times), f"{statistics.median(times) * 1000:.1f} ms", f"{max(times) * 1000:.0f} ms", "100 ms", heavy]],
    )

    rows = []
    for number in ("01", "03"):
        notebook = numbered(ROOT / "solutions" / "en", number)
        ours = best_time(lambda notebook=notebook: run("course", "check", notebook))
        theirs = best_time(lambda notebook=notebook: run("nbgrader", "validate", notebook))
        rows.append([number, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×"])
    print_table(["Solved worksheet", "`course check`", "`nbgrader validate`", "Speed-up"], rows)


if __name__ == "__main__":
    main()
