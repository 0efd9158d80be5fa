"""Lay a report out as a page, as a notebook's output or as plain text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from .. import palette
from ..language import tr
from . import wording
from .evaluation import Report

_TEMPLATES = Environment(
    loader=PackageLoader("course_lib.reports"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _render(template: str, report: Report, **more: Any) -> str:
    return _TEMPLATES.get_template(template).render(
        title=wording.title(report),
        overview=wording.overview(report),
        warnings=wording.warnings(report),
        sections=wording.sections(report),
        small_print=wording.small_print(),
        palette=palette,
        tr=tr,
        **more,
    )


def plain_text(report: Report) -> str:
    return _render("report.txt", report)


def summary(report: Report) -> str:
    return _render("summary.html", report, explorer=None)


def full_page(report: Report) -> str:
    from ..widgets import embed, explore

    start = next((c.threshold for c in report.candidates if c.threshold is not None), None)
    classes = report.file.classes if report.file and not report.file.classes[1][-1].isdigit() else None
    explorer = embed.html_fragment(explore(report.sweep, threshold=start, classes=classes).spec())
    return _render("page.html", report, explorer=explorer, script=embed.page_script(), style=embed.page_style())
