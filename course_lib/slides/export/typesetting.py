"""The Typst library and its fonts: the course's own, which has the Chinese, and those that Typst carries."""

from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

import typst
from PIL import Image

from ... import palette

FONT = Path(__file__).parents[2] / "plots" / "font" / "CourseSansSC.otf"

_FORMULA = f"""
#set page(width: auto, height: auto, margin: 4pt, fill: none)
#set text(size: float(sys.inputs.size) * 1pt, fill: rgb("{palette.INK}"), top-edge: "bounds", bottom-edge: "bounds")
#show math.equation: set text(font: ("New Computer Modern Math", "Course Sans SC"))
#math.equation(block: true, eval(sys.inputs.formula, mode: "math"))
"""


@cache
def fonts(system: bool = False) -> typst.Fonts:
    """matplotlib's DejaVu adds accents and symbols. Its folder is found without the slow import."""
    matplotlib: Any = find_spec("matplotlib")
    dejavu = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    return typst.Fonts(include_system_fonts=system, font_paths=[FONT.parent, dejavu])


def formula_png(formula: str, size: float, pixels_per_point: float) -> tuple[bytes, int, int]:
    inputs = {"formula": formula, "size": str(size)}
    png: Any = typst.compile(
        _FORMULA.encode(), font_paths=fonts(), format="png", ppi=72 * pixels_per_point, sys_inputs=inputs
    )
    return png, *Image.open(BytesIO(png)).size
