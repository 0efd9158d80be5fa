import jupytext
import pytest

from course_lib.content import ROOT
from course_lib.errors import InputError
from course_lib.sources.fields import filled
from course_lib.sources.myst import in_one_language, parse, require_twins

AWKWARD = """\
---
jupytext: {text_representation: {format_name: myst}}
---
# 标题

````markdown
+++
```{code-cell}
not a cell
```
````
+++

```inline``` code opens no block.

````{code-cell} ipython3
---
tags:
  - solution
---

text = '''
```
+++
'''
````
```{code-cell}
:tags: ["a", b]
:other: true

x = 1
```
"""


def test_the_cells_are_those_that_jupytext_reads():
    paths = [*ROOT.glob("notebooks/src/*.md"), *ROOT.glob("solutions/src/*.md")]
    for text in (AWKWARD, *(path.read_text(encoding="utf-8") for path in paths[::4])):
        ours, theirs = parse(text, "a.md").cells, jupytext.reads(text, fmt="md:myst").cells
        assert [(c.cell_type, c.source, c.metadata) for c in ours] == [
            (c.cell_type, c.source, c.metadata) for c in theirs
        ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```{code-cell}\nx = 1\n", "no closing"),
        ('+++ {"tags": ["en"}\nText', "could not be read"),
        ("```{code-cell}\n:tags: definition\n```", "could not be read"),
        ("```{code-cell}\n:tags:[definition]\n```", "could not be read"),
    ],
)
def test_a_slip_is_named(text, complaint):
    with pytest.raises(InputError, match=f"a.md: .*{complaint}"):
        parse(text, "a.md")


@pytest.mark.parametrize("tag", ["", '{"tags": ["zh"]}'])
def test_a_source_in_one_language_needs_no_twins(tag):
    source = parse(f"+++ {tag}\n# 作业\n+++ {tag}\n求召回率 recall。", "a.md")
    require_twins(source, "a.md")
    assert source.language == "zh"
    assert [cell.source for cell in in_one_language(source, "en").cells] == ["# 作业", "求召回率 recall。"]


def test_fields_are_f_strings():
    assert filled("{= a / 3:.0% =} of {= a =} {x}", {"a": 2}) == "67% of 2 {x}"
    with pytest.raises(InputError, match="b.*NameError"):
        filled("{= b =}", {})
