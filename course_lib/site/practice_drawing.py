"""Draw the questions of the site's practice pages from the bank."""

from typing import Any

from ..language import tr
from ..learner.cards import Drawn
from ..learner.deals import FIXED_SEED, Deal, askable, draw, grouped, practice_title, self_test_deal
from ..widgets.practice.table import Practice

MIXED = ("01-03", "01-06", "01-10")
# Variants of each template. A page that mixes lessons has more templates, and so needs fewer of each.
_FOR_ONE_LESSON = 10
_FOR_SEVERAL = 3
_FOR_A_TEST_QUESTION = 6
_CARDS_A_PAGE = 330  # about what fits in 1 MB


def drawn_specs() -> dict[str, dict[str, Any]]:
    """Each page's widget by the page's name, in the current language."""
    templates = askable(None)
    variants = {template: draw([template], _FOR_ONE_LESSON + _FOR_SEVERAL, FIXED_SEED) for template in templates}
    lessons = grouped(templates, lambda template: template.lesson)

    def mixed(span: str | None) -> Deal:
        count = max(1, min(_FOR_SEVERAL, _CARDS_A_PAGE // len(askable(span))))
        # Not the variants of the lessons' own pages, where a template has others.
        drawn = [each for template in askable(span) for each in variants[template][-count:]]
        return Deal(practice_title(span), drawn, askable(span), only_met=span is None)

    deals = {"review": mixed(None)}
    for lesson, own in lessons.items():
        drawn: list[Drawn] = [each for template in own for each in variants[template][:_FOR_ONE_LESSON]]
        deals[lesson] = Deal(practice_title(lesson), drawn, own)
        deals |= {span: mixed(span) for span in MIXED if span.endswith(lesson)}
    deals["test"] = self_test_deal(f"{FIXED_SEED} test", _FOR_A_TEST_QUESTION)

    standing = Deal(tr("How your skills stand", "各项技能的掌握情况"), [], templates)
    pages = {"practice": standing} | {f"practice-{name}": deal for name, deal in deals.items()}
    return {name: Practice(deal.title, deal.table()).spec() for name, deal in pages.items()}
