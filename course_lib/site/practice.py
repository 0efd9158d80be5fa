"""The site's practice pages. They stand beside the lessons' pages, to whose sections they link."""

from html import escape

from ..language import tr
from ..learner.cards import Drawn
from ..learner.deals import FIXED_SEED, Deal, askable, draw, grouped, practice_title, self_test_deal
from ..widgets import embed
from ..widgets.practice.table import Practice
from . import layout
from .printed_quiz import printed_quiz

MIXED = ("01-03", "01-06", "01-10")
# Variants of each template. A page that mixes lessons has more templates, and so needs fewer of each.
_FOR_ONE_LESSON = 10
_FOR_SEVERAL = 3
_FOR_A_TEST_QUESTION = 6


def practice_pages() -> dict[str, tuple[str, str]]:
    """Each page's title and HTML by its name, in the current language. "practice" lists the others."""
    templates = askable(None)
    variants = {template: draw([template], _FOR_ONE_LESSON + _FOR_SEVERAL, FIXED_SEED) for template in templates}
    lessons = grouped(templates, lambda template: template.lesson)

    def mixed(span: str | None) -> Deal:
        # Not the variants of the lessons' own pages, where a template has others.
        drawn = [each for template in askable(span) for each in variants[template][-_FOR_SEVERAL:]]
        return Deal(practice_title(span), drawn, askable(span), only_met=span is None)

    deals = {"review": mixed(None)}
    for lesson, own in lessons.items():
        drawn: list[Drawn] = [each for template in own for each in variants[template][:_FOR_ONE_LESSON]]
        deals[lesson] = Deal(practice_title(lesson), drawn, own)
        deals |= {span: mixed(span) for span in MIXED if span.endswith(lesson)}
    deals["test"] = self_test_deal(f"{FIXED_SEED} test", _FOR_A_TEST_QUESTION)

    pages = {f"practice-{name}": (deal.title, _heading(deal.title) + _fragment(deal)) for name, deal in deals.items()}
    standing = Deal(tr("How your skills stand", "各项技能的掌握情况"), [], templates)
    titles = {name: title for name, (title, _) in pages.items()}
    overview = layout.template("practice.html").render(titles=titles) + _fragment(standing)
    return {"practice": (tr("Practice", "巩固练习"), overview)} | pages


def _heading(title: str) -> str:
    return f"<h1>{escape(title)}</h1>"


def _fragment(deal: Deal) -> str:
    spec = Practice(deal.title, deal.table()).spec()
    return embed.html_fragment(spec) + printed_quiz(spec)
