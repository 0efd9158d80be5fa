"""The site's practice pages. They stand beside the lessons' pages, to whose sections they link."""

from ..language import tr
from ..learner.cards import Drawn
from ..learner.deals import FIXED_SEED, Deal, askable, draw, grouped, practice_title, self_test_deal
from ..widgets import embed
from ..widgets.practice.table import Practice

MIXED = ("01-03", "01-06", "01-10")
# Variants of each template. A page that mixes lessons has more templates, and so needs fewer of each.
_FOR_ONE_LESSON = 10
_FOR_SEVERAL = 3
_FOR_A_TEST_QUESTION = 6


def practice_pages() -> dict[str, str]:
    """MyST sources by file name, in the current language. "practice.md" shows the standing and lists the others."""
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

    pages = {f"practice-{name}": _question_page(deal) for name, deal in deals.items()}
    standing = Deal(tr("How your skills stand", "各项技能的掌握情况"), [], templates)
    pages = {"practice": _overview(list(pages), standing)} | pages
    return {f"{name}.md": text for name, text in pages.items()}


def _overview(pages: list[str], standing: Deal) -> str:
    introduction = tr(
        "One question at a time, with new numbers each time. Skills that you miss come back sooner, and known ones "
        "later. Your progress stays in this browser.",
        "每次一道题，每次都换一组数。做错的技能很快会再考，掌握了的则隔得越来越久。学习进度只保存在这个浏览器里。",
    )
    contents = "\n".join(["```{toctree}", ":maxdepth: 1", "", *pages, "```"])
    return "\n\n".join([f"# {tr('Practice', '巩固练习')}", introduction, contents, _fragment(standing)])


def _question_page(deal: Deal) -> str:
    return f"# {deal.title}\n\n{_fragment(deal)}"


def _fragment(deal: Deal) -> str:
    return f"```{{raw}} html\n{embed.html_fragment(Practice(deal.title, deal.table()).spec())}\n```\n"
