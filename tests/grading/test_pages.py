"""What the teacher and the students read."""

from tests.grading.classes import save, solved
from tests.grading.quick_class import QuickClass

ANSWER = r"""**Raise** it: $\frac{TP}{TP+FP}$ costs $5 or $6.

- <script>document.title = "run"</script> ![x](http://x.test/a.png) [y](javascript:alert(1))
- $\text{<img src=x onerror=alert(1)>}$ $\href{http://x.test}{z}$ $\frac{$"""


def test_written_answers_are_rendered_and_harmless(tmp_path, page):
    group = QuickClass(tmp_path, "id,name\n007,Ann\n008,Bo\n")
    group.hand_in("007.ipynb", "007", ANSWER, ["stricter"], unplaced=["See *below* <b>"], doubts=["It may earn 1."])
    assert "It may earn 1." in group.grade()["007"]["notes"]
    for name in ("feedback/007.html", "summary.html"):
        page.goto((group.out / name).as_uri())
        answer = page.locator(".answer", has_text="Raise")
        assert answer.locator("strong").inner_text() == "Raise" and answer.locator("mfrac").count() == 1
        assert "costs $5 or $6" in answer.inner_text() and "<script>" in answer.inner_text()
        assert answer.locator("script, img, a, [href]").count() == 0
    assert "It may earn 1." in page.locator("#notes").inner_text()
    assert page.locator("#notes .unplaced").inner_text().strip() == "See below <b>"
    assert "5 / 6" in page.locator("#totals tr", has_text="Ann").inner_text()
    assert "stricter = &lt;1&gt;" in group.page("007") and "may earn" not in group.page("007")


def test_the_summary_asks_the_question_above_its_answers(tmp_path):
    group = QuickClass(tmp_path, "id\n007\n")
    notebook = solved(group.assignment, "007")
    notebook["metadata"]["work"] = {"text": "Yes.", "wrong": [], "remarks": {}}
    save(tmp_path / "in" / "007.ipynb", notebook)
    group.grade()
    summary = (group.out / "summary.html").read_text(encoding="utf-8")
    assert summary.index("two or three sentences.</p>\n</div>") < summary.index("<p>Yes.</p>")
