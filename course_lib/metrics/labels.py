"""The one rule for labels, in arrays and in files: which spellings are one class, and which class is positive."""

import re
import unicodedata
from collections.abc import Mapping, Sequence, Sized
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr

MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "?"}
MAX_CLASSES = 1000
_LISTED = 10
_ENOUGH_TO_SEE_A_SLIP = 20


def class_key(label: Any) -> str:
    """One spelling for each class: `TRUE`, `1.0` and `+1` are all "1", `Spam` is "spam", and a missing label is ""."""
    if label is None:
        return ""
    text = label.decode(errors="replace") if isinstance(label, bytes) else str(label)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())
    if whole := re.fullmatch(r"([-+]?\d{1,18})([.,]0*(e\+?0+)?)?", text):
        return str(int(whole[1]))
    is_spreadsheet_error = re.fullmatch(r"#[a-z/0]+[!?]", text)  # such as #DIV/0!
    return "" if text in MISSING or is_spreadsheet_error else {"true": "1", "false": "0"}.get(text, text)


def listed(names: Sequence[Any]) -> str:
    shown = [repr(name[:40] if isinstance(name, str) else name) for name in names[:_LISTED]]
    return ", ".join(shown) + (", ..." if len(names) > _LISTED else "")


def stray_labels(counts: Mapping[Any, int], positive: Any) -> list[Any]:
    """Of labels with their counts, those that lie outside the two commonest classes and cannot join "the rest".

    More classes need `positive=`. Even then, a label that occurs once beside two real classes is taken for a slip.
    """
    sizes: dict[str, int] = {}
    for label, count in counts.items():
        sizes[class_key(label)] = sizes.get(class_key(label), 0) + count
    others = set(sorted(sizes, key=lambda key: -sizes[key])[2:])
    are_scores = len(counts) > MAX_CLASSES or any(re.fullmatch(r"-?\d*[.,]\d+(e.\d+)?", key) for key in sizes)
    are_slips = sum(sizes.values()) >= _ENOUGH_TO_SEE_A_SLIP and all(sizes[key] == 1 for key in others)
    if positive is not None and not are_scores and not are_slips:
        return []
    return [label for label in counts if class_key(label) in others]


def positive_labels(labels: Sequence[Any], positive: Any) -> list[Any]:
    """Those of the distinct `labels` that spell the positive class. Only true/false, 0/1 and -1/1 imply one."""
    keys = set(map(class_key, labels))
    wanted = "1" if positive is None else class_key(positive)
    conventional = any(keys | {wanted} <= pair for pair in ({"0", "1"}, {"-1", "1"}))
    if np.ndim(positive) == 0 and (conventional or (positive is not None and wanted in keys)):
        return [label for label in labels if class_key(label) == wanted]
    unknown = "" if positive is None else tr(f"{positive!r} is not a label. ", f"{positive!r} 不在标签之中。")
    found = listed(sorted(labels, key=str))
    raise InputError(
        unknown
        + tr(
            f"The labels are {found}. Say which one you are looking for with positive= (in a command, --positive).",
            f"标签有 {found}。请用 positive=（命令行中用 --positive）指明哪一个是正类。",
        )
    )


def two_names(given: Sequence[object] | None, default: tuple[str, str], argument: str) -> tuple[str, str]:
    if given is None:
        return default
    if isinstance(given, str) or not isinstance(given, Sized) or len(given) != 2:
        raise InputError(
            tr(f"{argument}= takes two names, such as {default}.", f"{argument}= 应是两个名称，例如 {default}。")
        )
    first, second = given
    return str(first), str(second)


def class_names(given: Sequence[object] | None) -> tuple[str, str]:
    """What a figure or an explorer calls the negative class and the positive."""
    return two_names(given, (tr("negative", "反例"), tr("positive", "正例")), "classes")
