"""Practice: the wait for the first question and for a verdict, and the size of the site's pages."""

import json
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.timing import best_time, print_table
from course_lib.language import LANGUAGES, in_language
from course_lib.learner.cards import skill_id
from course_lib.learner.deals import askable
from course_lib.learner.progress import Progress, now
from course_lib.site.practice import practice_pages
from course_lib.widgets import embed
from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.jupyterlab import execute, jupyterlab
from tests.learner.answering import answer

SKILLS = sorted({skill_id(template) for template in askable(None)})
CALLS = ['cl.quiz("03")', 'cl.practice("03")', f'cl.practice("01-{SKILLS[-1][:2]}")', "cl.practice()", "cl.self_test()"]
ANSWERS_SO_FAR = 3000

RUN_CELL = """async () => {
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    while (!document.querySelector(".cx-question")) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""
# From the key to the end of layout. Widgets stop a key from bubbling, so the end is noted on the widget itself.
TIME_VERDICTS = """(root) => {
    window.waits = [];
    let start, before;
    const said = () => root.querySelector(".cx-why");
    addEventListener("keydown", () => { before = said(); start = performance.now(); }, true);
    root.addEventListener("keydown", () => {
        root.getBoundingClientRect();
        if (said() && !before) waits.push(performance.now() - start);
    });
}"""


def first_questions(page, folder):
    """Each call is the first in a new kernel that has only run `import course_lib as cl`. Every skill has been met."""
    for skill in SKILLS:
        Progress(folder).record_answer(skill, False, now())
    with jupyterlab(folder) as lab:
        for call in CALLS:
            lab.run(page, "")
            execute(page, "import course_lib as cl")
            page.evaluate(
                "(code) => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code)", call
            )
            yield f"`{call}`", f"{page.evaluate(RUN_CELL):.2f} s"


def verdicts(page, folder, source):
    """On a page of the site, for a learner with a long history."""
    fragment = source[source.index("<div") : source.index("</script></div>")] + "</script></div>"
    path = folder / "page.html"
    style, script = embed.page_style(), embed.page_script()
    path.write_text(
        f"<!doctype html><meta charset=utf-8><style>{style}</style>{fragment}<script>{script}</script>", "utf-8"
    )
    table = json.loads(json.loads(fragment.split('json">')[1].split("</script>")[0])["table"])
    rng = Random(0)
    history = [{"skill": rng.choice(SKILLS), "right": True, "time": 1 + each} for each in range(ANSWERS_SO_FAR)]
    stored = json.dumps({"format": 1, "skills": {}, "answers": history})
    page.goto(path.as_uri())
    page.evaluate("(text) => localStorage.setItem('course-progress', text)", stored)
    page.reload()
    loaded = page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd")
    root = page.locator(".cx")
    root.evaluate(TIME_VERDICTS)
    for _ in range(table["length"]):
        answer(root, table)
        page.keyboard.press("Enter")
    waits = page.evaluate("waits")
    return (
        f"{len(source.encode()) / 1e6:.2f} MB",
        f"{loaded / 1000:.2f} s",
        f"{median(waits):.1f} ms",
        f"{max(waits):.1f} ms",
    )


def main():
    pages = {}

    def make_pages():
        for language in LANGUAGES:
            with in_language(language):
                pages[language] = {name: html for name, (_title, html) in practice_pages().items()}

    print(f"Making the site's practice pages in both languages: {best_time(make_pages, repeats=1):.1f} s")
    lessons = [source for each in pages.values() for name, source in each.items() if name[9:].isdigit()]
    on_site = {"The largest lesson": max(lessons, key=lambda source: len(source.encode()))}
    on_site |= {"Review": pages["en"]["practice-review"], "Self-test": pages["en"]["practice-test"]}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        page = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM).new_page()
        print_table(
            ["Page", "Size", "First question", "Verdict, median", "Verdict, slowest"],
            ((name, *verdicts(page, folder, source)) for name, source in on_site.items()),
        )
        print_table(["In JupyterLab", "First question"], first_questions(page, folder))


if __name__ == "__main__":
    main()
