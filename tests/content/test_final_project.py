import re

import nbformat
import pytest

import course_lib as cl
from course_lib.content import ROOT
from course_lib.language import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_model_answer_quotes_the_projects_results_in_order(language):
    cells = nbformat.read(ROOT / "solutions" / language / "11_your_own_model.ipynb", 4).cells
    (answer,) = (cell.source for cell in cells if cell.cell_type == "markdown" and "SOLUTION" in cell.source)
    (project,) = (cell.source for cell in cells if "DecisionTreeClassifier(" in cell.source)
    names = {"cl": cl}
    exec(project, names)
    report = cl.report(names["test"], label="deposit", score="score", threshold=0.12).to_dict()
    used, chance, scores = report["in_use"], report["prevalence"], names["validation"].score

    def with_ends(figures, name, style):
        return [format(value, style) for value in (figures[name], *figures[f"{name}_interval"])]

    auc, *auc_ends = with_ends(report, "roc_auc", ".2f")
    precision = with_ends(used, "precision", ".0%")
    assert re.findall(r"\d+(?:[.,]\d+)*%?", answer) == [
        *["20%", f"{report['n']:,}", f"{report['positives']:,}", auc, "95%", *auc_ends, "0.5"],
        *[*with_ends(report, "average_precision", ".2f"), f"{chance:.2f}"],
        *["0.12", f"{(scores >= 0.12).mean():.0%}", f"{(scores >= scores[scores < 0.12].max()).mean():.0%}"],
        *[f"{used['tp'] + used['fp']:,}", str(used["tp"]), *precision, f"{chance:.0%}"],
        *[f"{used['precision'] / chance:.1f}", *with_ends(used, "recall", ".0%"), precision[1]],
    ]
