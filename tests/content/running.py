"""A built notebook's code, run in this process so that a test can read its variables."""

import warnings

import matplotlib.pyplot as plt
import nbformat

from course_lib.language import in_language


def variables_of(path):
    names = {}
    with plt.rc_context(), in_language("en"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "More than 20 figures")
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "code" and not any(
                call in cell.source for call in ("cl.quiz", "cl.practice", "cl.self_test")
            ):
                exec(cell.source, names)
        plt.close("all")
    return names
