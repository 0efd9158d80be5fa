"""Lay a report out as a page, as a notebook's output or as plain text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from .. import palette
from ..language import tr
from .findings import Findings, Model
from .request import Costs
from .wording import overview
from .wording.calibration import calibration_section
from .wording.groups import group_section
from .wording.numbers import bracketed
from .wording.ranking import ranking_section
from .wording.thresholds import budget_name, candidate_section, given_section, in_use_name, target_name

_LONGEST_CLASS = 24
_TEMPLATES = Environment(
    loader=PackageLoader("course_lib.reports"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def plain_text(findings: Findings) -> str:
    return _render("report.txt", findings)


def summary(findings: Findings) -> str:
    """For a notebook. It has no explorer, so it draws two models' curves itself."""
    return _render("summary.html", findings, with_curves=True, explorer=None)


def full_page(findings: Findings) -> str:
    from ..widgets import embed, explore  # slow to import, and only a page needs it

    explorer = embed.html_fragment(explore(findings.sweep, **_explorer_options(findings)).spec())
    return _render("page.html", findings, explorer=explorer, script=embed.page_script(), style=embed.page_style())


def _render(template: str, findings: Findings, with_curves: bool = False, **more: Any) -> str:
    sections = [
        ranking_section(findings, with_curves),
        given_section(findings),
        candidate_section(findings),
        group_section(findings),
        calibration_section(findings),
    ]
    return _TEMPLATES.get_template(template).render(
        title=overview.title(findings),
        overview=overview.overview(findings),
        warnings=overview.warnings(findings),
        names=[model.name for model in findings.models] if findings.differences else None,
        sections=[section for section in sections if section],
        small_print=overview.small_print(findings),
        palette=palette,
        bracketed=bracketed,
        tr=tr,
        **more,
    )


def _explorer_options(findings: Findings) -> dict[str, Any]:
    """The explorer starts at the page's first threshold, and has a button for each of them."""
    models, file = findings.models, findings.file
    first, *others = (_thresholds(model) for model in models)
    options: dict[str, Any] = {"threshold": next(iter(first.values()), None), "marks": first}
    if others:
        second = others[0]
        options |= {
            "other": models[1].sweep,
            "other_threshold": next(iter(second.values()), None),
            "names": [model.name for model in models],
            "marks": {name: (first.get(name), second.get(name)) for name in first | second},
        }
    if costs := next((target for target in findings.request.targets if isinstance(target, Costs)), None):
        options["costs"] = costs.fp_cost, costs.fn_cost
    # Labels such as 0 and 1 say less than the explorer's own words, and a list of classes would not fit.
    if file and not file.classes[1][-1].isdigit():
        negative, positive = file.classes
        options["classes"] = (negative if len(negative) <= _LONGEST_CLASS else tr("the rest", "其余"), positive)
    return options


def _thresholds(model: Model) -> dict[str, float]:
    found = {}
    if given := model.in_use or model.hard_predictions:
        found[in_use_name()] = given.threshold
    if model.budget:
        found[budget_name(model.budget)] = model.budget.outcome.threshold
    return found | {target_name(c.target): c.threshold for c in model.candidates if c.threshold is not None}
