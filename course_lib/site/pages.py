"""Which pages and downloads the site has in one language, and the sources that Sphinx makes them from."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any

from .. import content
from ..language import tr
from ..widgets import embed

_FOLDERS = {"notebooks": "", "handbook": "", "solutions": "solutions/"}
_REFERENCE = ("glossary", "formulas", "watermelon_book")


def course_title() -> str:
    return tr("Evaluating classifiers", "分类器评估")


def course_summary() -> str:
    return tr(
        "From the confusion matrix to choosing a threshold, one question a lesson. "
        "Every slider and quiz works right here, with nothing to install.",
        "从混淆矩阵到阈值选择，每课回答一个问题。所有滑块和小测验都能直接在网页上操作，无需安装任何软件。",
    )


class Edition:
    """Files go by their path in the course, such as notebooks/en/01_find_the_girls.ipynb."""

    def __init__(self, language: str, solutions: bool) -> None:
        self.language = language
        optional = ("solutions",) if solutions else ()
        self.downloads = {
            name: path
            for part in ("notebooks", "exercises", *optional)
            for name, path in content.files(part, language).items()
        }
        self.pages = {
            name: _FOLDERS[part] + str(PurePosixPath(name.split("/", 2)[2]).with_suffix(""))
            for part in ("notebooks", "handbook", *optional)
            for name in content.files(part, language)
            if name.endswith((".ipynb", ".md"))
        }

    def lessons(self) -> dict[str, str]:
        """The title of each lesson's page."""
        return {
            page: _title(json.loads((content.ROOT / name).read_bytes()))
            for name, page in self.pages.items()
            if name.startswith("notebooks/")
        }

    def write_sources(self, folder: Path) -> None:
        sources = {"index.md": self._home(), "search.md": _search_page()}
        for name, page in self.pages.items():
            text = (content.ROOT / name).read_text(encoding="utf-8")
            suffix = PurePosixPath(name).suffix
            sources[page + suffix] = _with_live_explorers(text) if suffix == ".ipynb" else text
        sources["_static/explorers.js"] = embed.page_script()
        sources["_static/explorers.css"] = embed.page_style()
        sources["edition.json"] = json.dumps(
            {"language": self.language, "pages": self.pages, "downloads": list(self.downloads)}
        )
        for name, text in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")

    def _home(self) -> str:
        pages = list(self.pages.values())
        groups = {
            tr("Lessons", "课程"): [page for page in pages if page[0].isdigit()],
            tr("Reference", "速查"): [page for page in _REFERENCE if page in pages],
            tr("Solutions", "习题解答"): [page for page in pages if page.startswith("solutions/")],
        }
        others = [page for page in pages if not any(page in group for group in groups.values())]
        groups[tr("For teachers", "教师用")] = sorted(others, key=lambda page: "/" in page)
        contents = [
            "\n".join(["```{toctree}", f":caption: {caption}", ":maxdepth: 1", "", *group, "```"])
            for caption, group in groups.items()
            if group
        ]
        return "\n\n".join([f"# {course_title()}", course_summary(), *contents])


def _title(notebook: dict[str, Any]) -> str:
    prose = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    return re.findall(r"^# +(.+)", prose, re.MULTILINE)[0]


def _search_page() -> str:
    return f'---\norphan: true\n---\n# {tr("Search", "搜索")}\n\n<div id="found"></div>\n'


def _with_live_explorers(notebook_text: str) -> str:
    notebook = json.loads(notebook_text)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if spec := output.get("data", {}).get(embed.MIME_TYPE):
                output["data"] = {"text/html": embed.html_fragment(spec)}
    return json.dumps(notebook)
