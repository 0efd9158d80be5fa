"""MNIST, and the "is it a 5?" experiment on it."""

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
    """60,000 training images, in the order of *Hands-On Machine Learning* (first edition), and 10,000 test images."""
    (images, digits), (test_images, test_digits) = _read("train"), _read("t10k")
    order = np.argsort(digits, kind="stable")[np.random.RandomState(42).permutation(len(digits))]
    return Mnist(images[order], digits[order].astype(np.int64), test_images.copy(), test_digits.astype(np.int64))


def mnist5() -> Scored:
    """Out-of-fold scores of the course's 5-detector, in the order of `mnist().X_train`. Trains three models."""
    from sklearn.linear_model import SGDClassifier
    from sklearn.model_selection import cross_val_predict

    data = mnist()
    y_train_5 = data.y_train == 5
    sgd_clf = SGDClassifier(max_iter=5, tol=None, random_state=BOOK_SEED)
    return Scored(y_train_5, cross_val_predict(sgd_clf, data.X_train, y_train_5, cv=3, method="decision_function"))
