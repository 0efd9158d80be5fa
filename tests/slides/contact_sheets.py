"""Photograph a built lesson's slides, twelve to a sheet, and list those that do not fit.

python -m tests.slides.contact_sheets 03 04 --lang zh --out build/slides
"""

import argparse
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.launcher.running import course, slides, start_lecture

COLUMNS, ROWS, WIDTH, HEIGHT, GAP = 3, 4, 640, 360, 6


def save_sheets(pictures, stem):
    for start in range(0, len(pictures), COLUMNS * ROWS):
        sheet = Image.new("RGB", (COLUMNS * (WIDTH + GAP), ROWS * (HEIGHT + GAP)), "grey")
        for index, picture in enumerate(pictures[start : start + COLUMNS * ROWS]):
            row, column = divmod(index, COLUMNS)
            small = Image.open(io.BytesIO(picture)).resize((WIDTH, HEIGHT))
            sheet.paste(small, (column * (WIDTH + GAP), row * (HEIGHT + GAP)))
        path = f"{stem}-{start + 1:02}.png"
        sheet.save(path)
        print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="+")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--out", type=Path, default=Path("build/slides"))
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        for number in args.numbers:
            pictures = []
            with (
                course(folder, "lecture", number, "--lang", args.lang) as address,
                browser.new_page(viewport={"width": 1280, "height": 720}) as page,
            ):
                start_lecture(page, address)
                for slide in slides(page):
                    pictures.append(page.screenshot(animations="disabled"))
                    for fault in slide.faults():
                        print(f"{number} {args.lang} {fault}")
            save_sheets(pictures, args.out / f"{number}-{args.lang}")


if __name__ == "__main__":
    main()
