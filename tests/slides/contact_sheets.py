"""Photograph built lessons' slides, twenty to a sheet, and list those that do not fit.

python -m tests.slides.contact_sheets 03 04 --lang zh --out build/slides
"""

import argparse
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.conftest import QUIET_CHROMIUM, find_chromium
from tests.slides.presenting import saved_steps

COLUMNS, ROWS, WIDTH, GAP = 4, 5, 480, 6


def save_sheets(pictures, stem, height):
    for start in range(0, len(pictures), COLUMNS * ROWS):
        sheet = Image.new("RGB", (COLUMNS * (WIDTH + GAP), ROWS * (height + GAP)), "grey")
        for index, picture in enumerate(pictures[start : start + COLUMNS * ROWS]):
            row, column = divmod(index, COLUMNS)
            small = Image.open(io.BytesIO(picture)).resize((WIDTH, height))
            sheet.paste(small, (column * (WIDTH + GAP), row * (height + GAP)))
        path = f"{stem}-{start + 1:03}.png"
        sheet.save(path)
        print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="+")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--window", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--out", type=Path, default=Path("build/slides"))
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    width, height = args.window
    pictures = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        page = browser.new_page(viewport={"width": width, "height": height})
        for step in saved_steps(page, Path(folder), args.numbers, args.lang):
            if step.is_last:
                pictures.append(page.screenshot(type="jpeg"))
                for fault in step.faults():
                    print(fault)
    save_sheets(pictures, args.out / args.lang, WIDTH * height // width)


if __name__ == "__main__":
    main()
