"""Each function here makes one part of the site in the current language, as files by their paths in the site."""

import json
from urllib.parse import quote

from ..language import current_language, tr
from . import wheel
from .article import Article
from .layout import way_up, whole_page
from .pages import Outline, Page, cells_of, course_title
from .parts import Files
from .practice import practice_pages


def shown_file(outline: Outline, page: Page, original: bytes) -> Files:
    """The page of a notebook or a Markdown file, with its figures and its share of the search index."""
    language = current_language()

    def locate(link: str) -> str | None:
        path = outline.destination(link, page.original)
        return path and _from_page(page, path)

    article = Article(page, cells_of(page.original, original), locate)
    sections = [section for section in article.sections if section.level == 2]
    files = whole_page(outline, page, body=article.html, sections=sections, tools=_tools(outline, page))
    files |= {f"_images/{figure.name}": figure.data for figure in article.figures}
    entries = [
        {
            "address": f"{quote(page.name)}.html#{quote(section.anchor)}",
            "page": page.title,
            "heading": section.heading or page.title,
            "text": " ".join(section.text.split()),
        }
        for section in article.sections
        if section.heading or section.text
    ]
    files[f"{language}/_search/{page.name}.js"] = (
        f"SECTIONS.push(...{json.dumps(entries, ensure_ascii=False)});\n".encode()
    )
    return files


def _from_page(page: Page, path: str) -> str:
    home = f"{current_language()}/"
    return "../" * page.name.count("/") + path.removeprefix(home) if path.startswith(home) else way_up(page) + path


def _tools(outline: Outline, page: Page) -> dict[str, str]:
    """The buttons above a page, and their addresses."""
    offers = {tr("↓ Notebook", "↓ 笔记本"): page.original}
    is_lesson = page.original.startswith("notebooks/")
    if is_lesson:
        offers[tr("↓ Worksheet", "↓ 练习")] = page.original.replace("notebooks/", "exercises/", 1)
    tools = {label: _from_page(page, quote(name)) for label, name in offers.items() if name in outline.downloads}
    if is_lesson and page.name[:2] in outline.practised:
        tools[tr("Practice", "巩固练习")] = f"practice-{page.name[:2]}.html"
    if tools:
        tools[tr("Install", "安装")] = _from_page(page, f"{current_language()}/install.html")
    return tools


def guide_pages(outline: Outline, url: str | None) -> Files:
    """The home page, search, and how to install."""
    pages = outline.pages_in(current_language())
    install = Page("install", tr("Install the course", "安装课程"))
    return (
        whole_page(outline, Page("index", course_title()), "home.html")
        | whole_page(outline, Page("search", tr("Search", "搜索")), "search.html", searched=pages)
        | whole_page(outline, install, "install.html", wheel=wheel.file_name(), extra=wheel.JUPYTER_EXTRA, url=url)
    )


def practice(outline: Outline) -> Files:
    files: Files = {}
    for name, (title, body) in practice_pages().items():
        lesson = next(
            (page for page in outline.lessons(current_language()) if f"practice-{page.name[:2]}" == name), None
        )
        tools = {lesson.title: f"{lesson.name}.html"} if lesson else {}
        if name != "practice":
            tools[tr("All practice", "全部巩固练习")] = "practice.html"
        files |= whole_page(outline, Page(name, title), body=body, tools=tools)
    return files
