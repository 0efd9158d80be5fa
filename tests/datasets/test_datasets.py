import numpy as np
import pytest

import course_lib as cl


def test_find_girls():
    data = cl.datasets.find_girls()
    counts = cl.Sweep(data.y_true, data.scores).at(0.5)
    assert counts == cl.Confusion(tp=20, fp=30, fn=0, tn=50)
    assert (counts.precision, counts.recall, counts.f1, counts.accuracy, counts.fpr) == (0.4, 1, 4 / 7, 0.7, 0.375)


def test_mnist_is_a_fresh_copy_each_time():
    cl.datasets.mnist().X_test[:] = 0
    data = cl.datasets.mnist()
    assert (data.X_train.shape, data.X_test.shape, data.X_test.max()) == ((60000, 784), (10000, 784), 255)
    assert (np.sum(data.y_train == 5), data.y_train[25459], data.y_test[:3].tolist()) == (5421, 5, [7, 2, 1])


def test_mnist5_gives_the_published_figures():
    data = cl.datasets.mnist5()
    sweep = cl.Sweep(data.y_true, data.scores)
    assert data.scores[:3] == pytest.approx([-434076.49813641, -1825667.15281624, -767086.76186905])
    assert sweep.at(0).matrix.tolist() == [[53272, 1307], [1077, 4344]]
    assert (sweep.roc_auc, sweep.average_precision) == pytest.approx((0.9624496555967156, 0.8475033008342285))
    assert sweep.at(sweep.threshold_for(precision=0.9)).recall == pytest.approx(0.64029, abs=1e-5)
    assert len(sweep.thresholds) == 60000
