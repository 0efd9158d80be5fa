"""Explorers, practice, the site and slides in Firefox and WebKit. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import course_lib as cl
from course_lib import content
from course_lib.site import write_site
from course_lib.widgets import embed
from tests.conftest import require
from tests.launcher.running import course
from tests.learner.answering import keys_for
from tests.site.test_site import quiz_on
from tests.widgets.driving import READ, assert_exact, every_explorer, scored

PATIENCE = 120  # seconds


def firefox(_display):
    driver = shutil.which(
        "geckodriver", path=f"{content.ROOT / 'build/geckodriver/bin'}{os.pathsep}{os.environ['PATH']}"
    )
    options = webdriver.FirefoxOptions()
    options.binary_location = require(driver and shutil.which("firefox-esr"), "needs firefox-esr and geckodriver")
    options.add_argument("--headless")
    for quiet in ("network.captive-portal-service", "network.connectivity-service", "browser.region.update"):
        options.set_preference(f"{quiet}.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(display):
    driver = require(shutil.which("WebKitWebDriver"), "needs webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


@pytest.fixture(scope="module")
def display():
    """WebKit has no headless mode."""
    command = [require(shutil.which("Xvfb"), "needs Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


class Window:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def until(self, expression):
        return WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: self.run(f"return {expression}"), expression)

    def find(self, selector):
        return self.until(f"document.querySelector({selector!r})")

    def text(self, selector):
        return self.run("return arguments[0].textContent", self.find(selector))

    def click(self, selector):
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", self.find(selector))
        self.find(selector).click()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*(Keys.ENTER if key == "Enter" else key for key in keys)).perform()

    def shown(self, root):
        return self.run(f"return ({READ})(arguments[0])", root)


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, display):
    with request.param(display) as driver:
        driver.set_window_size(1280, 860)
        yield Window(driver)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "网 站"
    write_site(folder)
    return folder


def test_a_threshold_is_typed_dragged_and_stepped(window, tmp_path):
    y, scores = scored()
    cl.explore(cl.Sweep(y, scores)).save_html(path := tmp_path / "阈 值.html")
    window.driver.get(path.as_uri())
    root = window.find(".cx")
    seen = [window.shown(root)]
    window.find("input[type=range]").send_keys(Keys.ARROW_RIGHT)
    seen.append(window.shown(root))
    window.click(".cx-typed")
    window.run("arguments[0].select()", window.find(".cx-typed"))
    window.press("100000", "Enter")
    seen.append(window.shown(root))
    ActionChains(window.driver).drag_and_drop_by_offset(window.find(".cx-plot"), -60, 0).perform()
    seen.append(window.shown(root))
    assert float(seen[2]["threshold"]) == 100_000
    assert len({each["threshold"] for each in seen}) == 4
    for shown in seen:
        assert_exact(shown, y, np.asarray(scores))


def test_every_explorer_draws_and_answers_its_slider(window, tmp_path):
    for name, explorer in every_explorer().items():
        (path := tmp_path / f"{name}.html").write_text(embed.html_page(explorer.spec(), name), "utf-8")
        window.driver.get(path.as_uri())
        before = window.find(".cx").get_attribute("innerHTML")
        assert window.run("return document.documentElement.scrollWidth <= innerWidth"), name
        assert "NaN" not in before, name
        if window.run("return document.querySelector('input[type=range]')"):
            window.find("input[type=range]").send_keys(Keys.END)
            assert window.find(".cx").get_attribute("innerHTML") != before, name


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lesson_and_its_quiz_work_from_a_folder(window, site, language):
    path = content.numbered(site / language, "03" if language == "en" else "06")
    window.driver.get(path.as_uri())
    window.until(
        "document.querySelector('.katex') && !document.querySelector('.cx-embed:not(:has(.cx)), .katex-error')"
    )
    table = quiz_on(path)
    for _ in range(2):
        window.click("[data-explorer=practice] .cx-question")
        card = table["cards"][int(window.find(".cx-card").get_attribute("data-card"))]
        window.press(*keys_for(card, right=True))
        window.press("Enter")
    score = window.text("[data-explorer=practice] [data-measure=score]")
    assert [word for word in score.replace("，", " ").split() if word.isdigit()] == ["2", "2"]
    window.driver.refresh()
    assert window.text("[data-explorer=practice] [data-measure=score]") == score


def test_practice_names_a_mistake(window, site):
    path = site / "zh" / "practice-05.html"
    window.driver.get(path.as_uri())
    window.click(".cx-question")
    before = window.text(".cx-card")
    window.press(
        *keys_for(quiz_on(path)["cards"][int(window.find(".cx-card").get_attribute("data-card"))], right=False)
    )
    assert window.text(".cx-card") != before
    assert "0" in window.text("[data-measure=score]")


def test_search_finds_a_chinese_term(window, site):
    window.driver.get((site / "zh" / "search.html").as_uri() + "?q=ROC曲线")
    assert "ROC" in window.text("#found a[href^='06_']")


def test_a_lecture_runs_turns_pages_and_moves_its_explorer(window, tmp_path):
    with course(tmp_path, "lecture", "01", "--lang", "zh") as address:
        window.driver.get(address)
        footer = window.find(".course-footer[data-state=ready]")
        for _ in range(int(footer.get_attribute("data-steps"))):
            if root := window.run("return document.querySelector('[data-step=shown] [data-threshold]')"):
                break
            window.press(Keys.PAGE_DOWN)
        before, slide = window.shown(root), footer.get_attribute("data-slide")
        window.find("[data-step=shown] input[type=range]").send_keys(Keys.ARROW_LEFT * 5)
        assert window.shown(root) != before
        assert window.run("return arguments[0].getBoundingClientRect().bottom <= innerHeight", root)
        window.press(*[Keys.PAGE_DOWN] * 4)
        assert footer.get_attribute("data-slide") != slide
        window.driver.get("about:blank")
