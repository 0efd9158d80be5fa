"""A quiz for paper. The screen shows one question at a time, so printing it would lose the others."""

import json
from typing import Any

from .layout import template


def printed_quiz(spec: dict[str, Any]) -> str:
    """A whole round of questions, then the answers. Empty for any other kind of explorer."""
    if spec["kind"] != "practice":
        return ""
    table = json.loads(spec["table"])
    if table["plan"]:
        cards = [table["cards"][place[0]] for place in table["plan"]]
    else:  # on screen the schedule picks them; here they are spread evenly over the skills
        one_each = list({card["skill"]: card for card in table["cards"]}.values())
        count = min(table["length"], len(one_each))
        cards = [one_each[place * len(one_each) // count] for place in range(count)]
    return template("printed_quiz.html").render(cards=cards) if cards else ""
