import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.preprocessing import OrdinalEncoder, TargetEncoder

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = {"feature_too_late", "column_to_question", "where_it_leaks", "split_for_the_job", "calls_over_budget"}


def recall_without_the_leak(tp, fp, fn, tn, leaked):
    y_true, y_pred = labels_for(tp, fp, fn, tn)
    y_pred[:leaked] = 0
    return metrics.recall_score(y_true, y_pred)


def _encoded(rows, positives):
    labels = (np.arange(rows) < positives).astype(float)
    encoder = TargetEncoder(smooth=0.0, target_type="continuous").fit(np.zeros((rows, 1)), labels)
    return encoder.transform([[0]])[0, 0]


def rate_without_a_leak(trained, trained_yes):
    return _encoded(trained, trained_yes)


def labels_from_a_rate(total, trained_yes, held_yes):
    return round(total * _encoded(total, trained_yes + held_yes)) - trained_yes


def rows_of_known_people(trained, held):
    people = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1).fit(trained[:, None])
    return np.mean(people.transform(held[:, None]) >= 0)


def chance_of_a_known_voice(each, percent):
    return stats.binom.sf(0, each - 1, 1 - percent / 100)


def accuracy_on_strangers(known, new, percent):
    right = np.arange(known + new) < known + new * percent // 100
    return metrics.accuracy_score(np.ones(new, bool), right[known:])


def lift_after_drift(precision, prevalence):
    def lift(month):
        tp = round(100 * precision[month])
        fn = round(1000 * prevalence[month]) - tp
        y_true, y_pred = labels_for(tp, 100 - tp, fn, 900 - fn)
        return metrics.precision_score(y_true, y_pred) / y_true.mean()

    return lift(0), lift(4)


def usable_rows(days, today, *, wait):
    return round(stats.percentileofscore(days, today - wait, kind="weak") * len(days) / 100)
