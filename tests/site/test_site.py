"""The pages in a browser."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

import course_lib as cl
from course_lib import content
from course_lib.language import LANGUAGES
from tests.learner.answering import answer
from tests.site.page_size import page_size

PHONE = {"width": 390, "height": 844}


def lesson_page(site, language, number):
    return content.numbered(site / language, number).as_uri()


def quiz_on(path):
    """The table of a lesson's quiz."""
    specs = map(json.loads, re.findall(r'json">(.*?)</script>', path.read_text("utf-8")))
    return next(json.loads(spec["table"]) for spec in specs if spec["kind"] == "practice")


INSPECT = """async () => {
    await document.fonts.ready;
    const all = (selector) => [...document.querySelectorAll(selector)];
    const prose = (document.querySelector('article') ?? document.body).cloneNode(true);
    prose.querySelectorAll('pre, code, script, style, .katex').forEach((each) => each.remove());
    const sticksOut = (each) => each.getBoundingClientRect().left < 0 || each.getBoundingClientRect().right > 390;
    return {
        links: [...document.links].filter((link) => link.protocol === 'file:').map((link) => link.href),
        ids: all('[id]').map((each) => each.id),
        prose: prose.textContent,
        width: document.documentElement.scrollWidth,
        broken: all('.katex-error, .formula:not(:has(.katex)), .cx-embed:not(:has(.cx))').length
            + [...document.images].filter((image) => !image.naturalWidth).length,
        cutOff: all('.formula.display .katex-base').filter(sticksOut).map((each) => each.textContent),
        tiny: all('.formula.display .katex').filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12).length,
        shrunk: all('.cell > figure img').filter(
            (each) => each.width < 0.48 * (each.getAttribute('width') ?? parseFloat(each.style.width))).length,
    };
}"""


def test_every_page_works_on_a_phone_from_a_plain_folder(site, page):
    page.set_viewport_size(PHONE)
    seen, faults = {}, []
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        seen[path] = found = page.evaluate(INSPECT)
        checks = {
            "raw markup": re.findall(r".{0,20}(?:\\[a-zA-Z(\[]|\$|\*\*|\{=).{0,20}", found["prose"]),
            "sideways scrolling": found["width"] > 390,
            "broken formula, explorer or image": found["broken"],
            "formula cut off": found["cutOff"],
            "formula too small": found["tiny"],
            "figure too small": found["shrunk"],
            "over 1 MB": page_size(path) > 1_000_000,
        }
        faults += [(path.relative_to(site).as_posix(), fault, detail) for fault, detail in checks.items() if detail]
    for path, found in seen.items():
        for link in map(urlsplit, set(found["links"])):
            target = Path(url2pathname(link.path))
            if not target.is_file() or (link.fragment and unquote(link.fragment) not in seen[target]["ids"]):
                faults.append((path.name, "broken link", link.geturl()))
    assert faults == []
    for language in LANGUAGES:
        lessons = [path.stem for path in (content.ROOT / "notebooks" / language).glob("*.ipynb")]
        for name in [*lessons, "glossary", "formulas", "plans/01_find_the_girls", "practice", "install"]:
            assert site / language / f"{name}.html" in seen
        for name in set(lessons) - {"00_start_here"}:
            assert (site / language / f"practice-{name[:2]}.html").as_uri() in seen[site / language / f"{name}.html"][
                "links"
            ]
        assert (site / language / "practice.html").as_uri() in seen[site / "index.html"]["links"]


def test_a_phone_reaches_the_next_page_and_the_menu(site, page):
    page.set_viewport_size(PHONE)
    page.goto(lesson_page(site, "zh", "02"))
    following = page.locator("[rel=next]")
    following.scroll_into_view_if_needed()
    switch = page.locator(".other-language").bounding_box()
    assert 0 <= switch["y"] < switch["y"] + switch["height"] < following.bounding_box()["y"]
    following.click()
    page.wait_for_url(lesson_page(site, "zh", "03"))
    page.click(".open-menu")
    page.click("#site-menu >> text=小结")
    expect(page.locator("#site-menu")).to_be_hidden()
    expect(page.locator("h2:target")).to_be_in_viewport()


def test_two_panels_are_stacked_on_a_phone_and_joined_on_a_desktop(site, page):
    page.goto(lesson_page(site, "en", "03"))
    left, right = page.locator("figure .left").first, page.locator("figure .right").first
    assert right.bounding_box()["x"] == pytest.approx(left.bounding_box()["x"] + left.bounding_box()["width"], abs=1)
    assert right.bounding_box()["height"] == pytest.approx(left.bounding_box()["height"], abs=1)
    page.set_viewport_size(PHONE)
    assert right.bounding_box()["y"] > left.bounding_box()["y"] and left.bounding_box()["width"] > 350


def test_a_slider_and_a_quiz_work_on_a_static_host_and_answers_survive_a_reload(hosted, page):
    folder, address = hosted
    page.goto(address)
    page.click('a[href^="en/01_"]')
    explorer = page.locator("[data-threshold]").first
    before = explorer.get_attribute("data-threshold")
    explorer.locator("input[type=range]").press("Home")
    expect(explorer).not_to_have_attribute("data-threshold", before)
    girls = cl.datasets.find_girls()
    counts = cl.Sweep(girls.y_true, girls.scores).at(float(explorer.get_attribute("data-threshold")))
    expect(explorer.locator("[data-count=fp]").first).to_have_text(str(counts.fp))

    quiz = page.locator("[data-explorer=practice]").first
    quiz.locator(".cx-question").click()
    answer(quiz, quiz_on(content.numbered(folder / "en", "01")))
    expect(quiz.locator("[data-measure=score]")).to_have_text("Right first time: 1 of 1")
    page.reload()
    expect(quiz.locator("[data-measure=score]")).to_have_text("Right first time: 1 of 1")


SEARCHES = {
    "en": {
        "Harmonic MEAN": "03",
        "F1-score": "03",
        "f1score": "03",
        "true-positive": "01",
        "What is recall?": "03",
        "confusion matrices": "01",
        "roc_auc_score": "06",
        "harmonc": "03",
    },
    "zh": {
        "调和平均": "03",
        "ROC曲线": "06",
        "PR曲线": "05",
        "P-R曲线": "05",
        "F1分数": "03",
        "什么是召回率": "03",
        "ＡＵＣ值怎么算？": "06",
        "精确率和召回率有什么区别": "03",
        "假阳性率": "06",
        "阈": "04",
    },
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_search_finds_the_lesson_however_the_question_is_put(site, page, language):
    page.goto((site / language / "index.html").as_uri())
    page.fill(".sidebar-search", "AUC")
    page.keyboard.press("Enter")
    expect(page.locator("#found mark").first).to_have_text("AUC")
    first_lessons = {}
    for query in SEARCHES[language]:
        page.fill("#found input", query)
        addresses = page.locator("#found a").evaluate_all("(links) => links.map((link) => link.getAttribute('href'))")
        first_lessons[query] = next((each[:2] for each in addresses[:8] if each[:2].isdigit()), None)
    assert first_lessons == SEARCHES[language]
    page.locator("#found a").first.click()
    expect(page.locator(":target")).to_be_in_viewport()


def test_a_query_stays_text(site, page):
    page.goto((site / "en/search.html").as_uri() + "?q=<img src=qqq onerror=zzz>(")
    expect(page.locator("#found > p")).to_have_text("0 found")
    expect(page.locator("#found input")).to_have_value("<img src=qqq onerror=zzz>(")


def test_the_language_switch_keeps_the_place(site, page):
    page.goto(lesson_page(site, "en", "03"))
    page.locator("article .cell").nth(6).evaluate("(cell) => cell.scrollIntoView({behavior: 'instant'})")
    page.mouse.click(*(page.locator(".other-language").bounding_box()[side] + 10 for side in "xy"))
    page.wait_for_url(lesson_page(site, "zh", "03"))
    assert page.locator("article .cell").nth(6).bounding_box()["y"] == pytest.approx(60, abs=100)


def test_the_theme_follows_the_system_until_the_reader_chooses(site, page):
    def are_dark():
        colours = [
            page.locator(each).first.evaluate("(e) => getComputedStyle(e).backgroundColor") for each in ("body", ".cx")
        ]
        return [int(re.search(r"\d+", colour)[0]) < 100 for colour in colours]

    page.emulate_media(color_scheme="dark")
    page.goto(lesson_page(site, "en", "00"))
    assert are_dark() == [True, True]
    page.click(".switch-theme")
    page.reload()
    assert are_dark() == [False, False]


def test_downloads_are_saved_from_a_folder_and_from_a_host(site, hosted, page):
    for folder, address in [(site, f"{site.as_uri()}/"), hosted]:
        page.goto(f"{address}zh/01_find_the_girls.html")
        for label, part in [("↓ 笔记本", "notebooks"), ("↓ 练习", "exercises")]:
            with page.expect_download() as download:
                page.click(f"text={label}")
            assert download.value.suggested_filename == "01_find_the_girls.ipynb"
            assert download.value.path().read_bytes() == (folder / part / "zh/01_find_the_girls.ipynb").read_bytes()
    page.goto(lesson_page(site, "en", "00"))
    page.click(".web-note a")
    with page.expect_download() as download:
        page.click("article a[download]")
    assert download.value.suggested_filename in page.inner_text("article pre")


def test_a_printed_lesson_has_its_whole_quiz_and_no_controls(site, page):
    page.goto(lesson_page(site, "en", "03"))
    page.emulate_media(media="print")
    questions = page.locator(".printed-quiz > ol").first.locator("> li:visible")
    expect(questions).to_have_count(quiz_on(content.numbered(site / "en", "03"))["length"])
    expect(page.locator(":is(.skip, .bar, nav, footer, [data-explorer=practice]):visible")).to_have_count(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_formula_sheet_and_each_plan_print_on_one_page(site, page, language):
    pages = {}
    for path in [site / language / "formulas.html", *(site / language / "plans").glob("*.html")]:
        page.goto(path.as_uri())
        page.evaluate("document.fonts.ready")
        printed = page.pdf(width="210mm", height="11in")  # as narrow as A4 and as short as Letter
        pages[path.stem] = len(re.findall(rb"/Type\s*/Page\b", printed))
    assert len(pages) > 10 and [name for name, count in pages.items() if count != 1] == []


def test_the_formula_sheets_examples_are_right():
    counts = cl.Confusion(tp=20, fp=30, fn=0, tn=50)
    measures = ("accuracy", "precision", "recall", "fpr", "specificity", "f1", "balanced_accuracy", "mcc")
    for language in LANGUAGES:
        sheet = (content.ROOT / "handbook" / language / "formulas.md").read_text(encoding="utf-8")
        for shown, name in zip(re.findall(r"\| (\d\.\d{3,}) \|", sheet), measures, strict=True):
            assert shown == f"{getattr(counts, name):.{len(shown) - 2}f}", name
