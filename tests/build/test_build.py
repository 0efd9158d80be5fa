import shutil

import nbformat
import pytest

from course_lib.build import staleness
from course_lib.build.lessons import lesson_notebook
from course_lib.build.targets import build, orphans, targets
from course_lib.cli import main
from course_lib.content import ROOT
from course_lib.sources.myst import read_source

SOURCE = """\
```{code-cell}
import ipywidgets
share = 2 / 3
ipywidgets.IntSlider()
```

+++ {"tags": ["en"]}

About {= share:.0% =}, or $\\frac{2}{3}$.
<!-- slide
## {= share:.1f =}
-->

+++ {"tags": ["zh"]}

约 {= share:.0% =}。

```{code-cell}
share = 0
share
```
"""


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "我的 课程" / "notebooks" / "src" / "01_demo.md"
    path.parent.mkdir(parents=True)
    path.write_text(SOURCE, encoding="utf-8")
    return path


def english(source):
    return targets(source.parents[2], languages=["en"])[0]


def test_the_committed_notebooks_are_up_to_date(capsys):
    assert main(["build", "--check"]) == 0, capsys.readouterr().err


def test_every_source_of_the_course_has_both_languages():
    sources = [*ROOT.glob("*/src/*.md"), *ROOT.glob("questions/*.md")]
    assert len(sources) > 20
    assert [path.name for path in sources if not read_source(path).bilingual] == []


def test_a_build_fills_the_prose_and_repeats_exactly(source):
    target = english(source)
    (first,) = [path.read_bytes() for path in build([target])]
    widget, prose, last = nbformat.read(target.path, 4).cells
    assert prose.source == "About 67%, or $\\frac{2}{3}$."
    assert prose.metadata.course.screens == [{"type": "slide", "text": "## 0.7"}]
    assert list(widget.outputs[0].data) == ["text/markdown"]
    assert last.execution_count == last.outputs[0].execution_count == 2
    assert target.build().read_bytes() == first

    source.write_text(SOURCE.replace("约", "大约"), encoding="utf-8")
    assert not target.is_stale()
    source.write_text(SOURCE.replace("About", "Roughly"), encoding="utf-8")
    assert target.is_stale()
    source.unlink()
    assert orphans(source.parents[2]) == [target.path]


def test_whatever_could_change_an_output_makes_it_stale(source, tmp_path, monkeypatch):
    library = shutil.copytree(staleness.LIBRARY, tmp_path / "library", ignore=shutil.ignore_patterns("*.gz", "*.otf"))
    monkeypatch.setattr(
        "course_lib.build.targets.library_digest", lambda: staleness.library_digest.__wrapped__(library)
    )
    target, bank = english(source), source.parents[2] / "questions"
    bank.mkdir()
    for name in ("01_demo.md", "02_later.md", "scenes.toml"):
        (bank / name).touch()
    list(build([target]))

    def is_stale_after_editing(path):
        before = path.read_bytes()
        path.write_bytes(before + b" ")
        stale = target.is_stale()
        path.write_bytes(before)
        return stale

    shaping = [*library.glob("plots/*.py"), *library.glob("widgets/**/*.js"), *library.glob("widgets/**/*.py")]
    assert all(map(is_stale_after_editing, [*shaping[::7], bank / "01_demo.md", bank / "scenes.toml", target.path]))
    assert not any(map(is_stale_after_editing, [library / "grading" / "__init__.py", bank / "02_later.md"]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("share = 0", "import warnings; warnings.warn('oh')", "a warning"), ("share:.0%", "shore", "NameError")],
)
def test_a_warning_or_an_error_fails_the_build(source, old, new, cause):
    source.write_text(SOURCE.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        english(source).build()
    assert not english(source).path.exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('+++ {"tags": ["zh"]}', '+++ {"tags": ["en"]}\nMore.\n+++ {"tags": ["zh"]}', "twin"),
        ("<!-- slide", "<!-- slid", "Write <!-- slide"),
        ("{= share:.0% =},", "{=share=}", "Write {= "),
    ],
)
def test_a_slip_in_the_source_is_named(source, old, new, cause):
    source.write_text(SOURCE.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        lesson_notebook(source, "en")
