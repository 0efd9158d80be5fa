"""What the course adds to Sphinx: its links, bundled formulas, the language switch, and a search index."""

import json
import posixpath
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from ..language import current_language, tr, use_language
from .pages import course_title


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (_write_formula, None), (_write_formula, None))
    app.connect("config-inited", _set_language)
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("doctree-read", _point_links)
    app.connect("html-page-context", _add_page_tools)
    app.connect("build-finished", _write_search_index)


@cache
def _edition(app: Sphinx) -> dict[str, Any]:
    return json.loads((app.srcdir / "edition.json").read_bytes())


def _original(app: Sphinx, page: str) -> str:
    """The course file that a page is made from; empty for the home and search pages."""
    return next((name for name, its_page in _edition(app)["pages"].items() if its_page == page), "")


def _address(target: str, page: str) -> str:
    """From a page to a path in the site."""
    return posixpath.relpath(f"/{target}", posixpath.dirname(f"/{current_language()}/{page}"))


def _set_language(app: Sphinx, config: Config) -> None:
    use_language(_edition(app)["language"])
    config.language = tr("en", "zh_CN")
    config.project = config.html_title = course_title()
    config.html_static_path.append(str(app.srcdir / "_static"))


def _write_formula(writer: Any, node: nodes.Element) -> None:
    """site.js typesets it."""
    kind = "display" if isinstance(node, nodes.math_block) else "inline"
    writer.body.append(f'<span class="formula {kind}">{writer.encode(node.astext())}</span>')
    raise nodes.SkipNode


def _point_links(app: Sphinx, document: nodes.document) -> None:
    """Links are written for the course's folders. One to something that the site leaves out becomes plain text."""
    page = app.env.docname
    for link in list(document.findall(nodes.reference)):
        url = urlsplit(link.get("refuri", ""))
        if url.scheme or not url.path:
            continue
        target = posixpath.normpath(posixpath.join(posixpath.dirname(_original(app, page)), unquote(url.path)))
        language = next(iter(target.split("/")[1:2]), "")
        twin = target.replace(f"/{language}/", f"/{current_language()}/", 1)
        if twin in _edition(app)["pages"]:
            address = _address(f"{language}/{_edition(app)['pages'][twin]}.html", page)
            link["refuri"] = address + (f"#{url.fragment.lower()}" if url.fragment else "")
        elif twin in _edition(app)["downloads"]:
            link["refuri"] = _address(target, page)
        else:
            link.replace_self(nodes.inline("", "", *link.children))
    for section in document.findall(nodes.section):
        if section.get("slug") and section["slug"] not in document.ids:
            section["ids"].append(section["slug"])


def _add_page_tools(app: Sphinx, page: str, _template: str, context: dict[str, Any], document: Any) -> None:
    other = tr("zh", "en")
    original = _original(app, page)
    offers = {tr("Notebook", "笔记本"): original}
    if original.startswith("notebooks/"):
        offers[tr("Worksheet", "练习")] = original.replace("notebooks/", "exercises/", 1)
    context["downloads"] = [
        (label, _address(name, page)) for label, name in offers.items() if name in _edition(app)["downloads"]
    ]
    context.update(twin=_address(f"{other}/{page}.html", page), twin_language=other, twin_label=tr("中文", "English"))
    context["web_note"] = tr(
        "On this site the code has been run for you, and the sliders and quizzes are live. "
        "To change the code or do the worksheets, install the course.",
        "网页版的代码已经替你运行好了，滑块和小测验可以直接操作。想修改代码或做练习，请安装课程。",
    )
    context["_"] = _theme_label
    if page == "search":
        app.add_js_file("search-index.js")
        app.add_js_file("search.js")
    elif original.endswith(".ipynb"):
        app.add_js_file("explorers.js", loading_method="defer")


def _theme_label(label: str) -> str:
    """The theme has no Chinese of its own."""
    chinese = {"Search": "搜索", "On this page": "本页目录", "Next": "下一页", "Previous": "上一页", "Home": "首页"}
    return tr(label, chinese.get(label, label))


def _write_search_index(app: Sphinx, error: Exception | None) -> None:
    """Each section's whole text. Sphinx's own index cannot split Chinese, nor quote a match from a plain folder."""
    if error:
        return
    entries = []
    for page in _edition(app)["pages"].values():
        for section in app.env.get_doctree(page).findall(nodes.section):
            parts = [child for child in section.children[1:] if not isinstance(child, nodes.section)]
            entries.append(
                {
                    "address": f"{page}.html#{section['ids'][0]}",
                    "page": app.env.titles[page].astext(),
                    "heading": section[0].astext(),
                    "text": " ".join(" ".join(map(_readable_text, parts)).split()),
                }
            )
    index = Path(app.outdir, "_static", "search-index.js")
    index.write_text(f"const SECTIONS = {json.dumps(entries, ensure_ascii=False)};\n", encoding="utf-8")


def _readable_text(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.raw | nodes.math_block) or (isinstance(node, nodes.math) and "\\" in node.astext()):
        return ""
    if isinstance(node, nodes.Element) and node.get("nb_element") == "cell_code_output":
        return ""
    return ("" if isinstance(node, nodes.TextElement) else " ").join(map(_readable_text, node.children))
