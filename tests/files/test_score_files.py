import gzip

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import course_lib as cl
from course_lib.files.score_files import read_score_file
from course_lib.language import in_language

LABELS = [0, 1, 1, 0, 0, 1, 0]
SCORES = [0.35, 0.95, 0.6, 0.6, 0.07, 0.125, 0.0]


def table(header="label,score", row="{y},{s}", names=("0", "1"), spell=str, footer=()):
    rows = [row.format(i=i, y=names[y], s=spell(s)) for i, (y, s) in enumerate(zip(LABELS, SCORES, strict=True))]
    return "\n".join([*([header] if header else []), *rows, *footer]) + "\n"


def comma(score):
    return str(score).replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, encoding="utf-8", **options):
        (tmp_path / "分数 表.csv").write_bytes(text.encode(encoding))
        return cl.read_scores(tmp_path / "分数 表.csv", **options)

    return write_and_read


SAME_DATA = {
    "plain": (table(), {}),
    "R's write.table": (table('"label" "score"', '"{i}" {y} {s}'), {}),
    "R with tabs and no quotes": (table("label\tscore", "r{i}\t{y}\t{s}"), {}),
    "R with commas": (table('"label","score"', '"{i}",{y},{s}'), {}),
    "R with decimal commas": (table('"label";"score"', '"{i}";{y};{s}', spell=comma), {}),
    "spaces around quoted cells": (table("label, note, score", '{y}, "a, b" , {s}'), {}),
    "another two-class column": (table("label,score,site", "{y},{s},s{y}"), {}),
    "a sure heading beside a look-alike": (table("y_true,smoker,score", "{y},{y},{s}"), {}),
    "tabs in UTF-16": (table("label\tscore", "{y}\t{s}"), {"encoding": "utf-16"}),
    "bars": (table("label | score", "{y} | {s}"), {}),
    "aligned with spaces": (table("label  score", "{y}      {s}"), {}),
    "full-width commas": (table("标签，分数", "{y}，{s}"), {}),
    "decimal commas under a title": (
        table("Run 2, final;\n;\nLABEL;Score", "{y};{s}", ("False", "TRUE"), comma, [";"]),
        {"encoding": "utf-8-sig"},
    ),
    "decimal commas without a header": (table("", "{y};{s}", spell=comma), {}),
    "quoted decimal commas": (table(row='{y},"{s}"', spell=comma), {}),
    "separator hint": (table("sep=;\nlabel;score", "{y};{s}"), {}),
    "title of two cells": (table("Exported,2024\nlabel,score"), {}),
    "percentages": (table(spell=lambda s: f"{100 * s:g} %"), {}),
    "GBK": (table("真实标签,预测概率", names=("良性", "恶性")), {"encoding": "gbk", "positive": "恶性"}),
    "case and spaces": (table(" Y True , Y Score ", " {y} , {s} ", ("Ham", "Spam")), {"positive": "SPAM"}),
    "labels that look like headings": (table("sick,risk", names=("N", "Y")), {"positive": "y"}),
    "true and false without a header": (table("", names=("false", "true")), {}),
    "signed labels": (table(names=("-1", "+1")), {}),
    "float labels": (table(names=("0.0", "1.0")), {}),
    "zero is positive": (table(names=("1", "0")), {"positive": 0}),
    "false is positive": (table(names=("TRUE", "FALSE")), {"positive": False}),
    "unknown headings and an index": (table(",risk,sick", "{i},{s},{y}"), {}),
    "hard predictions alongside": (table("id,y_pred,y_true,proba", "{i},{y},{y},{s}"), {}),
    "named columns": (table("a,b,c,d", "{s},{y},{y},0.5"), {"label": "B", "score": "a"}),
    "numbered columns": (table("a,b,c,d", "{s},{y},{y},0.5"), {"label": 3, "score": "1"}),
}


@pytest.mark.parametrize("case", SAME_DATA)
def test_every_spelling_gives_the_same_rows(read, case):
    text, options = SAME_DATA[case]
    sweep = read(text, **options)
    assert sweep.y_true.tolist() == LABELS
    assert sweep.scores.tolist() == SCORES


@pytest.mark.parametrize(
    "save",
    [
        lambda frame, path: frame.to_csv(path),
        lambda frame, path: frame.to_excel(path, engine="openpyxl"),
        lambda frame, path: np.savetxt(path, frame),
        lambda frame, path: np.savetxt(path, frame, delimiter=",", header="label,score"),
    ],
)
def test_files_from_pandas_and_numpy(tmp_path, save):
    save(pd.DataFrame({"label": np.array(LABELS, dtype=bool), "score": SCORES}), tmp_path / "saved.xlsx")
    sweep = cl.read_scores(tmp_path / "saved.xlsx")
    assert (sweep.y_true.tolist(), sweep.scores.tolist()) == (LABELS, SCORES)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "0,5"], [1234, 0.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1.234,5", "−2,5e-3"], [1234.5, -0.0025]),
        (["12\u202f345,5", "０,５"], [12345.5, 0.5]),
    ],
)
def test_decimal_mark_follows_the_column(read, cells, numbers):
    assert read(f"label;score\n1;{cells[0]}\n0;{cells[1]}\n").scores.tolist() == numbers


REFUSED = {
    "two label columns": (table("gold,label,score", "{y},1,{s}"), {}, "true labels: 'gold', 'label'"),
    "a look-alike of the labels": (table("expert,label,score", "{y},{y},{s}"), {}, "labels: 'label', 'expert'"),
    "labels cut from the scores": ("seen,label,score\nill,1,.9\nok,1,.8\nill,0,.3\n", {}, "labels: 'label', 'seen'"),
    "decimal commas after an ID": (table("id,label,score", "{i},{y},{s}", spell=comma), {}, "line 2 there are 4 cells"),
    "total row, with positive": (table(footer=["合计,2.7"]), {"positive": 1}, "line 9, '合计' is a third label"),
    "a slip, with positive": (table(footer=["0,.1"] * 20 + ["l,.9"]), {"positive": 1}, "line 29, 'l' is a third"),
    "missing label": (table(footer=["", ",0.4"]), {}, "line 10, the label is missing"),
    "NA as the second class": (table(names=("NA", "1")), {"positive": 1}, r"line 2 \(and 3 more\), the label is miss"),
    "missing score": (table(footer=["1"]), {}, "line 9, the score is missing"),
    "NaN": (table(footer=["1,nan"]), {}, "line 9, the score 'nan'"),
    "infinite": (table(footer=["1,1e999"]), {}, "line 9, the score '1e999'"),
    "repeated header": (table(footer=["label,score"]), {}, "line 9, the score 'score'"),
    "total row": (table(footer=["Total,2.7"]), {}, "line 9, 'Total' is a third label"),
    "typo on the first row": (table("label,score\nl,0.5"), {}, "line 2, 'l' is a third label"),
    "bare decimal commas": (table(spell=comma), {}, "line 2 there are 3 cells"),
    "thousands or decimals": ("label;score\n1;1,234\n0;7\n", {}, "line 2, the score '1,234'.*two ways"),
    "lost percent sign": ("label,score\n1,90%\n0,80\n", {}, "line 3, the score '80'"),
    "words need positive": (table(names=("no", "yes")), {}, "'no', 'yes'.*--positive"),
    "1 and 2 need positive": (table(names=("1", "2")), {}, "--positive"),
    "unknown positive": (table(), {"positive": "yes"}, "'yes' is not a label"),
    "two models": (table("label,svm,forest", "{y},{s},{s}"), {}, "scores: 'svm', 'forest'"),
    "same heading twice": (table("label,score,score", "{y},{s},{s}"), {"score": "score"}, "'score', 'score #3'"),
    "two binary columns": (table("sick,smoker,score", "{y},{y},{s}"), {}, "labels: 'sick', 'smoker'"),
    "predictions are no labels": (table("y_pred,score"), {}, "Which column holds the true labels"),
    "row numbers are no scores": (table("n,label", "{i},{y}"), {}, "Which column holds the scores"),
    "unknown column": (table(), {"score": "risk"}, "no column 'risk'.*'label', 'score'"),
    "one column twice": (table(), {"label": 1, "score": 1}, "both"),
    "one column": ("score\n0.5\n0.7\n", {}, "only one column"),
    "numbered header": (table("0,1"), {}, "whether line 1 is data"),
    "data above the header": (table("1,0.5\nlabel,score"), {}, "whether line 1 is data"),
    "gap in a first row": (table("yes,NA", names=("no", "yes")), {"positive": "yes"}, "whether line 1 is data"),
    "no label in a first row": (table(",0.5"), {}, "line 1, the label is missing"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_no_row_is_dropped_or_guessed(read, case):
    text, options, message = REFUSED[case]
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_refusal_in_chinese(read):
    with in_language("zh"), pytest.raises(ValueError, match="第 9 行.*缺少标签"):
        read(table(footer=[",0.4"]))


@pytest.mark.parametrize(("header", "scale"), [("actual,predicted,prediction", 1), ("真实标签,预测类别,置信度", 100)])
def test_confidence_in_the_predicted_class_is_not_taken_for_a_score(read, header, scale):
    def file(scores):
        rows = (f"{y},{int(p >= 0.5)},{scale * s:g}" for y, p, s in zip(LABELS, SCORES, scores, strict=True))
        return "\n".join([header, *rows])

    with pytest.raises(ValueError, match="confidence in the predicted class"):
        read(file([max(p, 1 - p) for p in SCORES]), score=3)
    assert read(file([0.5 + p / 2 for p in SCORES]), score=3).roc_auc == cl.Sweep(LABELS, SCORES).roc_auc


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for title, state, rows in sheets:
        sheet = book.create_sheet(title)
        sheet.sheet_state = state
        for row in rows:
            sheet.append(row)
    book.save(path / "book.xlsx")
    return path / "book.xlsx"


ROWS = list(zip(LABELS, SCORES, strict=True))


@pytest.mark.parametrize("state", ["hidden", "veryHidden", "visible"])
def test_usual_headings_do_not_draw_the_reader_to_an_old_sheet(tmp_path, state):
    old = [("label", "score"), *((y, 1 - s) for y, s in ROWS)]
    path = workbook(tmp_path, ("old", state, old), ("new", "visible", [("sick", "risk"), *ROWS]))
    if state == "visible":
        with pytest.raises(ValueError, match="Which sheet holds the table: 'old', 'new'"):
            cl.read_scores(path)
    else:
        assert cl.read_scores(path).scores.tolist() == SCORES
    assert cl.read_scores(path, sheet="old").scores[0] == 0.65


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", "#REF!", "=A2"])
@pytest.mark.parametrize("place", [3, len(ROWS)])
def test_a_row_of_errors_is_not_an_empty_row(tmp_path, cell, place):
    rows = [("label", "score"), *ROWS[:place], (cell, cell), *ROWS[place:]]
    with pytest.raises(ValueError, match=f"line {place + 2}, the score '#"):
        cl.read_scores(workbook(tmp_path, ("data", "visible", rows)))


COLUMNS = {
    "label": ["cat", "dog", "fox", "dog", "cat", "fox"],
    "a": [0.1, 0.9, 0.3, 0.7, 0.2, 0.8],
    "b": [6, 5, 4, 3, 1, 2],
    "ward": [10, 9, None, 10, 9, 9],
    "patient": ["q", "p", "q", "r", "r", "p"],
    "note": ["x"] * 6,
}


@pytest.fixture(params=["pandas", "pandas with an index", "polars", "parquet", "gzip"])
def source(request, tmp_path):
    frame = pl.DataFrame(COLUMNS)
    frame.write_parquet(tmp_path / "parquet")
    (tmp_path / "gzip").write_bytes(gzip.compress(frame.write_csv().encode()))
    indexed = pd.DataFrame(COLUMNS).astype({"label": "category", "ward": "Int64", "a": "Float64"}).set_index("patient")
    frames = {"pandas": pd.DataFrame(COLUMNS), "pandas with an index": indexed, "polars": frame}
    return frames.get(request.param, tmp_path / request.param)


def test_two_models_groups_and_one_class_against_the_rest(source):
    file = read_score_file(source, score=["b", "a"], positive="Dog", by="ward", cluster="patient")
    assert [(name, sweep.scores.tolist()) for name, sweep in file.sweeps.items()] == [(n, COLUMNS[n]) for n in "ba"]
    assert file.sweep.y_true.tolist() == [label == "dog" for label in COLUMNS["label"]]
    assert (file.classes, file.unused) == (("cat, fox", "dog"), ["note"])
    assert (file.by.names, file.by.codes.tolist()) == (["9", "10", "(empty)"], [1, 0, 2, 1, 0, 0])
    assert [file.cluster.names[code] for code in file.cluster.codes] == COLUMNS["patient"]


def test_a_gap_is_refused_in_every_kind_of_table(source):
    for options in ({"score": "ward"}, {"score": "a", "cluster": "ward"}):
        with pytest.raises(ValueError, match="(row 3|line 4).* is missing from column 'ward'"):
            read_score_file(source, positive="dog", **options)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_keeps_its_float32_scores(frame):
    assert cl.read_scores(frame({"label": [False, True], "score": np.float32([0.2, 0.7])})).at(0.7).tp == 1


@pytest.mark.parametrize("positive", [None, 1, "1", True, 0, "spam", "c"])
@pytest.mark.parametrize(
    "labels",
    [["1", "0"], ["True", "false"], ["1.0", "+1", "-1"], ["Spam", "spam ", "ham"], ["1", "NA"], [1, 2], list("abc")],
)
def test_arrays_and_files_share_one_rule_for_labels(read, labels, positive):
    def outcome(call):
        try:
            return call().y_true.tolist()
        except ValueError:
            return "refused"

    text = "label,score\n" + "".join(f"{label},0.5\n" for label in labels)
    from_arrays = outcome(lambda: cl.Sweep(labels, [0.5] * len(labels), positive=positive))
    assert outcome(lambda: read(text, positive=positive)) == from_arrays
