"""What surrounds every page: the menu, the links to its neighbours, and the scripts and styles."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ..files.writing import digest
from ..language import current_language, in_language, tr
from ..widgets import embed, javascript
from .pages import Outline, Page, course_summary, course_title

_HERE = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(tr=tr, course_title=course_title, course_summary=course_summary)


def template(name: str) -> Template:
    return _TEMPLATES.get_template(name)


@cache
def assets() -> dict[str, bytes]:
    """The files that all pages share, by their paths in the site."""
    static, scripts = _HERE / "static", _HERE / "scripts"
    files = {path.relative_to(static).as_posix(): path.read_bytes() for path in sorted(static.rglob("[!.]*.*"))}
    files |= {f"{path.parent.name}/LICENSE": path.read_bytes() for path in sorted(static.glob("*/LICENSE"))}
    texts = {"explorers.js": embed.page_script(), "explorers.css": embed.page_style()}
    for name in ("theme.js", "page.js", "search.js"):
        texts[name] = javascript.plain_script((scripts / name).read_text("utf-8"), scripts)
    files |= {name: text.encode() for name, text in texts.items()}
    return {f"_static/{name}": data for name, data in files.items()}


@cache
def _versioned(name: str) -> str:
    """An address that changes with the file, so that a browser never pairs a new page with an old script."""
    return f"_static/{name}?v={digest(assets()[f'_static/{name}'].decode())[:8]}"


def way_up(page: Page) -> str:
    """From a page to the top of the site."""
    return "../" * (page.name.count("/") + 1)


def front_page(outline: Outline, languages: list[str]) -> bytes:
    columns = []
    for language in languages:
        with in_language(language):
            columns.append(template("front_column.html").render(language=language, lessons=outline.lessons(language)))
    return template("front.html").render(columns=columns, language=languages[0], root="", asset=_versioned).encode()


def whole_page(outline: Outline, page: Page, name: str = "page.html", **content: Any) -> dict[str, bytes]:
    """One page in the current language, by its path in the site. `content` goes to the template `name`."""
    language, other = current_language(), tr("zh", "en")
    menu = outline.menu(language)
    in_order = [each for group in menu.values() for each in group]
    place = next((place for place, each in enumerate(in_order) if each.name == page.name), None)
    around = {
        "page": page,
        "language": language,
        "root": way_up(page),
        "home": f"{way_up(page)}{language}/",
        "asset": _versioned,
        "menu": menu,
        "previous": in_order[place - 1] if place else None,
        "next": in_order[place + 1] if place is not None and place + 1 < len(in_order) else None,
        "other": other,
        "twin": page.name if outline.has_twin(page, other) else "index",
        "body": "",
        "sections": [],
        "tools": {},
    }
    return {f"{language}/{page.name}.html": template(name).render(around | content).encode()}
