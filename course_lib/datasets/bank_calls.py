"""A Portuguese bank's sales calls: the real table behind lessons 11 to 14."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_FILE = Path(__file__).parent / "bank_files" / "bank-additional-full.csv.gz"


@dataclass(frozen=True, eq=False)
class Bank:
    """`X` holds the 20 features of each call. `y` is True where the client took a term deposit."""

    X: pd.DataFrame
    y: pd.Series


def bank() -> Bank:
    """41,188 real sales calls, in date order from May 2008 to November 2010.

    `X` is a pandas DataFrame of 20 features, and `y` a Series of booleans: did the client take a term deposit?
    `duration`, the length of the call, is known only after it, so drop that column to predict whom to call.
    `pdays` is 999 where no earlier contact is dated, and a missing category reads "unknown".
    The data is by Moro, Rita and Cortez (UCI Machine Learning Repository), under CC BY 4.0.

    >>> calls = cl.datasets.bank()
    >>> calls.X.shape, int(calls.y.sum())
    ((41188, 20), 4640)
    """
    import pandas as pd

    table = pd.read_csv(_FILE, sep=";", encoding="utf-8")
    return Bank(X=table.drop(columns="y"), y=(table["y"] == "yes").rename("deposit"))
