"""nbgrader's solution markers, read strictly: a marker that is nearly right would hand out the answer."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from ..errors import InputError

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_LOOKALIKES = ("BEGINSOLUTION", "ENDSOLUTION", "BEGINHIDDENTESTS", "ENDHIDDENTESTS")


def without_solutions(source: str, stub: Callable[[str], str]) -> str:
    """The source with each marked region replaced by `stub(region)`, indented like its marker."""
    lines: list[str] = []
    region: list[str] | None = None
    for line in source.splitlines():
        text = line.strip()
        if text == BEGIN and region is None:
            region = []
        elif text == END and region is not None:
            indent = line[: line.index(END)]
            lines += [indent + stub_line for stub_line in stub("\n".join(region)).splitlines()]
            region = None
        elif _looks_like_marker(text):
            raise InputError(f"the marker {text!r} is mistyped or out of order. Use {BEGIN!r}, then {END!r}")
        else:
            (lines if region is None else region).append(line)
    if region is not None:
        raise InputError(f"{BEGIN!r} has no {END!r}")
    return "\n".join(lines)


def _looks_like_marker(text: str) -> bool:
    letters = re.sub(r"[^A-Z]", "", text.upper())
    if re.search(r"(BEGIN|END)[ _]*(SOLUTION|HIDDEN)", text):
        return True
    return (text.startswith("#") or text.isupper()) and bool(get_close_matches(letters, _LOOKALIKES, cutoff=0.85))
