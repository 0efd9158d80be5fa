"""What every explorer shares: a table of states, a little synchronised state, and a static form."""

import base64
import json
import math
import os
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from ..errors import InputError
from ..files.writing import write_text
from ..language import current_language, in_language, tr
from . import embed


def json_threshold(value: float, _widget: object = None) -> float | str:
    """JSON has no infinity. Python's float() and JavaScript's Number() both read these words."""
    return value if math.isfinite(value) else "Infinity" if value > 0 else "-Infinity"


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not math.isnan(value)


def checked_threshold(value: Any) -> float:
    if not _is_number(value):
        raise InputError(tr(f"The threshold must be a number, not {value!r}.", f"阈值应是数字，而不是 {value!r}。"))
    return float(value)


class Threshold(traitlets.TraitType[float, float]):
    """Any number, infinite ones included, kept exactly."""

    default_value = 0.0
    metadata = {"sync": True, "to_json": json_threshold, "from_json": lambda value, _widget: float(value)}

    def validate(self, obj: Any, value: Any) -> float:
        return checked_threshold(value)


def nearest_step(steps: Sequence[float], value: Any, name: str) -> float:
    if not _is_number(value):
        raise InputError(tr(f"{name} must be a number, not {value!r}.", f"{name} 应是数字，而不是 {value!r}。"))
    within = min(max(value, min(steps)), max(steps))
    return min(steps, key=lambda step: abs(step - within))


class Stepped(traitlets.TraitType[float, float]):
    """A slider's value. Like a stock slider's, it moves to the nearest step."""

    metadata = {"sync": True}

    def __init__(self, steps: Sequence[float], default: float) -> None:
        super().__init__(default)
        self.steps = steps

    def validate(self, obj: Any, value: Any) -> float:
        return nearest_step(self.steps, value, str(self.name))


def compact_json(table: dict[str, Any]) -> str:
    """Tables travel as text, which a notebook file keeps on one line and not one line per number."""
    return json.dumps(table, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


class Explorer(anywidget.AnyWidget):
    """A subclass names its script (`kind`) and the traits that the script reads and sets (`state_names`)."""

    kind: ClassVar[str]
    state_names: ClassVar[tuple[str, ...]] = ()
    _spec = traitlets.Dict().tag(sync=True)

    def __init__(self, title: str, table: dict[str, Any], **state: Any) -> None:
        self.title = title
        self._language = current_language()
        self._esm = embed.notebook_script(self.kind)
        self._css = embed.page_style()
        super().__init__(_spec=self._describe(table), **state)

    def spec(self) -> dict[str, Any]:
        """Everything the script needs to draw this explorer as it now stands."""
        return self._spec | {"state": self.get_state(self.state_names)}

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write one file that works in a browser with no Python and no network.

        >>> cl.explore_f1().save_html("f1.html")
        """
        write_text(Path(path).expanduser(), embed.html_page(self.spec(), self.title))

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def _describe(self, table: dict[str, Any]) -> dict[str, Any]:
        return {
            "version": embed.SPEC_VERSION,
            "kind": self.kind,
            "language": "zh-CN" if self._language == "zh" else "en",
            "title": self.title,
            "state": dict.fromkeys(self.state_names),
            "table": compact_json(table),
        }

    def _static_form(self) -> dict[str, str]:
        """What a reader sees where scripts do not run, as on GitHub."""
        from .shared.picture import png  # matplotlib loads only when an explorer is displayed

        return {"image/png": base64.b64encode(png(self.spec())).decode()}

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        with in_language(self._language):
            data |= self._static_form()
        if "image/png" in data:
            metadata["image/png"] = {"width": embed.STILL_WIDTH}
        # A widget dies with its kernel. The spec is saved with the notebook, and needs none.
        data[embed.MIME_TYPE] = self.spec()
        return data, metadata
