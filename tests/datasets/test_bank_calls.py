import gzip
import hashlib
import subprocess
import sys
from pathlib import Path

import course_lib as cl


def test_the_file_is_the_published_one():
    packed = Path(cl.datasets.__file__).parent / "bank_files" / "bank-additional-full.csv.gz"
    digest = hashlib.sha256(gzip.decompress(packed.read_bytes())).hexdigest()
    assert digest == "74adfc578bf77a7ff4bb1ba4a9f8709d9e3c6907342959c2c8416847e0afb4d8"


def test_features_and_labels_are_apart_and_in_date_order():
    calls = cl.datasets.bank()
    assert calls.X.shape == (41188, 20) and "y" not in calls.X
    assert calls.y.dtype == bool and calls.y.sum() == 4640
    assert calls.X["month"].iloc[[0, -1]].tolist() == ["may", "nov"]


def test_changing_one_copy_leaves_the_next_whole():
    cl.datasets.bank().X.drop(columns="duration", inplace=True)
    assert "duration" in cl.datasets.bank().X


def test_pandas_waits_until_the_table_is_asked_for():
    code = "import sys, course_lib as cl; cl.datasets.bank; print('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "False"
