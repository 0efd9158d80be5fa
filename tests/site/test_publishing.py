"""Writing the site, and writing it again."""

import json
import re
import shutil

import pytest
from PIL import Image, ImageDraw

from course_lib import content
from course_lib.errors import InputError
from course_lib.files.tracked_folder import TrackedFolder
from course_lib.site import making, publish, write_site
from course_lib.site.anchors import Anchors
from course_lib.site.figures import gap_between_panels

OWN_LESSON = """# 我的一课 <b>

先复习[第 03 课](03_precision_recall_f1.ipynb#小结)，数据在[这里](data.csv)。

## 垃圾邮件

$$a = 1 \\qquad b = 2$$

```{code-cell}
total = len(open("data.csv").readlines())
print("<i>", total)
```

共有 {= total =} 个样本。
"""


@pytest.fixture
def copy(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def test_solutions_have_pages_only_when_asked_and_other_files_stay(site, copy):
    assert not [name for name in listing(site) if "solutions" in name]
    assert not [path for path in site.rglob("*.*") if path.suffix != ".whl" and b"BEGIN SOLUTION" in path.read_bytes()]
    (copy / "CNAME").write_text("mine")
    write_site(copy, solutions=True)
    assert listing(copy) >= {"zh/solutions/01_find_the_girls.html", "solutions/zh/01_find_the_girls.ipynb"}
    assert write_site(copy) == []
    assert listing(copy) == listing(site) | {"CNAME"}


def test_an_edit_remakes_one_page_and_a_deleted_one_comes_back(copy, monkeypatch):
    edited, made = "handbook/en/glossary.md", []
    read_originals, shown_file = publish.read_originals, making.shown_file

    def with_an_edit(*arguments):
        originals = read_originals(*arguments)
        return originals | {edited: originals[edited] + b"\nOne more sentence.\n"}

    monkeypatch.setattr(publish, "read_originals", with_an_edit)
    monkeypatch.setattr(making, "shown_file", lambda *given: made.append(given[1].original) or shown_file(*given))
    monkeypatch.setattr(making, "practice", lambda _: pytest.fail("the practice pages were made again"))
    (copy / "zh/formulas.html").unlink()
    write_site(copy)
    assert sorted(made) == [edited, "handbook/zh/formulas.md"]
    assert (copy / "zh/formulas.html").is_file()
    assert all(
        "One more sentence." in (copy / "en" / name).read_text("utf-8")
        for name in ("glossary.html", "_search/glossary.js")
    )


def test_an_earlier_sites_files_go_unless_they_were_edited(site, copy):
    earlier = {
        "en/_static/styles/furo.css": b"old",
        "en/_images/a.png": b"old",
        "en/gone.html": b"old",
        "index.html": b"old",
    }
    TrackedFolder(copy, ".course-site.json").write(earlier)
    (copy / "en/gone.html").write_text("mine")
    assert write_site(copy) == ["en/gone.html"]
    assert listing(copy) == listing(site) | {"en/gone.html"}
    assert (copy / "index.html").read_bytes() == (site / "index.html").read_bytes()


def test_someones_own_page_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "_site_files", lambda *_: {"en/index.html": b"ours", "index.html": b"ours"})
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match=r"Nothing was written.*index\.html"):
        write_site(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "mine")]


def test_a_teachers_lesson_in_one_language_joins_the_site(copy, tmp_path, page):
    source = tmp_path / "第 15 课.md"
    source.write_text(OWN_LESSON, "utf-8")
    (tmp_path / "data.csv").write_text("1\n2\n3\n")
    write_site(copy, lessons=[source])
    page.goto((copy / "zh/search.html").as_uri() + "?q=我的一课")
    page.locator("#found a").first.click()
    page.wait_for_selector(".katex")
    assert re.search("(?s)数据在这里。.*共有 3 个样本", page.inner_text("article"))
    assert page.inner_text("pre.output").strip() == "<i> 3"
    assert page.locator("article a").evaluate_all(
        "(links) => links.map((link) => decodeURI(link.getAttribute('href')))"
    ) == ["03_precision_recall_f1.html#小结"]
    assert page.inner_text("[aria-current]") == "我的一课 <b>"
    with page.expect_download() as download:
        page.click("text=↓ 笔记本")
    assert json.loads(download.value.path().read_bytes())["metadata"]["course"]["language"] == "zh"
    page.click(".other-language")
    page.wait_for_url((copy / "en/index.html").as_uri())


def test_headings_keep_their_published_anchors(site):
    anchors = Anchors()
    headings = ["03 · 精确率、召回率与 F1", "小结", "合成一个数：F1", "When one error matters more: Fβ", "Quiz", "Quiz"]
    assert [anchors.add(heading) for heading in headings] == [
        ["03--精确率召回率与-f1", "f1"],
        ["小结", "id1"],
        ["合成一个数f1", "id2"],
        ["when-one-error-matters-more-fβ", "when-one-error-matters-more-f"],
        ["quiz"],
        ["quiz-1", "id3"],
    ]
    ids = re.findall(r' id="([^"]+)"', content.numbered(site / "zh", "03").read_text("utf-8"))
    assert {"小结", "f1", "id1"} <= set(ids) and len(ids) == len(set(ids))


def test_a_figure_is_cut_between_its_panels_and_never_through_a_title():
    image = Image.new("RGB", (1000, 400), "white")
    for left, right in [(10, 25), (50, 480), (490, 505), (540, 990)]:  # an axis's label, then its panel, twice
        ImageDraw.Draw(image).rectangle((left, 50, right, 350), "grey")
    assert 480 < gap_between_panels(image) < 490
    ImageDraw.Draw(image).rectangle((300, 10, 700, 30), "black")
    assert gap_between_panels(image) is None
