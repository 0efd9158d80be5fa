import json
import re

import pytest

from course_lib.content import ROOT

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_model_answer_quotes_its_report(language):
    cells = json.loads((ROOT / "solutions" / language / "11_your_own_model.ipynb").read_text("utf-8"))["cells"]
    (answer,) = (cell for cell in cells if cell["cell_type"] == "markdown" and "SOLUTION" in "".join(cell["source"]))
    (report,) = (cell for cell in cells if "".join(cell["source"]).startswith("cl.report("))
    quoted = set(NUMBER.findall("".join(answer["source"])))
    assert len(quoted) > 10
    assert quoted <= set(NUMBER.findall("".join(report["outputs"][0]["data"]["text/plain"])))
