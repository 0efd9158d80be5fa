from xml.etree.ElementTree import fromstring

import pytest

from course_lib.errors import InputError
from course_lib.sources.office_math import office_math


def outline(element):
    name = element.tag.partition("}")[2]
    if name == "r":
        return element[-1].text or ""
    inside = "".join(element.attrib.values()) + "".join(map(outline, element))
    return inside if name == "oMath" or not len(element) and element.attrib else f"{name}<{inside}>"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"F_1 = \frac{2p}{p + r}", "sSub<e<F>sub<1>>=f<num<2p>den<p+r>>"),
        (r"\text{精确率} < \beta^2", "精确率<sSup<e<β>sup<2>>"),
        (r"\sqrt{x} \sqrt[3]{y}", "rad<radPr<1>deg<>e<x>>rad<deg<3>e<y>>"),
        (r"\hat p", "acc<accPr<\u0302>e<p>>"),
        (r"a \quad b", "a\u2003b"),
        (r"2\left[\frac a b\right)", "2d<dPr<[)>e<f<num<a>den<b>>>>"),
        (r"M = \begin{bmatrix} a & b \\ c & d \end{bmatrix}", "M=d<dPr<[]>e<m<mr<e<a>e<b>>mr<e<c>e<d>>>>>"),
        (r"\begin{cases} 1 & x \\ 0 \end{cases}", "d<dPr<{>e<m<mr<e<1>e<x>>mr<e<0>e<>>>>>"),
        (r"\sum_{i=1}^n x", "sSubSup<e<∑>sub<i=1>sup<n>>x"),
    ],
)
def test_a_formula_keeps_its_structure(latex, expected):
    assert outline(fromstring(office_math(latex))) == expected


@pytest.mark.parametrize("latex", [r"\frac{1}", r"\fracc{1}{2}", r"\left( x", "x^"])
def test_a_broken_formula_is_named(latex):
    with pytest.raises(InputError, match="cannot be read"):
        office_math(latex)
