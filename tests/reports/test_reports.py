import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

import course_lib as cl
from course_lib.cli import main
from course_lib.language import in_language
from course_lib.reports import progress
from course_lib.reports.candidates import held_out_half
from course_lib.reports.scored_rows import ScoredRows


def sample(positives=200, negatives=800, gap=2.0, seed=0):
    y = np.arange(positives + negatives) < positives
    return y, np.random.RandomState(seed).normal(size=len(y)) + gap * y


def save(path, y, scores, names=("0", "1"), header="label,score"):
    rows = (f"{names[label]},{score}" for label, score in zip(y.tolist(), scores.tolist(), strict=True))
    path.write_text("\n".join([header, *rows]), encoding="utf-8")
    return str(path)


def test_json_agrees_with_scikit_learn(tmp_path, capsys):
    y, scores = sample()
    assert main(["report", save(tmp_path / "s.csv", y, scores), "--json", "--recall", "0.8"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["n"], result["positives"], result["warnings"]) == (1000, 200, [])
    assert result["roc_auc"] == pytest.approx(roc_auc_score(y, scores))
    assert result["average_precision"] == pytest.approx(average_precision_score(y, scores))
    for area in ("roc_auc", "average_precision"):
        assert result[f"{area}_interval"][0] < result[area] < result[f"{area}_interval"][1]
    assert [candidate["target"] for candidate in result["candidates"]] == [{"recall": 0.8}]


def test_thresholds_are_chosen_on_one_half_and_quoted_from_the_other():
    y, scores = sample(201, 801)
    sweep = cl.Sweep(y, scores)
    held_out = held_out_half([ScoredRows(sweep, None)])
    choosing, checking = (cl.Sweep(y[rows], scores[rows]) for rows in (~held_out, held_out))
    assert (choosing.positives, checking.positives, checking.negatives) == (101, 100, 400)
    chosen = (
        choosing.threshold_for(precision=0.8),
        choosing.threshold_for(recall=0.95),
        choosing.threshold_for(specificity=0.9),
        choosing.cheapest_threshold(fp_cost=2, fn_cost=7),
    )
    candidates = cl.report(sweep, precision=0.8, recall=0.95, specificity=0.9, fp_cost=2, fn_cost=7).candidates
    for candidate, threshold in zip(candidates, chosen, strict=True):
        assert candidate.held_out == checking.at(threshold)
        assert candidate.recall.estimate == candidate.held_out.recall
        assert sweep.at(candidate.threshold) == sweep.at(threshold)
        assert len(str(candidate.threshold)) < 10


def test_row_order_changes_nothing():
    y, scores = sample()
    assert cl.report(cl.Sweep(y, scores)).to_dict() == cl.report(cl.Sweep(y[::-1], scores[::-1])).to_dict()


@pytest.mark.parametrize("positives", [1, 19])
def test_too_few_rows_quote_nothing_for_a_threshold(positives):
    report = cl.report(cl.Sweep(*sample(positives)))
    assert [candidate.held_out for candidate in report.candidates] == [None] * 3
    assert "too few rows to choose" in str(report)
    assert "TP" not in str(report)


def test_backward_scores_are_pointed_out_and_not_flipped():
    y, scores = sample(gap=-2)
    report = cl.report(cl.Sweep(y, scores), precision=0.9, fp_cost=1, fn_cost=1)
    result = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert result["roc_auc"] == pytest.approx(roc_auc_score(y, scores))
    assert result["warnings"] == ["below_chance"]
    assert [candidate["threshold"] for candidate in result["candidates"]] == [None, "inf"]
    assert all(words in str(report) for words in ("below 0.5", "worse than chance", "out of reach", "flag nothing"))


def test_hard_predictions_get_their_one_matrix():
    y, scores = sample()
    report = cl.report(cl.Sweep(y, scores > 1))
    assert cl.Confusion(**report.to_dict()["hard_predictions"]) == cl.Confusion.from_labels(y, scores > 1)
    assert not report.candidates
    assert "hard predictions" in str(report)


def test_noise_is_not_called_better_than_chance():
    assert "better than chance" not in str(cl.report(cl.Sweep(*sample(gap=0))))
    assert str(cl.report(cl.Sweep(*sample()))).count("better than chance") == 2


@pytest.mark.parametrize(("language", "words"), [("en", "Model report"), ("zh", "模型评估报告")])
@pytest.mark.parametrize(("scale", "warning"), [(0, "constant_scores"), (1, "perfect_separation")])
def test_degenerate_scores_still_get_a_page(tmp_path, language, words, scale, warning):
    y, scores = sample(gap=50)
    with in_language(language):
        report = cl.report(cl.Sweep(y, scale * scores))
        report.save_html(tmp_path / "r.html")
        assert words in report._repr_html_()
        assert "nan" not in str(report)
    assert report.warnings == [warning]
    assert words in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--precision", "90"], "write 90% as 0.9"),
        (["--fn-cost", "5"], "both costs"),
        (["--fp-cost", "nan", "--fn-cost", "5"], "both costs"),
        (["--specificity", "0"], "above 0"),
        (["--threshold", "nan"], "finite number"),
        (["--threshold", "1", "--threshold", "2"], "one for each score column"),
        (["--score", "a", "--score", "b", "--score", "c"], "two at a time"),
        (["--recall", "0.9", "--recall", "0.8"], "--recall only once"),
        (["--top", "11"], "from 1 to 10"),
        (["--top", "1%"], "comes to 0 rows"),
        (["--top", "2.5"], "number of rows"),
        (["--top", "inf"], "number of rows"),
        (["--score", "risk"], "no column 'risk'"),
        (["--html", "s.csv"], "must end in .html"),
        (["--sheet", "1", "--lang", "zh"], "没有工作表"),
    ],
)
def test_bad_requests_get_one_line_and_leave_the_file_alone(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "s.csv", *sample(5, 5))
    assert main(["report", "s.csv", *options]) == 1
    output = capsys.readouterr()
    assert message in output.err
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cl.read_scores("s.csv").n == 10


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="needs both classes"):
        cl.report(cl.Sweep(*sample(0)))


def test_large_files_show_progress_beside_clean_json(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "SLOW_BYTES", 100)
    main(["report", save(tmp_path / "s.csv", *sample()), "--json"])
    output = capsys.readouterr()
    assert "[2/2] Measuring" in output.err
    assert json.loads(output.out)["n"] == 1000


@pytest.mark.parametrize("language", ["en", "zh"])
def test_page_works_offline_and_keeps_text_as_text(tmp_path, page, language):
    y, scores = sample()
    markup = "</script><img src=x>"
    file = save(tmp_path / "a&b.csv", y, scores, names=("ok", markup), header="label,<b>risk</b>")
    main(["report", file, "--positive", markup, "--html", str(tmp_path / "报告.html"), "--lang", language])
    page.goto((tmp_path / "报告.html").as_uri())
    slider = page.locator("input[type=range]")
    start = float(page.locator("[data-threshold]").get_attribute("data-threshold"))
    slider.press("PageDown")
    threshold = float(page.locator("[data-threshold]").get_attribute("data-threshold"))
    assert threshold < start
    assert page.locator("[data-count=tp]").inner_text() == str((scores[y] >= threshold).sum())
    assert all(text in page.inner_text("main") for text in (markup, "<b>risk</b>", "a&b.csv"))
    assert page.locator("img[src=x]").count() == 0


def test_a_columns_values_in_place_of_its_heading_are_refused_with_the_cause():
    frame = pd.DataFrame({"ill": [0, 1], "risk": [0.2, 0.7]})
    with pytest.raises(ValueError, match="heading, not its values"):
        cl.report(frame, label="ill", score=frame["risk"])
