"""What one call of a function comes to, as plain data."""

import traceback
from collections.abc import Callable
from typing import Any

from .json_data import as_argument, plain


def outcome(function: Callable[..., Any], arguments: list[Any], namespace: Any = None) -> dict[str, Any]:
    """What a call returns, or its exception with the last line reached among code defined in `namespace`."""
    try:
        return {"value": plain(function(*map(as_argument, arguments)))}
    except (Exception, SystemExit) as error:
        report: dict[str, Any] = {"type": type(error).__name__, "message": plain(str(error))}
        own = [place for place in traceback.walk_tb(error.__traceback__) if place[0].f_globals is namespace]
        if own:
            (frame,) = traceback.StackSummary.extract(iter(own[-1:]))
            report |= {"line": frame.lineno, "code": plain(frame.line)}
        return {"error": report}
