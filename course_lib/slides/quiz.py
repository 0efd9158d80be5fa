"""A lesson's quiz for a room: a slide a question, a show of hands, the answer, and a slide with the working."""

import base64
import re

from ..language import tr
from ..learner import printed
from ..learner.deals import FIXED_SEED, quiz_deal
from ..questions.drawing import Figure


def quiz_screens(source: str) -> list[dict[str, str]]:
    """The screens for a cell such as `cl.quiz("03")`. Its numbers are those of the built lesson."""
    deals = [quiz_deal(lesson, FIXED_SEED) for lesson in re.findall(r"quiz\(\W*(\d+)", source)]
    screens = []
    for number, variant in enumerate((variant for deal in deals for variant in deal.first_round()), 1):
        heading = tr(f"## Question {number}", f"## 第 {number} 题")
        picture = [_image(variant.figure)] if variant.figure else []
        asked = [heading, *picture, variant.text, *printed.options(variant)]
        explained = [heading + tr(": the working", "：解题过程"), *picture, variant.working]
        screens += [
            {"type": "slide", "text": "\n\n".join(asked)},
            {"type": "fragment", "text": f"> {printed.answer(variant)}"},
            {"type": "slide", "text": "\n\n".join(explained)},
        ]
    return screens


def _image(figure: Figure) -> str:
    data = base64.b64encode(figure.png()).decode()
    description = re.sub(r"[][\\$*_`<]", " ", figure.description)  # these would be read as Markdown
    return f"![{description}](data:image/png;base64,{data})"
