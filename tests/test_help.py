"""Every public object has help that a learner can read, with an example that runs."""

import doctest
import inspect
from functools import cached_property

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot as plt

import course_lib as cl
from course_lib.language import in_language


def public_objects(owner, prefix="cl"):
    """Each name that `cl.` completes to, and the course's own methods and properties of its classes."""
    for name in owner.__all__ if inspect.ismodule(owner) else dir(owner):
        thing = getattr(owner, name, None)
        if name.startswith("_"):
            continue
        if inspect.ismodule(thing):
            yield from public_objects(thing, f"{prefix}.{name}")
        elif isinstance(thing, property | cached_property):
            yield f"{prefix}.{name}", thing
        elif callable(thing) and getattr(thing, "__module__", "").startswith("course_lib"):
            yield f"{prefix}.{name}", thing
            if inspect.isclass(thing):
                yield from public_objects(thing, f"{prefix}.{name}")


PUBLIC = dict(public_objects(cl))


def test_the_search_reaches_methods_properties_and_subpackages():
    assert {"cl.report", "cl.Sweep.at", "cl.Sweep.roc_auc", "cl.Confusion.f1", "cl.plots.folds"} <= set(PUBLIC)


@pytest.mark.parametrize("name", PUBLIC)
def test_help_gives_the_meaning_and_an_example_that_runs(name, tmp_path, monkeypatch):
    text = inspect.getdoc(PUBLIC[name]) or ""
    example = doctest.DocTestParser().get_doctest(text, {"cl": cl, "np": np}, name, None, 0)
    assert example.examples, f"{name} has no >>> example"
    assert not text.startswith(">>>"), f"{name} should first say what it means"
    monkeypatch.chdir(tmp_path)
    failures = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    with in_language("en"), mpl.rc_context({"backend": "agg"}):
        runner.run(example, out=failures.append)
        plt.close("all")
    assert not failures, "".join(failures)


@pytest.mark.parametrize("name", [name for name, thing in PUBLIC.items() if callable(thing)])
def test_the_signature_is_no_wall_of_type_names(name):
    # Without `from __future__ import annotations`, each ArrayLike is spelled out in some 300 characters.
    parameters = inspect.signature(PUBLIC[name]).parameters.values()
    assert not [parameter.name for parameter in parameters if len(str(parameter)) > 100]
