"""Which pages and downloads the site has in one language, and where links to the course's files lead."""

import json
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from .. import content
from ..build.lessons import Lesson
from ..errors import InputError
from ..files.writing import safe_name
from ..language import LANGUAGES, tr

_REFERENCE = ("glossary", "formulas", "watermelon_book")
_OWN = "own-"


def course_title() -> str:
    return tr("Evaluating classifiers", "分类器评估")


def course_summary() -> str:
    return tr(
        "From the confusion matrix to choosing a threshold, one question a lesson. "
        "Every slider and quiz works right here, with nothing to install.",
        "从混淆矩阵到阈值选择，每课回答一个问题。所有滑块和小测验都能直接在网页上操作，无需安装任何软件。",
    )


@dataclass(frozen=True)
class Page:
    name: str  # its address in its language's folder, without .html
    title: str
    original: str = ""  # the file that it shows, such as notebooks/en/01_find_the_girls.ipynb


def joined(text: str | list[str]) -> str:
    """A notebook file may keep a text as a list of lines."""
    return "".join(text)


def cells_of(original: str, data: bytes) -> list[dict[str, Any]]:
    """A Markdown file counts as one cell."""
    if original.endswith(".ipynb"):
        return json.loads(data)["cells"]
    return [{"cell_type": "markdown", "source": data.decode("utf-8")}]


def read_originals(solutions: bool, own: Sequence[Lesson]) -> dict[str, bytes]:
    """The files that the site shows or offers, by their paths in the course. A teacher's lessons join the course's."""
    parts = ("notebooks", "exercises", "handbook", *(["solutions"] if solutions else []))
    originals = {
        name: path.read_bytes()
        for part in parts
        for language in LANGUAGES
        for name, path in content.files(part, language).items()
        if name.endswith((".ipynb", ".md"))
    }
    for lesson in own:
        name = f"notebooks/{lesson.language}/{_OWN}{safe_name(lesson.name)}.ipynb"
        if name.casefold() in map(str.casefold, originals):
            raise InputError(
                tr(f"Two lessons are named {lesson.name}. Rename one.", f"有两课都叫 {lesson.name}，请给其中一课改名。")
            )
        originals[name] = json.dumps(lesson.notebook, indent=1, ensure_ascii=False).encode()
    return originals


class Outline:
    """The site's pages in every language. Any page may link to any other, so each depends on this."""

    def __init__(self, originals: dict[str, bytes]) -> None:
        self.downloads = [name for name in originals if name.endswith(".ipynb")]
        self.pages = {name: _page(name, data) for name, data in originals.items() if not name.startswith("exercises/")}
        self.practised = [path.name[:2] for path in sorted((content.ROOT / "questions").glob("[0-9][0-9]_*.md"))]

    def pages_in(self, language: str) -> list[Page]:
        return [page for name, page in self.pages.items() if name.split("/")[1] == language]

    def lessons(self, language: str) -> list[Page]:
        return [page for page in self.pages_in(language) if page.original.startswith("notebooks/")]

    def menu(self, language: str) -> dict[str, list[Page]]:
        """Groups of pages, in the order of reading. Call it in that language."""
        pages = self.pages_in(language)
        handbook = {page.name: page for page in pages if page.original.startswith("handbook/")}
        reference = [handbook.pop(name) for name in _REFERENCE if name in handbook]
        groups = {
            tr("Lessons", "课程"): self.lessons(language),
            tr("On your own", "自学"): [
                Page("practice", tr("Practice", "巩固练习")),
                Page("install", tr("Install the course", "安装课程")),
            ],
            tr("Reference", "速查"): reference,
            tr("Solutions", "习题解答"): [page for page in pages if page.original.startswith("solutions/")],
            tr("For teachers", "教师用"): sorted(handbook.values(), key=lambda page: "/" in page.name),
        }
        return {caption: group for caption, group in groups.items() if group}

    def has_twin(self, page: Page, other: str) -> bool:
        """Whether the other language has this page. A teacher's own lesson may be in one only."""
        return not page.original or any(page.name == each.name for each in self.pages_in(other))

    def destination(self, link: str, original: str) -> str | None:
        """The site's path for a relative link that stands in `original`. None if the site leaves its target out."""
        url = urlsplit(link)
        target = PurePosixPath(posixpath.normpath(posixpath.join(posixpath.dirname(original), unquote(url.path))))
        as_own = f"{target.parent}/{_OWN}{safe_name(target.stem)}.ipynb"
        if page := self.pages.get(str(target)) or self.pages.get(as_own):
            fragment = f"#{quote(slug(unquote(url.fragment)))}" if url.fragment else ""
            return quote(f"{target.parts[1]}/{page.name}.html") + fragment
        return quote(str(target)) if str(target) in self.downloads else None


def is_relative(link: str) -> bool:
    """Whether a link names another file of the course."""
    url = urlsplit(link)
    return bool(url.path) and not url.scheme and not link.startswith("/")


def slug(heading: str) -> str:
    """A heading's anchor, as GitHub makes it."""
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def _page(original: str, data: bytes) -> Page:
    part, _language, path = original.split("/", 2)
    name = ("solutions/" if part == "solutions" else "") + path.rpartition(".")[0]
    prose = "\n".join(joined(cell["source"]) for cell in cells_of(original, data) if cell["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    title = re.sub(r"[`*$]", "", heading[1]).strip() if heading else name.removeprefix(_OWN)
    return Page(name, title, original)
