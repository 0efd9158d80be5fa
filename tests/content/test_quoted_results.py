"""Results that are typed, and so not filled in by the build, against the values that the built lessons compute."""

import re

import pytest

from course_lib.content import ROOT, numbered
from course_lib.language import LANGUAGES
from tests.content.running import variables_of

# For each lesson, expressions in its variables (as they stand at its end), and their values.
# These are the figures that readers know from Géron's book, and those that the prose describes in words.
RELIED_ON = {
    "00": {"sweep.positives, sweep.n": (20, 100)},
    "01": {"matrix.tolist(), is_girl[:4].tolist()": ([[50, 30], [0, 20]], [False, False, True, False])},
    "02": {
        "X_train.shape, y_train_5.sum()": ((60000, 784), 5421),
        "matrix.tolist()": [[53272, 1307], [1077, 4344]],
        "round(accuracy, 5), round(accuracy_score(y_train_5, never_5), 5)": (0.96027, 0.90965),
        "wrong[:2000].sum(), wrong[2000:].sum() > 100": (0, True),
    },
    "03": {
        "[round(m(y_train_5, y_train_pred), 4) for m in (precision_score, recall_score, f1_score)]": [
            0.7687,
            0.8013,
            0.7847,
        ]
    },
    "04": {
        "round(score, 2), round(y_scores[0]), round(y_scores[25459])": (43349.74, -434076, 151556),
        "len(thresholds), np.sum(recalls == 1) - 1, round(precisions[302], 8)": (60000, 302, 0.09080706),
    },
    "05": {
        "round(sweep.average_precision, 4), round(threshold_90), round(recalls[first], 5)": (0.8475, 103561, 0.64029),
        "[round(m(y_test_5, y_test_pred), 3) for m in (precision_score, recall_score)]": [0.939, 0.565],
    },
    "06": {
        "round(sweep.roc_auc, 5), round(forest.roc_auc, 4), np.sum(y_scores_forest == 0.5)": (0.96245, 0.9948, 241),
        "round(forest.at(0.5).recall, 3), round(forest.at(0.51).recall, 3)": (0.828, 0.789),
        "[round(roc_auc_score(y_train_5[f], y_scores[f]), 5) for _, f in StratifiedKFold(3).split(y_scores, y_train_5)]": [  # noqa: E501
            0.96544,
            0.96661,
            0.96567,
        ],
    },
    "07": {"lab.accuracy < full.accuracy < wild.accuracy, lab.f1 > full.f1 > wild.f1": (True, True)},
    "08": {
        "sweep.at(cheapest).fn, sweep.cheapest_threshold(fp_cost=1, fn_cost=50) == cheapest": (0, True),
        "1 < (1 - best_f1) / best_f1 < 5": True,
        "delivered[42] < promised[42], 70 <= np.sum(delivered > promised) <= 80": (True, True),
    },
    "09": {"sorted(matrix[~np.eye(10, dtype=bool)])[-3:] == [matrix[4, 9], matrix[3, 5], matrix[9, 7]]": True},
    "10": {
        "cl.auc_interval(y_test_5, a).low < cl.auc_interval(y_test_5, b).high, result.p_value < 0.001": (True, True),
        "np.argmax(by_seed), np.argmin(by_seed), max(by_rows) > max(by_seed)": (2, 0, True),
        "bool(np.all(folds > cross_validate(sgd, X_train[:10000], y_train_5[:10000], scoring='roc_auc')['test_score']))": True,  # noqa: E501
    },
    "11": {
        "tp + fp <= len(y_test) / 10, np.mean(p_val >= 0.5) < 0.05, over / 400 < 0.03": (True, True, True),
        "[report.to_dict()['in_use'][count] for count in ('tp', 'fp', 'fn')] == [tp, fp, fn]": True,
        "np.allclose(report.to_dict()['in_use']['precision_interval'], precision)": True,
    },
    "12": {
        "share.low < p_val[near_30].mean() < share.high, np.allclose(table.happened, happened)": (True, True),
        "ranges[1].low > said[1], ranges[4].low < said[4], np.argmax(abs(said - happened))": (True, True, 4),
        "np.ptp([roc_auc_score(y_val, p) for p in by_weight.values()]) < 0.002": True,
        "round(y_val[abs(by_weight[8] - 0.5) < 0.05].mean(), 1)": 0.1,
        "round(cost(by_weight[8] >= 0.2) / cost(p_val >= 0.2))": 3,
        "log_loss(y_val, p_val) < log_loss(y_val, constant) < log_loss(y_val, by_weight[8])": True,
        "abs(recall_score(y_val, p_resampled >= 0.5) - recall_score(y_val, p_val >= 1 / 9)) < 0.02": True,
        "abs(roc_auc_score(y_test, before) - roc_auc_score(y_test, after)) < 1e-6": True,
        "abs(after.sum() / y_test.sum() - 1) < 0.03": True,
    },
    "13": {
        "min(ana, bo, chen) > 0.9, max(ana_fair, bo_fair, chen_fair) < ours + 0.005": (True, True),
        "alone.idxmax(), alone.max() >= ours, bo_fair < ours - 0.05": ("duration", True, True),
        "gap.difference.low > 0.03, y_val[late & called].mean() > y_val[~late & called].mean()": (True, True),
        # The fall comes from the dates, and not from training on a quarter fewer rows.
        "roc_auc_score(y_val[late], train(X_train[:past.sum()], y_train[:past.sum()]).predict_proba(X_val[late])[:, 1])"
        " > gap.auc_a - 0.01": True,
        "y_val[~late & called].mean() / y_val[~late].mean() < y_val[p_val >= 0.332].mean() / y_val.mean()": True,
    },
    "14": {
        "threshold == round(np.quantile(p_val, 0.91), 3), rates.precision.between(0.5, 0.6).all()": (True, True),
        "np.allclose(by_formula, rates.fpr), len(found), round(clients.called[y_val].mean(), 1)": (True, 1, 0.4),
        "all((r := by_group(y_val, clients.p >= t, clients.age)).fpr['60+'] > 3 * r.fpr['30-59']"
        " for t in np.arange(0.1, 0.61, 0.02))": True,
        "(fall := rates.precision - by_group(y_val, clients.p >= 0.1, clients.age).precision).idxmax()": "30-59",
        "fall.min() > 0": True,
        "np.ptp(by_group(y_val, clients.p >= 0.1, clients.age).precision) > 1.5 * np.ptp(rates.precision)": True,
        "np.mean(X_val.index[clients.age == '60+'] > 0.75 * len(y)) > 0.5": True,
        "own['30-59'] < 0.4 < own['60+'], np.ptp(levelled.precision) > 2 * np.ptp(rates.precision)": (True, True),
        "[np.ptp(by_group(y_test, own_rule, age_test)[m]) > np.ptp(by_group(y_test, one_rule, age_test)[m])"
        " for m in ('precision', 'recall', 'fpr')]": [True, False, False],
    },
}

# For each plan, its results as an f-string in the lesson's variables, then the numbers that it only supposes.
PLANS = {
    "00": ("{students.scores[students.y_true].min()} {students.scores[~students.y_true].max()}", "91%"),
    "01": ("{picked.sum()} {tp} {fp} {fp + tn}", ""),
    "02": ("{y_train_5.mean():.0%} {accuracy:.1%} {1 - y_train_5.mean():.1%}", "91% 50% 1,000 99.8% 99.9%"),
    "03": (
        "{matrix[1, 1]} {matrix[0, 1]} {matrix[0, 0]} {precision} {is_girl.mean()} {(1 + is_girl.mean()) / 2} "
        "{f1_score(is_girl, choices['everyone']):.2f} {(tp + tn) / 60000:.0%} {tp / (tp + fp):.2f} "
        "{tp / (tp + fn):.2f} {2 * 9}/{2 * 9 + 1} {2 * 10}/{2 * 10 + 1}",
        "100% 99% 1,000 0/0",
    ),
    "04": (
        "{score:,.0f} {y_train_5[ten][y_scores[ten] >= 0].sum()}/{np.sum(y_scores[ten] >= 0)} "
        "{y_train_5[ten][y_scores[ten] >= 1e5].sum()}/{np.sum(y_scores[ten] >= 1e5)}",
        "95% 50,000 100,000",
    ),
    "05": (
        "{tp[3]}/4 {tp[4]}/5 {tp[7]}/8 {average_precision_score(y, scores):.3f} {p[0]:.1f} {auc(r, p):.1f} "
        "{precisions[first]:.2f} {recalls[first]:.2f} {precision_score(y_test_5, y_test_pred):.3f} "
        "{recall_score(y_test_5, y_test_pred):.3f} {y_train_5[top].mean():.2f}",
        "90% 87% 0.5 0.3",
    ),
    "06": (
        "{positive_wins.sum()} {positive_wins.size} {area:.2f} {at_zero.fpr:.1%} {at_zero.fp:,} {sweep.roc_auc:.3f} "
        "{forest.roc_auc:.3f} {sweep.roc_auc:.2f} {at_zero.balanced_accuracy:.2f} {1 - y_train_5.mean():.0%} "
        "{girls.fp} {girls.fp + girls.tn} {girls.fp + girls.tp}",
        "100 0.9 0.5",
    ),
    "07": (
        "{tp} {fn} {fp} {tn} {tp + fp} {screening.precision:.1%} {full.fpr:.1%} {sweep.roc_auc:.2f} "
        "{lab.precision:.2f} {full.precision:.2f} {wild.precision:.2f} {lab.mcc:.2f} {full.mcc:.2f} {wild.mcc:.2f}",
        "1,000 1000 80% 50% 10% 1%",
    ),
    "08": (
        "{default.cost(1, 5):.0f} {costs[0]} {cheapest:.2f} {costs.min()} {best_f1:.2f} {1 / best_f1 - 1:.1f} "
        "{promised.mean():.2f} {delivered.mean():.2f}",
        "30% 100 0.5 1/6",
    ),
    "09": (
        "{matrix[3, 5]} {matrix[5, 3]} {by_row[3, 5]:.1%} {by_column[3, 5]:.1%} {micro:.2f} {f1.mean():.2f} "
        "{np.mean(y_skewed == pred_skewed):.2f} {F.mean():.2f} {F.mean():.3f} "
        "{2 / (1 / P.mean() + 1 / R.mean()):.3f} {called_5} "
        "{np.sum(sgd_clf.predict(np.hstack([np.roll(threes[:, :14], -4, 2), threes[:, 14:]]).reshape(-1, 784)) == 5)}",
        "",
    ),
    "10": (
        "{by_seed[2] - by_seed[0]:.2f} {np.sum(auc_a > auc_b)} {strict.precision:.2f} {seed_4.at(0).precision:.2f} "
        "{seed_4.at(seed_4.threshold_for(recall=strict.recall)).precision:.2f}",
        "80 100 72% 1,000 0.001",
    ),
    "11": (
        "{ranked[:1029].mean():.0%} {ranked.mean():.0%} {ranked[:1029].mean() / ranked.mean():.1f} {threshold} "
        "{tp + fp} {tp} {(tp + fp) * y_test.mean():.0f} {tp / (tp + fn):.0%} {tp + fn:,}",
        "10% 9%",
    ),
    "12": (
        "{p_val.sum():,.0f} {y_val.sum():,} {by_weight[8].sum():,.0f} {roc_auc_score(y_val, by_weight[8]):.2f} "
        "{brier_score_loss(y_val, p_val):.3f} {brier_score_loss(y_val, constant):.3f} "
        "{brier_score_loss(y_val, by_weight[8]):.3f} {np.mean((p_val >= 1 / 9) == (by_weight[8] >= 0.5)):.0%}",
        "30% 0.5 1/9",
    ),
    "13": (
        "{ana:.2f} {ana_fair:.2f} {bo:.2f} {bo_fair:.2f} {chen:.2f} {chen_fair:.2f} {gap.auc_a:.2f} {gap.auc_b:.2f} "
        "{called[~late].mean():.0%} {called[late].mean():.0%} {y_val[late & called].mean() / y_val[late].mean():.1f}",
        "",
    ),
    "14": (
        "{rates.precision.iloc[1]:.2f} {rates.precision.iloc[2]:.2f} {rates.recall.iloc[1]:.2f} "
        "{rates.recall.iloc[2]:.2f} {rates.fpr.iloc[1]:.2f} {rates.fpr.iloc[2]:.2f} {blind.fpr.iloc[2]:.2f} "
        "{np.sum(one_rule & y_test)} {np.sum(own_rule & y_test)}",
        "30 59 60 100%",
    ),
}
NUMBER = re.compile(r"\d+(?:[./]\d+|(?:,\d{3})+)?%?")
# Minutes, lesson numbers, digits and list items.
NO_RESULT = re.compile(r"0?\d|1[0-4]|45")


@pytest.fixture(scope="module", params=PLANS)
def lesson(request):
    return request.param, variables_of(numbered(ROOT / "notebooks" / "en", request.param))


def test_the_values_that_the_words_rely_on(lesson):
    number, variables = lesson
    expected = RELIED_ON[number]
    assert {expression: eval(expression, variables) for expression in expected} == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_number_in_a_plan_is_the_lessons_or_is_supposed(lesson, language):
    number, variables = lesson
    results, supposed = PLANS[number]
    computed = set(eval(f'f"{results}"', variables).split())
    plan = numbered(ROOT / "handbook" / language / "plans", number).read_text(encoding="utf-8")
    typed = set(NUMBER.findall(plan))
    assert computed - typed == set(), "the lesson computes these, and the plan says otherwise"
    assert {each for each in typed - computed - set(supposed.split()) if not NO_RESULT.fullmatch(each)} == set()
