import numpy as np
from scipy import stats
from sklearn import metrics

from tests.bank.oracles.shared import banded, weighted

NOT_COMPUTED = {"cause_of_a_surprise", "column_that_comes_too_late", "number_to_promise", "after_opening_the_test_set"}


def lift_of_a_ranking(y, scores, k):
    precisions, _, _ = metrics.precision_recall_curve(y, scores)
    return precisions[-1 - k], precisions[-1 - k] / precisions[0]


def extra_hits_from_a_curve(percents, at, total):
    inspected, positives = total * [10, 20, 30, 50][at] // 100, total * percents[-1] // 100
    return round(inspected * percents[at] / 100 - stats.hypergeom.mean(total, positives, inspected))


def rates_from_a_lift(prevalence, budget, lift):
    tp = lift * budget * prevalence / 100
    counts = weighted(tp, budget - tp, prevalence - tp, 100 - budget - prevalence + tp)
    return metrics.precision_recall_fscore_support(**counts, average="binary")[:2]


def threshold_within_a_budget(pos, neg, budget, margin):
    fpr, tpr, thresholds = metrics.roc_curve(*banded(pos, neg), drop_intermediate=False)
    flags = np.round(tpr * pos.sum() + fpr * neg.sum())
    last = np.flatnonzero(100 * flags <= budget * (100 - margin))[-1]
    return thresholds[last], flags[last]


def quantile_for_a_budget(total, budget, margin):
    scores, aim = np.arange(total), total * (budget - margin) // 100
    return stats.percentileofscore(scores, scores[-aim], kind="strict") / 100


def how_often_over_budget(budget, off):
    over = stats.binom.sf(100 * budget, 10000, (budget + off) / 100)
    return {0: "rarely", 0.5: "half", 1: "mostly"}[round(over, 1)]


def good_news_and_bad(tp, fp, fn, tn):
    precision, recall, *_ = metrics.precision_recall_fscore_support(**weighted(tp, fp, fn, tn), average="binary")
    return precision / metrics.precision_score(**weighted(tp + fn, fp + tn, 0, 0)), 1 - recall


def digit_lift(y_true, scores, *, label, percent):
    return lift_of_a_ranking(y_true == label, scores, len(scores) * percent // 100)[1]
