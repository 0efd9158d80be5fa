import re

import pytest

from course_lib.language import LANGUAGES
from course_lib.site import write_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printing") / "site"
    write_site(folder)
    return folder


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_plan_prints_on_one_page(site, page, language):
    pages = {}
    for plan in sorted((site / language / "plans").glob("*.html")):
        page.goto(plan.as_uri())
        for paper in ("A4", "Letter"):
            pages[plan.stem, paper] = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
    assert pages
    assert [plan for plan, count in pages.items() if count != 1] == []
