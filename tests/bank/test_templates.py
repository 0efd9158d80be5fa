"""Each template, drawn 200 times. Set DRAWS=20 for a quicker look while writing one."""

import os
import re
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
import sklearn

from course_lib.language import LANGUAGES, in_language
from course_lib.questions.bank import course_templates
from course_lib.questions.judge import judge
from course_lib.questions.keys import draw_key, make_key
from course_lib.questions.matching import each_float, fewest_decimals, matches
from course_lib.questions.outcomes import outcome

DRAWS = int(os.environ.get("DRAWS", 200))
NONSENSE = {
    "a field left unfilled": r"\{=|=\}",
    "a NumPy or Python object": r"np\.(float|int|str|bool|True|False)\d*_?\b|array\(\[|\{'en'|<function|\b(nan|inf)\b",
    "an unrounded number": r"\d\.\d{7}",
    "a negative count": r"= -\d+(?![\d.])[,，] ?(FP|FN|TN)|-0\.0+(?!\d)",
    "a plural after 1": r"(?<![\d.,=−-])(?<!= )(?<!label )(?<!class )\b1 (?!is|was|has|as|means|less|minus|plus|does|gives|counts|stands|holds)[a-z]+[^su\W]s\b",  # noqa: E501
    "the wrong article": r"\b[Aa] (?!one|us[eu]|uni|and\b|or\b|is\b|at\b|in\b|on\b|also|alone|if\b|as\b)(?<!A )[aeiou][a-z]",  # noqa: E501
    "an ambiguous term": r"精度|精确度",
}
NONSENSE_IN = {"en": r"[\u4e00-\u9fff]|[a-z]  +[a-z]", "zh": r"[\u4e00-\u9fff][,;:?]|[\u4e00-\u9fff] [\u4e00-\u9fff]"}


@pytest.fixture(scope="module", params=course_templates(), ids=lambda template: f"{template.lesson}-{template.name}")
def template(request):
    return request.param


@pytest.fixture(scope="module")
def keys(template):
    return [draw_key(template.question, str(seed)) for seed in range(DRAWS)]


def test_the_answer_agrees_with_scikit_learn(template, keys):
    oracles = import_module(f"tests.bank.oracles.lesson_{template.lesson}")
    if template.name in oracles.NOT_COMPUTED:
        assert not hasattr(oracles, template.name)
        return
    by_oracle = replace(template.question, answer=getattr(oracles, template.name), mistakes={})
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        for key in keys:
            expected = make_key(by_oracle, key.given, key.inputs[:1] + key.inputs[-1:]).right
            ours = key.right[:1] + key.right[-1:] if template.needs_code else key.right
            assert matches(ours, expected, exact=True), key.given


def test_the_right_answer_passes_and_each_mistake_is_named(template, keys):
    question = template.question
    for key in keys:
        if template.needs_code:
            names = {"np": np}
            exec(template.variant(key).code, names)
            right = {"calls": [outcome(names[question.name], arguments) for arguments in key.inputs]}
            wrong = {name: {"calls": calls} for name, calls in key.wrong.items()}
        else:
            typed = key.right if question.exact else each_float(key.right, lambda x: round(x, fewest_decimals(x)))
            right = {"values": typed}
            wrong = {name: {"values": values} for name, values in key.wrong.items()}
            for letter in set(question.options) - set(key.right.values()):
                wrong[key.given["option_order"][question.options.index(letter)]] = {"values": {question.name: letter}}
        assert judge(key, right).status == "right", key.given
        assert wrong, "every draw needs a diagnosed mistake"
        for name, answer in wrong.items():
            result = judge(key, answer)
            assert (result.score < result.points, result.misconception) == (True, name), key.given


def test_it_varies_and_needs_no_code_unless_it_is_a_function(template, keys):
    variants = [template.variant(key) for key in keys]
    assert len({(variant.text, variant.figure) for variant in variants}) >= min(DRAWS / 4, 6)
    if template.question.kind == "values":
        numbers = [tuple(key.right.values()) for key in keys]
        assert all(type(number) in (int, float) and np.isfinite(number) for row in numbers for number in row)
        assert max(map(numbers.count, numbers)) <= 0.35 * DRAWS + 3, "one answer is right too often"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_text_makes_sense(template, keys, language):
    with in_language(language):
        variants = [template.variant(key) for key in keys]
    for variant in variants:
        assert len(set(variant.options.values())) == len(variant.options)
        assert variant.figure is None or "nan" not in variant.figure.svg
    texts = {text for v in variants for text in (v.text, v.working, *v.options.values(), *v.labels.values())}
    for text in texts:
        assert text.strip()
        assert text.count("$") % 2 == text.count("`") % 2 == 0, text
        prose = re.sub(r"(?s)```.*?```|`.*?`", "`code`", text)
        for fault, pattern in (NONSENSE | {"the other language's writing": NONSENSE_IN[language]}).items():
            found = re.search(pattern, prose)
            assert not found, f"{fault}, {found[0]!r}: {text}"
