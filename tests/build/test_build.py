import nbformat
import pytest

from course_lib.build.lessons import lesson_notebook
from course_lib.build.targets import orphans, targets
from course_lib.cli import main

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


def test_a_build_fills_the_prose_and_repeats_exactly(source):
    target = english(source)
    first = target.build().read_bytes()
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


def test_an_edited_quiz_changes_the_lesson(source, tmp_path, monkeypatch):
    monkeypatch.setattr("course_lib.build.lessons.QUIZ_BANK", tmp_path)
    source.write_text(SOURCE + "\n```{code-cell}\n:tags: [quiz]\npass\n```\n", encoding="utf-8")
    hashes = set()
    for text in ("before", "after"):
        (tmp_path / "01.toml").write_text(text, encoding="utf-8")
        hashes.add(english(source).unexecuted().metadata.course.source_hash)
    assert len(hashes) == 2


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
        ('["zh"]', '["en"]', "twin"),
        ("<!-- slide", "<!-- slid", "slide comment"),
        ("{= share:.0% =},", "{=share=}", "field"),
    ],
)
def test_a_slip_in_the_source_is_named(source, old, new, cause):
    source.write_text(SOURCE.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        lesson_notebook(source, "en")
