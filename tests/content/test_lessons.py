import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from fontTools.ttLib import TTFont
from markdown_it import MarkdownIt

import course_lib
from course_lib.content import ROOT, numbered
from course_lib.plots.style import FONT_FILE

BUILT = sorted(path for folder in ("notebooks", "solutions", "exercises") for path in ROOT.glob(f"{folder}/*/*.ipynb"))


def prose(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"]


@pytest.mark.parametrize("path", BUILT, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_prose_renders_and_links_lead_somewhere(path):
    for text in prose(path):
        without_code = re.sub(r"<code.*?</code>", "", MarkdownIt().render(text), flags=re.DOTALL)
        assert not re.search(r"\*\*|\{= |精度|精确度", without_code), text
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (path.parent / link).exists(), link


def test_the_font_has_every_chinese_character_that_a_figure_may_show():
    drawing = [path for part in ("metrics", "plots", "widgets") for path in ROOT.glob(f"course_lib/{part}/*.py")]
    sources = [*ROOT.glob("*/src/*.md"), *drawing]
    used = {character for path in sources for character in re.findall("[一-鿿]", path.read_text(encoding="utf-8"))}
    with TTFont(FONT_FILE) as font:
        assert used - set(map(chr, font.getBestCmap())) == set()


def test_nbval_fails_when_a_formula_is_broken(tmp_path):
    copy = shutil.copytree(Path(course_lib.__file__).parent, tmp_path / "course_lib")
    measures = copy / "metrics" / "measures.py"
    right, wrong = "ratio(self.fp, self._actual_negatives)", "ratio(self.fp, self._actual_positives)"
    measures.write_text(measures.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    lesson = shutil.copy(numbered(ROOT / "notebooks" / "en", "06"), tmp_path)
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env", lesson]
    run = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True)
    assert run.returncode == 1
    assert b"FPR=0.024" in run.stdout and b"FPR=0.241" in run.stdout
