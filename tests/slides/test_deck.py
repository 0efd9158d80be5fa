import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_lib.cli import main
from course_lib.launcher.lecture import keep_deck
from course_lib.slides import make_deck


def prose(notes, *screens):
    return new_markdown_cell(notes, metadata={"course": {"screens": [{"type": t, "text": x} for t, x in screens]}})


def code(source, *tags, figure_height=None):
    cell = new_code_cell(source, metadata={"tags": list(tags)})
    if figure_height:
        size = {"image/png": {"width": 600, "height": figure_height}}
        cell.outputs = [new_output("display_data", {"image/png": ""}, metadata=size)]
    return cell


def deck_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3"}
    deck = make_deck(new_notebook(cells=[new_markdown_cell("# Title\nWords"), *cells], metadata={"kernelspec": kernel}))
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


def test_a_quiz_becomes_questions_each_followed_by_its_answer():
    steps = outline(code('cl.quiz("01")', "quiz"))
    questions = [text for _, text in steps if re.match(r"## Question \d\n", text)]
    answers = [text for _, text in steps if text.startswith(">")]
    assert len(questions) == len(answers) >= 3
    assert steps[1] == ("fragment", answers[0])
    assert steps[2][1].startswith("## Question 1: the working")
    assert any("](data:image/png" in text for text in questions)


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
