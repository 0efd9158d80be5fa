"""The site's index.html, which offers both languages."""

from html import escape
from pathlib import Path
from string import Template

from ..language import current_language, in_language, tr
from .pages import Edition, course_summary, course_title

_TEMPLATE = Path(__file__).parent / "templates" / "front.html"


def front_page(editions: list[Edition]) -> str:
    """The current language comes first."""
    ordered = sorted(editions, key=lambda edition: edition.language != current_language())
    page = Template(_TEMPLATE.read_text(encoding="utf-8"))
    return page.substitute(language=current_language(), title=course_title(), editions="".join(map(_column, ordered)))


def _column(edition: Edition) -> str:
    language, lessons = edition.language, edition.lessons()
    links = "".join(f'<li><a href="{language}/{page}.html">{escape(title)}</a></li>' for page, title in lessons.items())
    with in_language(language):
        return (
            f'<section lang="{language}"><h1>{course_title()}</h1><p>{course_summary()}</p>'
            f'<p><a class="start" href="{language}/{next(iter(lessons))}.html">{tr("Start", "开始学习")}</a>'
            f'<a href="{language}/index.html">{tr("All pages", "全部页面")}</a></p><ul>{links}</ul></section>'
        )
