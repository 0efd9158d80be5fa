"""Two models, a threshold in use, a budget, groups, clusters and calibration."""

import gzip
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import average_precision_score, brier_score_loss, recall_score, roc_auc_score

import course_lib as cl
from course_lib.cli import main
from course_lib.errors import InputError
from course_lib.language import in_language
from course_lib.reports.candidates import held_out_half
from course_lib.reports.scored_rows import ScoredRows

EVERYTHING = {"score": ["old", "new"], "threshold": [0.2, 0.3], "top": 100, "recall": 0.8, "fp_cost": 1, "fn_cost": 4}


@pytest.fixture
def table():
    rng = np.random.RandomState(0)
    y = rng.random(1000) < 0.2
    old, new = (1 / (1 + np.exp(2 - gap * y - rng.normal(size=1000))) for gap in (1, 2))
    site = rng.choice(["north", "south", "东"], 1000)
    return pd.DataFrame({"label": y * 1, "old": old, "new": new, "site": site, "patient": rng.randint(300, size=1000)})


def cells(outcome):
    return cl.Confusion(**{cell: outcome[cell] for cell in ("tp", "fp", "fn", "tn")})


def test_two_models_are_both_reported_with_their_paired_difference(table):
    report = cl.report(table, score=["old", "new"])
    found = report.to_dict()
    for area, oracle in (("roc_auc", roc_auc_score), ("average_precision", average_precision_score)):
        old, new = oracle(table.label, table.old), oracle(table.label, table.new)
        assert [found[area], found["second_model"][area]] == pytest.approx([old, new])
        assert found["difference"][area] == pytest.approx(old - new)
    paired = cl.compare_auc(table.label, table.old, table.new).difference
    assert found["difference"]["roc_auc_interval"] == [paired.low, paired.high]
    assert str(report).count('"new" is better') == 2
    assert report._repr_html_().count("<polyline") == 4
    assert found["unused_columns"] == ["site", "patient"]
    assert 'Not used: "site", "patient".' in str(report)


def test_a_model_is_not_called_better_than_its_copy(table):
    text = str(cl.report(table.assign(copy=table.old), score=["old", "copy"]))
    assert text.count("do not show which is better") == 2


def test_every_kind_of_source_gives_the_same_report(table, tmp_path, capsys):
    options = EVERYTHING | {"by": "site", "cluster": "patient"}
    expected = cl.report(table, **options).to_dict()
    frame = pl.DataFrame(table.to_dict("list"))
    assert cl.report(frame, **options).to_dict() == expected
    frame.write_parquet(tmp_path / "s.parquet")
    (tmp_path / "s.csv.gz").write_bytes(gzip.compress(frame.write_csv().encode()))
    flags = "--score old --score new --threshold 0.2 --threshold 0.3 --top 10% --recall 0.8 --fp-cost 1 --fn-cost 4"
    for name in ("s.parquet", "s.csv.gz"):
        main(["report", str(tmp_path / name), *flags.split(), "--by", "site", "--cluster", "patient", "--json"])
        assert json.loads(capsys.readouterr().out) == expected


@pytest.mark.parametrize("cluster", [None, "patient"])
def test_row_order_does_not_move_the_split(table, cluster):
    table = table.round(1)
    first, second = (
        cl.report(rows, score=["old", "new"], cluster=cluster).to_dict()["second_model"]["candidates"]
        for rows in (table, table.sample(frac=1, random_state=0))
    )
    assert first[1]["threshold"] == second[1]["threshold"]
    assert cells(first[1]["held_out"]) == cells(second[1]["held_out"])


def test_each_model_is_judged_at_its_own_threshold_in_use(table):
    found = cl.report(table, **EVERYTHING).to_dict()
    for model, flagged in ((found, table.old >= 0.2), (found["second_model"], table.new >= 0.3)):
        counts = cl.Confusion.from_labels(table.label, flagged)
        assert cells(model["in_use"]) == counts
        assert model["in_use"]["cost_per_1000"] == counts.fp + 4 * counts.fn


@pytest.mark.parametrize("threshold", [50, 0])
def test_a_threshold_on_another_scale_is_pointed_out(table, threshold):
    report = cl.report(table, score="old", threshold=threshold)
    assert report.warnings == ["threshold_outside_scores"]
    assert "nan" not in str(report)


@pytest.mark.parametrize("top", [290, 290.0, "290", 0.29, "29%", np.int64(290)])
def test_a_budget_flags_the_highest_scores(table, top):
    budget = cl.report(table, score="new", top=top).to_dict()["budget"]
    best = table.nlargest(290, "new")
    assert (budget["flagged"], budget["tp"]) == (290, best.label.sum())
    assert budget["lift"] == pytest.approx(best.label.mean() / table.label.mean())
    assert (table.new >= budget["threshold"]).sum() == 290


@pytest.mark.parametrize(("top", "flagged"), [(1, 0), (3, 2)])
def test_a_tie_never_passes_the_budget(top, flagged):
    report = cl.report(cl.Sweep([1, 1, 0, 1, 0], [9, 9, 5, 5, 1]), top=top)
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["budget"]["flagged"] == flagged
    assert "share a score" in str(report)


def test_one_class_against_the_rest(table):
    report = cl.report(table, label="site", score="old", positive="south")
    assert report.to_dict()["roc_auc"] == pytest.approx(roc_auc_score(table.site == "south", table.old))


def test_groups_agree_with_scikit_learn(table):
    groups = cl.report(table, score="new", by="site", threshold=0.3).to_dict()["groups"]
    for group, (name, rows) in zip(groups, table.groupby("site"), strict=True):
        assert (group["name"], group["n"]) == (name, len(rows))
        assert group["roc_auc"] == pytest.approx(roc_auc_score(rows.label, rows.new))
        assert group["at_threshold"]["recall"] == pytest.approx(recall_score(rows.label, rows.new >= 0.3))


def test_groups_judge_a_chosen_threshold_on_the_held_out_half(table):
    report = cl.report(table, score="new", by="site", recall=0.8)
    total = sum(cells(group["at_threshold"]).matrix for group in report.to_dict()["groups"])
    assert (total == report.candidates[0].held_out.matrix).all()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("options", [{"score": "old"}, {"score": "old", "recall": 0.8}, EVERYTHING])
def test_groups_of_one_row_or_one_class_are_shown(table, tmp_path, options, language):
    table.loc[table.label.idxmax(), "site"] = "<b>alone</b>"
    table.loc[table.index[table.label == 0][:5], "site"] = None
    with in_language(language):
        report = cl.report(table, by="site", cluster="patient", **options)
        report.save_html(tmp_path / "r.html")
        assert "nan" not in str(report)
    groups = json.loads(json.dumps(report.to_dict(), allow_nan=False))["groups"]
    assert sorted(group["n"] for group in groups if group["roc_auc"] is None) == [1, 5]
    assert "&lt;b&gt;alone" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_too_many_groups_are_refused(table):
    with pytest.raises(InputError, match="at most 50 groups"):
        cl.report(table, score="old", by="patient")


def test_copies_of_a_row_add_no_certainty_once_clustered(table):
    def widths(rows, **options):
        found = cl.report(rows, score=["old", "new"], threshold=0.3, by="site", **options).to_dict()
        parts = (
            *(found["roc_auc_interval"], found["average_precision_interval"], found["difference"]["roc_auc_interval"]),
            *(found["in_use"]["precision_interval"], found["groups"][0]["at_threshold"]["recall_interval"]),
            *(found["calibration"]["brier_interval"], found["calibration"]["bins"][-1]["observed_interval"]),
        )
        return np.diff(parts).ravel()

    copies = pd.concat([table.assign(patient=table.index)] * 9)
    assert widths(copies, cluster="patient") == pytest.approx(widths(table), rel=0.1)
    assert (widths(copies) < 0.4 * widths(table)).all()


def test_the_split_keeps_each_cluster_whole(table):
    held_out = held_out_half([ScoredRows(cl.Sweep(table.label, table.old), table.patient.to_numpy())])
    assert not set(table.patient[held_out]) & set(table.patient[~held_out])
    assert 400 < held_out.sum() < 600


def test_many_rows_in_few_clusters_are_few(table):
    report = cl.report(table, score="old", cluster="site")
    assert report.warnings == ["few_rows"]
    assert all(candidate.held_out is None for candidate in report.candidates)


def test_calibration_says_which_way_probabilities_err(table):
    found = cl.report(table, score="new").to_dict()["calibration"]
    assert found["brier"] == pytest.approx(brier_score_loss(table.label, table.new))
    bins = pd.cut(table.new, [*(own["lowest_score"] for own in found["bins"]), 2], right=False)
    observed = table.label.groupby(bins, observed=True).mean()
    assert [own["observed"] for own in found["bins"]] == pytest.approx(observed.tolist())
    assert "too low overall" in str(cl.report(cl.Sweep(table.label, table.new / 2)))
    assert "too high overall" in str(cl.report(cl.Sweep(table.label, table.new**0.5)))


def test_a_part_appears_only_when_asked_for_or_when_it_applies(table):
    text = str(cl.report(cl.Sweep(table.label, 10 * table.new), top=50))
    assert "Top 50" in text
    assert not any(words in text for words in ("Brier", "Which threshold", "group", "in use", "minus", "It costs"))


def test_a_rule_of_yes_or_no_can_be_compared_with_a_model(table, tmp_path):
    report = cl.report(table.assign(rule=(table.old > 0.3) * 1), score=["rule", "new"], by="site", recall=0.8)
    report.save_html(tmp_path / "r.html")
    found = report.to_dict()
    assert (found["warnings"], found["second_model"]["warnings"]) == (["hard_predictions"], [])
    assert (len(found["candidates"]), len(found["second_model"]["candidates"])) == (0, 1)


def test_a_sweep_has_no_columns():
    with pytest.raises(InputError, match="by= is for a file or a DataFrame"):
        cl.report(cl.Sweep([0, 1], [0, 1]), by="site")


@pytest.mark.parametrize("power", [1, 8], ids=["spread out", "crowded near 0"])
def test_the_explorer_reaches_every_threshold_on_the_page(table, tmp_path, page, power):
    table[["old", "new"]] **= power
    report = cl.report(table, **EVERYTHING)
    report.save_html(tmp_path / "r.html")
    page.goto((tmp_path / "r.html").as_uri())
    found = report.to_dict()
    old, new = ([m["in_use"], m["budget"], *m["candidates"]] for m in (found, found["second_model"]))
    names = ["Threshold in use", "Top 100", "Recall of at least 80%", "Lowest cost"]

    def assert_shows(threshold):
        counts = cl.Confusion.from_labels(table.label, table.old >= threshold)
        assert float(page.locator("[data-threshold]").first.get_attribute("data-threshold")) == threshold
        assert cells({c: int(page.inner_text(f"[data-count={c}]")) for c in ("tp", "fp", "fn", "tn")}) == counts
        assert int(page.inner_text("[data-measure=cost]").replace(",", "")) == counts.fp + 4 * counts.fn

    assert_shows(0.2)
    for name, first, second in zip(names, old, new, strict=True):
        page.get_by_role("button", name=name).click()
        assert_shows(first["threshold"])
        assert int(page.inner_text("[data-other=tp]")) == table.label[table.new >= second["threshold"]].sum()
    for first in old:
        box = page.get_by_role("textbox").first
        box.fill(str(first["threshold"]))
        box.press("Enter")
        assert_shows(first["threshold"])
