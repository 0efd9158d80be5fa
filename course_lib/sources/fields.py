"""Fill the `{= expression:format =}` fields of a text, each as an f-string would."""

import re
from typing import Any

from ..errors import InputError
from ..language import tr
from .myst import FIELD


def filled(text: str, names: dict[str, Any]) -> str:
    """The text with each field replaced by its value. They see `names`, and `(name := value)` adds to them."""

    def value(field: re.Match[str]) -> str:
        try:
            return str(eval(f'f"""{{{field[1]}}}"""', names))
        except Exception as error:  # the author's own expression, which may fail in any way
            cause = f"{type(error).__name__}: {error}"
            raise InputError(
                tr(f"the field {field[0]} failed with {cause}", f"字段 {field[0]} 出错：{cause}")
            ) from None

    return FIELD.sub(value, text)
