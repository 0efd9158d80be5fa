import json

import pytest
from playwright.sync_api import expect

from course_lib.content import ROOT
from course_lib.launcher.folder import keep_deck
from tests.launcher.running import course, slides, start_lecture

LESSONS = [(path.name[:2], path.parent.name) for path in sorted(ROOT.glob("notebooks/*/*.ipynb"))]


@pytest.mark.parametrize(("number", "language"), LESSONS)
def test_every_slide_fits(page, tmp_path, number, language):
    with course(tmp_path, "lecture", number, "--lang", language) as address, page:
        start_lecture(page, address)
        shown = list(slides(page))
    assert len(shown) >= 4
    assert [fault for slide in shown for fault in slide.faults()] == []


def test_a_lecturers_own_deck_is_live_and_has_notes(page, tmp_path):
    def cell(kind, slide_type, source):
        extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
        return {"cell_type": kind, "source": source, "metadata": {"slideshow": {"slide_type": slide_type}}} | extra

    girls = "import course_lib as cl; d = cl.datasets.find_girls(); w = cl.explore(cl.Sweep(d.y_true, d.scores))"
    cells = [
        cell("markdown", "slide", "## Guess"),
        cell("markdown", "notes", "Wait for hands"),
        cell("markdown", "fragment", "The answer"),
        cell("code", "skip", girls),
        cell("code", "slide", "w"),
        cell("code", "slide", "print(6 * 7)"),
        cell("markdown", "slide", "\n".join(["- Far too much"] * 25)),
    ]
    deck = tmp_path / "lectures/en/01_find_the_girls.ipynb"
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    written = json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})
    deck.parent.mkdir(parents=True)
    deck.write_text(written)

    with course(tmp_path, "lecture", "01") as address, page:
        start_lecture(page, address)
        showing = page.locator(".jp-deck-mod-visible")
        expect(showing).to_have_text(["Guess"], use_inner_text=True)
        with page.expect_popup() as notes:
            page.keyboard.press("n")
        expect(notes.value.locator("body")).to_have_text("Wait for hands")
        page.keyboard.press("Shift+Enter")
        expect(showing).to_have_text(["Guess", "The answer"], use_inner_text=True)

        page.keyboard.press("Space")
        showing.locator("input[type=range]").press("Home")
        expect(showing.locator("[data-count=fp]").first).to_have_text("80")

        with page.expect_response(lambda response: response.request.method == "PUT" and "contents" in response.url):
            page.keyboard.press("ControlOrMeta+s")
        assert b'"42' in deck.read_bytes()
        assert keep_deck(tmp_path, deck.relative_to(tmp_path).as_posix(), written.encode()).outdated == []

        page.keyboard.press("PageDown")
        page.keyboard.press("Enter")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("w.threshold < 0.5")
        page.keyboard.press("Control+Enter")
        expect(showing.locator(".jp-OutputArea-output")).to_have_text("True")

        page.keyboard.press("Home")
        *_, crowded = slides(page)
        assert crowded.overflow <= 0
        assert "had to shrink" in crowded.faults()[0]
