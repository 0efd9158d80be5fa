"""How long a learner waits for one check, and for a whole worksheet to be marked in a fresh Python."""

import os
import statistics
import subprocess
import sys
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from course_lib.content import ROOT, numbered
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook

from .timing import best_time, print_table


def check_times(path: Path) -> list[float]:
    """Each question's first check, as a learner works down the worksheet with the right answers."""
    answers = {cell.id: cell.source for cell in solution_notebook(path, "en").cells if cell.id.endswith("_answer")}
    shell, times = InteractiveShell.instance(), []
    for cell in exercise_notebook(path, "en").cells:
        if cell.cell_type == "code":
            start = perf_counter()
            with capture_output():
                shell.run_cell(answers.get(cell.id, cell.source), store_history=True, cell_id=cell.id).raise_error()
            if f"{cell.id}_answer" in answers:
                times.append(perf_counter() - start)
    return times


def run(program: str, *arguments: object) -> None:
    command = [str(Path(sys.executable).parent / program), *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def main() -> None:
    sources = sorted((ROOT / "solutions" / "src").glob("*.md"))
    os.environ["MPLBACKEND"] = "agg"
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:  # a new shell for each worksheet
        times = [seconds for own in pool.map(check_times, sources, chunksize=1) for seconds in own]
    print_table(
        ["Questions", "Median check", "Slowest check"],
        [[len(times), f"{statistics.median(times) * 1000:.0f} ms", f"{max(times) * 1000:.0f} ms"]],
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
