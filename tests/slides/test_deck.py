import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_lib.build.lessons import built_lesson
from course_lib.cli import main
from course_lib.content import ROOT
from course_lib.language import in_language
from course_lib.launcher.lecture import keep_deck
from course_lib.slides import lay_out, make_deck
from course_lib.slides.heights import has_explorer


def prose(notes, *screens):
    return new_markdown_cell(notes, metadata={"course": {"screens": [{"type": t, "text": x} for t, x in screens]}})


def code(source, *tags, figure_height=None):
    cell = new_code_cell(source, metadata={"tags": list(tags)})
    if figure_height:
        size = {"image/png": {"width": 600, "height": figure_height}}
        cell.outputs = [new_output("display_data", {"image/png": ""}, metadata=size)]
    return cell


def lesson_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3"}
    title = prose("# Title\nWords", ("slide", "# Title"))
    return new_notebook(cells=[title, *cells], metadata={"kernelspec": kernel})


def deck_of(*cells):
    deck = make_deck(lesson_of(*cells))
    nbformat.validate(deck)
    return deck


def outline(*cells):
    """The slide type and text of each cell after the title's."""
    return [
        (cell["metadata"]["slideshow"]["slide_type"], cell["source"])
        for cell in deck_of(*cells)["cells"][2:]
        if cell["source"]
    ]


def test_wording_is_on_screen_and_prose_is_in_the_notes():
    asked = prose("Long prose", ("slide", "## Guess"), ("fragment", "Answer"))
    assert outline(asked, code("a"), code("b", "skip"), code("c", "slide")) == [
        ("slide", "## Guess"),
        ("fragment", "Answer"),
        ("fragment", "a"),
        ("skip", "b"),
        ("notes", "Long prose"),
        ("slide", "## Guess"),
        ("", "c"),
        ("notes", "Long prose"),
    ]


@pytest.mark.parametrize(("height", "types"), [(100, ["fragment"]), (450, ["slide", ""])])
def test_a_step_that_would_overflow_starts_a_slide(height, types):
    steps = outline(prose("", ("slide", "## Idea\n- a\n- b\n- c")), code("draw()", figure_height=height))
    assert [slide_type for slide_type, _ in steps[1:]] == types


def test_long_code_is_listed_before_its_figure():
    source = "step()\n" * 14 + "draw()"
    *_, listing, heading, live = deck_of(prose("", ("slide", "## Idea")), code(source, figure_height=400))["cells"]
    assert source in listing["source"] and heading["source"] == "## Idea"
    assert live["source"] == source and live["metadata"]["jupyter"]["source_hidden"]


def test_a_quiz_question_keeps_its_answer_and_has_the_working_in_its_notes():
    slides = lay_out(lesson_of(code('cl.quiz("01")', "quiz")))
    questions = [slide for slide in slides if re.match(r"## Question \d\n", slide.parts[0].source)]
    shown = "".join(part.source for slide in slides for part in slide.parts)
    assert len(questions) >= 3 and "](data:image/png" in shown
    for slide in questions:
        answer, working = slide.notes.split("\n\n", 1)
        assert slide.steps[1][0].source == answer and working in shown


def test_prose_about_an_output_is_in_the_notes_of_that_outputs_slide():
    before = prose("## One\nLead-in.", ("slide", "## One"))
    after = prose("It shows.\n\n```python\n# no heading\n```\n## Two\nOn.", ("fragment", "So."), ("slide", "## Two"))
    _, one, two = lay_out(lesson_of(before, code("a"), after))
    assert one.notes == "## One\n\nLead-in.\n\nIt shows.\n\n```python\n# no heading\n```"
    assert two.notes == "## Two\n\nOn."


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("notebooks/*/*.ipynb")), ids=lambda path: path.parent.name + path.name
)
def test_an_output_has_its_caption_an_explorer_its_task_and_no_prose_is_lost(path):
    lesson = built_lesson(path.name[:2], path.parent.name)
    with in_language(lesson.language):
        slides = lay_out(lesson.notebook)
    for slide in slides:
        for index, part in enumerate(slide.parts):
            if has_explorer(part.outputs):
                assert any(re.search(r"^\*\*", each.source, re.M) for each in slide.parts[:index]), part.source
            elif part.outputs:
                assert any(each.kind == "text" for each in slide.parts[index:]), part.source
    notes = "".join("".join(slide.notes.split()) for slide in slides)
    for cell in lesson.notebook["cells"]:
        if cell["cell_type"] == "markdown":
            assert all("".join(line.split()) in notes for line in cell["source"])


@pytest.mark.parametrize(("guide", "language"), [("authoring.md", "en"), ("authoring.zh.md", "zh")])
def test_the_authoring_guides_lesson_becomes_a_deck_beside_it(tmp_path, guide, language):
    source = tmp_path / "spam.md"
    source.write_text((ROOT / "docs" / guide).read_text("utf-8").split("````")[1].removeprefix("markdown"), "utf-8")
    assert main(["lecture", str(source), "--save-only", "--dir", str(tmp_path / "unused")]) == 0
    deck = nbformat.read(tmp_path / f"spam.slides-{language}.ipynb", 4)
    assert "**80%**" in deck.cells[-2].source and not (tmp_path / "unused").exists()


def test_a_lesson_without_slide_wording_shows_its_prose_and_pictures(tmp_path):
    (tmp_path / "a b.png").write_bytes(b"abc")
    (tmp_path / "own.md").write_text("# Title\nHello.\n\n## Next\n\n![dot](a%20b.png)\n\nType `![x](y.png)`.")
    slides = lay_out(built_lesson(tmp_path / "own.md").notebook)
    assert [[part.source for part in slide.parts] for slide in slides] == [
        ["# Title", "Hello."],
        ["## Next", "![dot](data:image/png;base64,YWJj)", "Type `![x](y.png)`."],
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "is empty"),
        ("# A\n<!-- slid\nB\n-->", "mistyped"),
        ("# A\n<!-- slide\nB\n\n<!-- fragment\nC\n-->", "unclosed"),
        ("# A\n![](gone.png)", "gone.png is missing"),
        ("# A\n```{code-cell}\n1 / 0\n```", "ZeroDivisionError"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_cause(tmp_path, capsys, text, complaint):
    (tmp_path / "own.md").write_text(text)
    assert main(["lecture", str(tmp_path / "own.md"), "--save-only", "--dir", str(tmp_path / "unused")]) == 1
    assert complaint in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["own.md"]


def test_a_deck_that_was_only_run_is_updated_and_an_edited_one_is_kept(tmp_path):
    first, second, third = (json.dumps(deck_of(code(source))).encode() for source in "abc")
    path = tmp_path / "deck.ipynb"
    keep_deck(tmp_path, path.name, first)
    ran = nbformat.read(path, 4)
    ran.cells[-1].update(execution_count=1, outputs=[new_output("stream", text="1")])
    nbformat.write(ran, path)
    assert keep_deck(tmp_path, path.name, second).updated == [path.name]

    edited = nbformat.read(path, 4)
    edited.cells[-1].metadata.slideshow.slide_type = "skip"
    nbformat.write(edited, path)
    assert keep_deck(tmp_path, path.name, third).outdated == [path.name]
    assert nbformat.read(path, 4) == edited


def test_an_unknown_lesson_is_refused_before_anything_is_written(tmp_path, capsys):
    assert main(["--dir", str(tmp_path / "new"), "lecture", "42"]) == 1
    assert "Choose from 00, 01" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
