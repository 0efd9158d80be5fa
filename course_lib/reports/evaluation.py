"""`cl.report`, and the report that it returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.score_files import read_score_file
from ..files.writing import write_text
from ..language import tr
from ..metrics import Sweep
from . import json_form, page
from .candidates import Candidate
from .findings import Findings, find
from .progress import stages
from .request import Request, checked_costs, checked_rates, checked_scores, checked_thresholds, checked_top

Column = str | int


@dataclass(frozen=True, repr=False)
class Report:
    """What `report` found. It shows itself in a notebook, and prints as plain text.

    >>> result = cl.report(cl.Sweep([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]))
    >>> result.to_dict()["roc_auc"]
    0.75
    >>> result.save_html("report.html")
    """

    findings: Findings

    @property
    def sweep(self) -> Sweep:
        """The first model's scores at every threshold."""
        return self.findings.sweep

    @property
    def candidates(self) -> list[Candidate]:
        """The first model's threshold for each target."""
        return self.findings.models[0].candidates

    @property
    def warnings(self) -> list[str]:
        return self.findings.warnings

    def to_dict(self) -> dict[str, Any]:
        """Every figure as plain data for JSON, the same in both languages."""
        return json_form.as_dict(self.findings)

    def save_html(self, path: str | Path) -> None:
        """Write the report, with its explorer, as one page that needs neither Python nor a network."""
        write_text(html_path(path), page.full_page(self.findings))

    def _repr_html_(self) -> str:
        return page.summary(self.findings)

    def __repr__(self) -> str:
        return page.plain_text(self.findings)


def html_path(path: str | Path) -> Path:
    """Any other ending is refused, so that a slip cannot overwrite the file of scores."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr(f"The page's name must end in .html: {path}", f"网页的文件名应以 .html 结尾：{path}"))
    return path


def report(
    source: Any,
    *,
    label: Column | None = None,
    score: Column | Sequence[Column] | None = None,
    positive: Any = None,
    sheet: str | None = None,
    encoding: str | None = None,
    threshold: float | Sequence[float] | None = None,
    top: float | str | None = None,
    precision: float | None = None,
    recall: float | None = None,
    specificity: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    by: Column | None = None,
    cluster: Column | None = None,
) -> Report:
    """How good a model is, and which threshold to use, on one page with 95% intervals.

    source: a file's name, a pandas or polars DataFrame, or a Sweep. Use rows that the model did not train on.
    label, score, positive, sheet, encoding: as for `read_scores`. Two score columns compare two models.
    threshold: the threshold already in use, or a list with one for each model.
    top: a budget, as a number of rows (500) or a share of them (0.1 or "10%").
    precision, recall, specificity: each target gets a threshold. So do fp_cost and fn_cost together.
    by: a column of groups, each of which gets its own results.
    cluster: a column, such as a patient's ID, that marks rows which are not independent.

    >>> import polars as pl
    >>> table = pl.DataFrame({"ill": [0, 0, 1, 0, 1], "risk": [0.1, 0.2, 0.4, 0.6, 0.9]})
    >>> cl.report(table, label="ill", score="risk", top=2).to_dict()["budget"]["lift"]
    1.25
    """
    scores = checked_scores(score)
    request = Request(
        thresholds=checked_thresholds(threshold, models=len(scores)),
        top=checked_top(top),
        rates=checked_rates(precision=precision, recall=recall, specificity=specificity),
        costs=checked_costs(fp_cost, fn_cost),
    )
    reading: dict[str, Any] = {"label": label, "score": scores if len(scores) > 1 else scores[0], "positive": positive}
    reading |= {"sheet": sheet, "encoding": encoding, "by": by, "cluster": cluster}
    if isinstance(source, Sweep):
        _refuse_reading_options([name for name, value in reading.items() if value is not None])
        return Report(find([source], None, request))
    with stages(source, tr("Reading the file", "正在读取文件"), tr("Measuring", "正在计算")) as next_stage:
        file = read_score_file(source, **reading)
        next_stage()
        return Report(find(list(file.sweeps.values()), file, request))


def _refuse_reading_options(given: list[str]) -> None:
    if given:
        raise InputError(
            tr(
                f"{given[0]}= is for a file or a DataFrame. A Sweep has no columns, and knows its positive class.",
                f"{given[0]}= 只用于文件或 DataFrame。Sweep 没有列，正类也已经确定。",
            )
        )
