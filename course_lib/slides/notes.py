"""Which of a lesson's prose belongs in the notes of which slide."""

import re

# A code fence or a formula may hold empty lines, and lines that look like headings.
_BLOCK = re.compile(
    r"^(?:```.*?^```|\$\$.*?\$\$|<details.*?</details>|#[^\n]*|[^\n]+(?:\n(?!#|```)[^\n]+)*)", re.M | re.S
)


def blocks(prose: str) -> list[str]:
    """Its headings, paragraphs, lists, formulas and listings."""
    return [block for block in _BLOCK.findall(prose) if block.strip()]


def share_out(prose: str, slides: int, discusses_earlier: bool) -> tuple[str, list[str]]:
    """The notes for the slide already on show, and those for each of the slides that this prose starts.

    Prose opens by discussing the output before it, and moves on at a heading. The last slides take a section each.
    Where it is not plain which slide a passage is for, both get it.
    """
    if not slides:
        return prose, []
    parts: list[list[str]] = [[]]
    for block in blocks(prose):
        if block.startswith("#"):
            parts.append([])
        parts[-1].append(block)
    opening, *sections = ("\n\n".join(part) for part in parts)
    spare = slides - len(sections)
    if spare > 0:
        later = [_joined(opening, *sections[:1])] * spare + sections
    else:
        later = [*sections[: slides - 1], _joined(*sections[slides - 1 :])]
        if not discusses_earlier:
            later[0] = _joined(opening, later[0])
    return opening if discusses_earlier else "", later


def _joined(*passages: str) -> str:
    return "\n\n".join(filter(None, passages))
