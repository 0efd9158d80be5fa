"""Run `course` as a user would, and walk through a lecture."""

import itertools
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.jupyterlab import private_environment

PATIENCE = 180_000  # milliseconds


@contextmanager
def serving(*command, folder):
    """Start a command that serves JupyterLab, and give the address that it prints."""
    server = subprocess.Popen(
        list(map(str, command)),
        env=private_environment(Path(folder, ".jupyter")),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    with server:
        try:
            printed = ""
            while not (address := re.search(r"http://\S+token=\w+", printed)):
                line = server.stdout.readline()
                assert line, f"It stopped without an address:\n{printed}"
                printed += line
            yield address[0]
        finally:
            server.terminate()
            server.communicate()


def course(folder, *arguments):
    options = ["--dir", folder, "--no-browser", "--port", any_port()]
    return serving(sys.executable, "-m", "course_lib", *arguments, *options, folder=folder)


def any_port():
    """Jupyter moves on from a port in use, but two servers starting together can both pick the same one."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def first_slider(page):
    """Run the open lesson's first two code cells, as its text asks, and give the explorer that appears."""
    page.get_by_text(re.compile(r"\| (Idle|空闲)")).wait_for(timeout=PATIENCE)
    for number in range(2):
        page.locator(".jp-CodeCell .cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")
    explorer = page.locator("[data-threshold]").first
    explorer.wait_for(timeout=PATIENCE)
    return explorer


def start_lecture(page, address):
    """Open the address, and wait until the deck has run."""
    page.goto(address)
    footer = page.wait_for_selector(".course-footer:not([data-state=running])[data-state]", timeout=PATIENCE)
    assert footer.get_attribute("data-state") == "ready", page.locator(".jp-OutputArea").all_text_contents()
    page.wait_for_function(
        """() => [...document.querySelectorAll('.jp-Cell .jp-OutputArea-output')].every(
            (output) => !output.textContent.includes('Loading widget'))"""
    )


@dataclass
class Slide:
    number: int
    text: str
    overflow: float  # pixels beyond the window's edge
    type_scale: float
    figure_scale: float

    def faults(self):
        found = {
            f"runs {self.overflow:.0f} px off the screen": self.overflow > 1,
            f"its type had to shrink to {self.type_scale:.0%}": self.type_scale < 0.85,
            f"its figure had to shrink to {self.figure_scale:.0%}": self.figure_scale < 0.7,
            "it shows raw Markdown or LaTeX": re.search(r"\*\*|\$|\\[a-z]{3,}", self.text),
        }
        return [f"slide {self.number} ({self.text[:40]!r}): {fault}" for fault, present in found.items() if present]


_MEASURE = """async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-onscreen')];
    const rigid = 'img, table, pre, mjx-math, .cx, .jupyter-widgets';
    const parts = cells.flatMap((cell) => [cell, ...cell.querySelectorAll(rigid)]);
    const beyond = (box) => [-box.top, -box.left, box.bottom - innerHeight, box.right - innerWidth];
    const boxes = parts.map((part) => part.getBoundingClientRect()).filter((box) => box.width && box.height);
    const prose = cells.flatMap((cell) => [...cell.querySelectorAll('.jp-MarkdownOutput')]).map((part) => {
        const copy = part.cloneNode(true);
        copy.querySelectorAll('code, mjx-container, .jp-InternalAnchorLink').forEach((each) => each.remove());
        return copy.textContent;
    });
    const scale = (name) => Number(getComputedStyle(cells[0]).getPropertyValue(name));
    const hasFigure = cells.some((cell) => cell.querySelector('img, .cx, .jupyter-widgets, .jp-RenderedHTML'));
    return {
        number: Number(document.querySelector('.course-footer').dataset.slide),
        text: prose.join(' ').trim(),
        overflow: Math.max(...boxes.flatMap(beyond)),
        type_scale: scale('--slide-scale'),
        figure_scale: hasFigure ? scale('--figure-scale') : 1,
    };
}"""
_HIDDEN_STEPS = ".jp-deck-mod-onscreen:not(.jp-deck-mod-visible)"


def slides(page):
    """Press Page Down to the end, stopping at each slide once all its steps show."""
    total = int(page.get_attribute(".course-footer", "data-slides"))
    presses = itertools.count()
    for number in range(1, total + 1):
        while page.locator(_HIDDEN_STEPS).count() and next(presses) < 20 * total:
            page.keyboard.press("PageDown")
        slide = Slide(**page.evaluate(_MEASURE))
        assert (slide.number, page.locator(_HIDDEN_STEPS).count()) == (number, 0)
        yield slide
        page.keyboard.press("PageDown")
