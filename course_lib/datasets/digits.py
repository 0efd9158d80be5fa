"""MNIST, and the "is it a 5?" experiment on it."""

from __future__ import annotations

import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .scored import Scored

# Shuffles on today's scikit-learn as seed 42 did on 0.20, which drew one random number fewer beforehand.
BOOK_SEED = 3413111759
_FILES = Path(__file__).parent / "mnist_files"


@dataclass(frozen=True, eq=False)
class Mnist:
    """Images as rows of 784 pixels from 0 to 255, and the digit that each shows."""

    X_train: NDArray[np.uint8]
    y_train: NDArray[np.int64]
    X_test: NDArray[np.uint8]
    y_test: NDArray[np.int64]


@cache
def _read(part: str) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    images = gzip.decompress((_FILES / f"{part}-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((_FILES / f"{part}-labels-idx1-ubyte.gz").read_bytes())
    return np.frombuffer(images, np.uint8, offset=16).reshape(-1, 784), np.frombuffer(labels, np.uint8, offset=8)


def mnist() -> Mnist:
    """Handwritten digits: 60,000 in `X_train` and 10,000 in `X_test`, with each one's digit in `y_train`, `y_test`.

    An image is a row of 784 pixels (28 × 28), from 0 to 255. The training images are in the order of
    *Hands-On Machine Learning* (first edition).

    >>> cl.datasets.mnist().X_train.shape
    (60000, 784)
    """
    (images, digits), (test_images, test_digits) = _read("train"), _read("t10k")
    order = np.argsort(digits, kind="stable")[np.random.RandomState(42).permutation(len(digits))]
    return Mnist(images[order], digits[order].astype(np.int64), test_images.copy(), test_digits.astype(np.int64))


def mnist5() -> Scored:
    """ "Is it a 5?" for each image of `mnist().X_train`: `y_true`, and the course's 5-detector's `scores`.

    Each score comes from a model that did not train on that image. Training the three models takes a few seconds.

    >>> fives = cl.datasets.mnist5()
    >>> round(cl.Sweep(fives.y_true, fives.scores).roc_auc, 2)
    0.96
    """
    from sklearn.linear_model import SGDClassifier
    from sklearn.model_selection import cross_val_predict

    data = mnist()
    y_train_5 = data.y_train == 5
    sgd_clf = SGDClassifier(max_iter=5, tol=None, random_state=BOOK_SEED)
    return Scored(y_train_5, cross_val_predict(sgd_clf, data.X_train, y_train_5, cv=3, method="decision_function"))
