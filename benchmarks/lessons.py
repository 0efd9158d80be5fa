"""Each lesson from a cold kernel, against one cross-validation of scikit-learn's default SGD on MNIST-5."""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_predict

import course_lib as cl
from course_lib.content import ROOT

from .timing import best_time, print_table

ALLOWED_SHARE = 1 / 3


def run(path: Path) -> float:
    with TemporaryDirectory() as folder:
        return best_time(lambda: NotebookClient(nbformat.read(path, 4)).execute(cwd=folder), 1)


def row(path: Path, baseline: float) -> list[str]:
    english, chinese = run(path), run(ROOT / "notebooks" / "zh" / path.name)
    return [
        path.name[:2],
        f"{english:.1f} s",
        f"{chinese:.1f} s",
        f"{max(english, chinese) / baseline:.2f}",
        f"{ALLOWED_SHARE:.2f}",
    ]


def main() -> None:
    compileall.compile_dir(Path(cl.__file__).parent, quiet=1)
    data = cl.datasets.mnist()
    model = SGDClassifier(random_state=42)
    baseline = best_time(lambda: cross_val_predict(model, data.X_train, data.y_train == 5, cv=3), 1)
    lessons = [
        path
        for path in sorted((ROOT / "notebooks" / "en").glob("*.ipynb"))
        if path.name[:2] in sys.argv or not sys.argv[1:]
    ]
    headers = ("Lesson", "English", "Chinese", f"Share of the baseline ({baseline:.1f} s)", "Goal")
    print_table(headers, (row(path, baseline) for path in lessons))


if __name__ == "__main__":
    main()
