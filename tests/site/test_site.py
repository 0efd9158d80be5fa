import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

import course_lib as cl
from course_lib import content
from course_lib.language import LANGUAGES
from course_lib.site import publish, write_site
from tests.site.page_size import page_size


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "网 站"
    write_site(folder)
    return folder


def lesson_page(site, language, number):
    return content.numbered(site / language, number).as_uri()


INSPECT = """() => {
    const prose = (document.querySelector('article') ?? document.body).cloneNode(true);
    prose.querySelectorAll('pre, code, script, style, .katex').forEach((each) => each.remove());
    return {
        links: [...document.links].filter((link) => link.protocol === 'file:').map((link) => link.href),
        ids: [...document.querySelectorAll('[id]')].map((each) => encodeURI(each.id)),
        prose: prose.textContent,
        width: document.documentElement.scrollWidth,
        broken: document.querySelectorAll('.katex-error, .formula:not(:has(.katex))').length
            + [...document.images].filter((image) => !image.naturalWidth).length,
    };
}"""


def test_every_page_works_on_a_phone_from_a_plain_folder(site, page):
    page.set_viewport_size({"width": 390, "height": 844})
    seen, faults = {}, []
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        seen[path] = found = page.evaluate(INSPECT)
        checks = {
            "raw markup": re.findall(r".{0,20}(?:\\[a-zA-Z(\[]|\$|\*\*|\{=).{0,20}", found["prose"]),
            "sideways scrolling": found["width"] > 390,
            "broken formula or image": found["broken"],
            "over 2 MB": page_size(path) > 2_000_000,
        }
        faults += [(path.relative_to(site).as_posix(), fault, detail) for fault, detail in checks.items() if detail]
    for path, found in seen.items():
        for link in map(urlsplit, set(found["links"])):
            target = Path(url2pathname(link.path))
            if not target.is_file() or (link.fragment and link.fragment not in seen[target]["ids"]):
                faults.append((path.name, "broken link", link.geturl()))
    assert faults == []
    for language in LANGUAGES:
        expected = [path.stem for path in (content.ROOT / "notebooks" / language).glob("*.ipynb")]
        for name in [*expected, "glossary", "formulas", "plans/01_find_the_girls"]:
            assert site / language / f"{name}.html" in seen


def test_a_slider_and_a_quiz_work_on_a_static_host_under_a_prefix(site, page):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{host.server_port}/{site.name}/")
            page.click('a[href^="en/01_"]')
            explorer = page.locator("[data-threshold]").first
            before = explorer.get_attribute("data-threshold")
            explorer.locator("input[type=range]").press("Home")
            expect(explorer).not_to_have_attribute("data-threshold", before)
            girls = cl.datasets.find_girls()
            counts = cl.Sweep(girls.y_true, girls.scores).at(float(explorer.get_attribute("data-threshold")))
            expect(explorer.locator("[data-count=fp]").first).to_have_text(str(counts.fp))

            quiz = page.locator(".cx:has(.cx-question)")
            right = [option.right for option in cl.quiz("01").questions[0].options].index(True)
            quiz.locator(".cx-option").nth(right).click()
            expect(quiz.locator("[data-measure=score]")).to_have_text("Right first time: 1 of 1")
        finally:
            host.shutdown()


@pytest.mark.parametrize(("language", "query", "lesson"), [("en", "Harmonic+MEAN", "03"), ("zh", "调和平均", "03")])
def test_search_leads_to_the_section(site, page, language, query, lesson):
    page.goto((site / language / "index.html").as_uri())
    page.fill(".sidebar-search", query.replace("+", " "))
    page.keyboard.press("Enter")
    page.locator(f'#found a[href^="{lesson}_"]').first.click()
    expect(page.locator("section:target")).to_contain_text(query.replace("+", " "), ignore_case=True)


def test_a_query_stays_text(site, page):
    page.goto((site / "en/search.html").as_uri() + "?q=<img src=x>(")
    expect(page.locator("#found > p")).to_have_text("0 found")
    expect(page.locator("#found input")).to_have_value("<img src=x>(")


def test_the_language_switch_keeps_the_place(site, page):
    page.goto(lesson_page(site, "en", "03"))
    page.locator("article .cell").nth(6).evaluate("(cell) => cell.scrollIntoView({behavior: 'instant'})")
    page.click(".other-language")
    page.wait_for_url(lesson_page(site, "zh", "03"))
    assert page.locator("article .cell").nth(6).bounding_box()["y"] == pytest.approx(0, abs=100)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_formula_sheet_prints_on_one_page(site, page, language):
    page.goto((site / language / "formulas.html").as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_the_formula_sheets_examples_are_right():
    counts = cl.Confusion(tp=20, fp=30, fn=0, tn=50)
    measures = ("accuracy", "precision", "recall", "fpr", "specificity", "f1", "balanced_accuracy", "mcc")
    for language in LANGUAGES:
        sheet = (content.ROOT / "handbook" / language / "formulas.md").read_text(encoding="utf-8")
        for shown, name in zip(re.findall(r"\| (\d\.\d{3,}) \|", sheet), measures, strict=True):
            assert shown == f"{getattr(counts, name):.{len(shown) - 2}f}", name


def test_solutions_are_there_only_when_asked_and_other_files_stay(site, tmp_path, monkeypatch):
    assert not [path for path in site.rglob("*") if "solutions" in path.relative_to(site).parts]
    assert not [path for path in site.rglob("*.*") if b"BEGIN SOLUTION" in path.read_bytes()]

    (tmp_path / "CNAME").write_text("mine")
    write_site(tmp_path, solutions=True)
    for name in ("zh/solutions/01_find_the_girls.html", "solutions/zh/01_find_the_girls.ipynb"):
        assert (tmp_path / name).is_file()

    names = json.loads((site / ".course-site.json").read_bytes())["files"]
    monkeypatch.setattr(publish, "_site_files", lambda _: {name: (site / name).read_bytes() for name in names})
    assert write_site(tmp_path) == []
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {*names, "CNAME", ".course-site.json"}


def test_someones_own_page_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "_site_files", lambda _: {"en/index.html": b"ours", "index.html": b"ours"})
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match=r"Nothing was written.*index\.html"):
        write_site(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "mine")]
