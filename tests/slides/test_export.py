"""Slides as PowerPoint and PDF files."""

import base64
import json
import zipfile
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

import pptx
import pytest
from lxml import etree
from PIL import Image
from pypdf import PdfReader

from course_lib.build.lessons import Lesson, built_lesson
from course_lib.cli import main
from course_lib.content import ROOT
from course_lib.errors import InputError
from course_lib.language import in_language
from course_lib.slides import export, lay_out
from course_lib.slides.export import blocks, export_deck, formulas, pdf
from course_lib.slides.export.pages import paginate

NUMBERS = sorted(path.name[:2] for path in (ROOT / "notebooks" / "en").glob("*.ipynb"))


def prose(*screens, notes="Notes."):
    """The first screen starts a slide, and the others are its steps."""
    listed = [{"type": "fragment" if place else "slide", "text": text} for place, text in enumerate(screens)]
    return {"cell_type": "markdown", "source": notes, "metadata": {"course": {"screens": listed}}}


def code(source, **output):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [output]}


def lesson_of(*cells, language="en"):
    return Lesson("mine", language, {"cells": list(cells)})


def slides_of(lesson, folder):
    return list(pptx.Presentation(export_deck(lesson, folder / "deck.pptx")[0]).slides)


def words(slide):
    return "".join(slide.element.xpath(".//a:t/text()"))


def page_texts(lesson, folder):
    return [page.extract_text() for page in PdfReader(export_deck(lesson, folder / "deck.pdf")[0]).pages]


def assert_fits(lesson, folder):
    """Typst measures what it really drew in each box."""
    with in_language(lesson.language):
        deck = paginate(lay_out(lesson.notebook), lesson.name, "deck")
        excesses = json.loads(pdf.compiler(deck, folder).query("<excess>", field="value"))
    assert len(excesses) >= len(deck.pages)
    assert [each for each in excesses if each["points"] > 4] == []
    for page in deck.pages:
        for box in page.boxes:
            assert box.left >= blocks.MARGIN - 1 and box.left + box.width <= blocks.WIDTH - blocks.MARGIN + 1
            assert box.top >= page.title.top + page.title.height and box.top + box.height <= blocks.FOOTER_TOP
            least = {blocks.Picture: 0, blocks.Listing: 15, blocks.Formula: 15}.get(type(box.blocks[0]), 18)
            assert box.size >= least
    return deck


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("number", NUMBERS)
def test_every_deck_fits_and_is_whole(number, language, tmp_path):
    lesson = built_lesson(number, language)
    deck = assert_fits(lesson, tmp_path)
    slides = slides_of(lesson, tmp_path)
    assert len(slides) == len(deck.pages)
    linked = set()
    for slide in slides:
        assert slide.element.xpath(".//p:sp[.//p:ph[@type='title' or @type='ctrTitle']]//a:t")
        assert all(shape.text_frame.text for shape in slide.placeholders)
        assert all(picture.get("descr") for picture in slide.element.xpath(".//p:pic//p:cNvPr"))
        assert set(slide.element.xpath(".//p:spTgt/@spid")) <= set(slide.element.xpath(".//p:cNvPr/@id"))
        assert "**" not in "".join(slide.element.xpath(".//a:r[not(a:rPr/a:latin)]/a:t/text()"))
        linked |= {link.target_ref for link in slide.part.rels.values() if link.is_external}
    assert {name for name in linked if ":" not in name} == {path.name for path in tmp_path.glob("*.html")}
    assert sum(slide.has_notes_slide for slide in slides) > len(slides) * 0.7


@pytest.mark.parametrize(
    "cells",
    [
        [prose("## Quiz\n\nPick one.", "> SECRET")],
        [prose("## Cut\n\nHow many are left?", "SECRET")],
        [prose("## Cut\n\n| TP | FPR |\n|-|-|\n| 3 | ? |", "SECRET")],
        [prose("## Cut\n\n**Predict:** the count."), code("print(n)", text="SECRET")],
        [prose("## Predict: the count"), code("print(n)", text="SECRET")],
        [prose("## 先猜一猜：还剩几个", "一共十个。"), code("print(n)", text="SECRET")],
    ],
)
def test_an_answer_comes_a_slide_after_its_question(cells, tmp_path):
    lesson = lesson_of(*cells)
    assert ["SECRET" in words(slide) for slide in slides_of(lesson, tmp_path)] == [False, True]
    assert ["SECRET" in text for text in page_texts(lesson, tmp_path)] == [False, True]


def test_text_is_in_placeholders_and_steps_wait_for_a_click(tmp_path):
    cell = prose("## Recall\n\n- one\n- two", "Then 1 < 2 & so on.", "| a | b |\n|-|-|\n| 1 | 2 |", notes="Say $x^2$.")
    (slide,) = slides_of(lesson_of(cell), tmp_path)
    assert slide.shapes.title.text == "Recall"
    assert [each.text for each in slide.placeholders[1].text_frame.paragraphs] == ["one", "two", "Then 1 < 2 & so on."]
    (table,) = (shape.table for shape in slide.shapes if shape.has_table)
    assert [cell.text for cell in table.iter_cells()] == ["a", "b", "1", "2"]
    assert len(slide.element.xpath(".//p:cTn[@nodeType='clickEffect']")) == 2
    assert slide.notes_slide.notes_text_frame.text == "Say x2."


def test_a_formula_is_office_math_with_a_fallback(tmp_path):
    (slide,) = slides_of(lesson_of(prose("## F\n\nSo $\\frac{a+b}{2}$.\n\n$$\\sqrt{x}$$")), tmp_path)
    (inline, inline_fallback), (shown, shown_fallback) = slide.element.iterfind(".//{*}AlternateContent")
    assert inline.find(".//{*}oMath/{*}f") is not None and shown.find(".//{*}oMathPara//{*}rad") is not None
    assert "".join(text.text for text in inline_fallback.iterfind(".//{*}t")) == "So (a + b)/2."
    assert shown_fallback.find("{*}pic") is not None
    assert inline.nsmap[inline.get("Requires")].endswith("/drawing/2010/main")
    assert b"plain" not in etree.tostring(slide.element)


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\frac{1}{1/P}", "1/(1/P)"),
        (r"\sqrt[3]{x}", "^3√x"),
        (r"\begin{bmatrix} a & b \\ c & d \end{bmatrix}", "[a, b; c, d]"),
        (r"\left(\hat{p}\right)", "(p\u0302)"),
        (r"\sum_{k=1}^n \text{召回率 #x}", "∑_k_=_1^n召回率\xa0#x"),
    ],
)
def test_a_formula_is_drawn_and_put_in_words(latex, plain):
    assert formulas.as_picture(latex).description == plain


def test_a_pdf_has_selectable_chinese_and_text_stays_text(tmp_path):
    (text,) = page_texts(lesson_of(prose('## 精确率\n\n召回率 #panic("x") @a'), language="zh"), tmp_path)
    assert "精确率" in text and "召回率" in text and '#panic("x") @a' in text


def test_too_much_continues_on_further_slides(tmp_path):
    photograph = BytesIO()
    Image.new("RGB", (300, 2000)).save(photograph, "WEBP")
    wide = ["|" + "|".join(f"r{row}c{column}x" for column in range(20)) for row in range(20)]
    wide.insert(1, "|-" * 20)
    screens = [
        " ".join(f"word{number}x" for number in range(400)),
        "很长的句子，" * 200,
        "\n".join(f"1. entry{number}x" for number in range(30)),
        "\n".join(wide),
        "```python\n" + "\n".join(f"line{number}x = " + "1 + " * 40 for number in range(30)) + "\n```",
        "https://example.org/" + "a" * 300,
        f"![Tall](data:image/webp;base64,{base64.b64encode(photograph.getvalue()).decode()})",
    ]
    lesson = lesson_of(*(prose(f"## Long\n\n{text}") for text in screens), prose("## " + "Long title " * 30))
    assert_fits(lesson, tmp_path)
    shown = "".join(map(words, slides_of(lesson, tmp_path)))
    expected = [f"word{n}x" for n in range(400)] + [f"{kind}{n}x" for kind in ("entry", "line") for n in range(30)]
    expected += [f"r{row}c{column}x" for row in range(20) for column in range(20)]
    assert [each for each in expected if each not in shown] == []


def test_a_teachers_source_is_exported_by_the_command(tmp_path):
    source = tmp_path / "我的 课.md"
    cell = "```{{code-cell}} ipython3\n{}\n```\n\n".format
    frame = cell("import pandas as pd\npd.DataFrame({'分数': [6 * 7]})")
    explorer = cell("import course_lib as cl\ncl.explore_f1()")
    source.write_text(f"# 我的课\n\n这是一张表格，下面还有一个交互图。\n\n{frame}{explorer}", "utf-8")
    file = tmp_path / "新 文件夹" / "第 1 讲.PPTX"
    assert not main(["lecture", str(source), "--export", str(file)])
    slides = pptx.Presentation(file).slides
    assert "42" in [text for slide in slides for text in slide.element.xpath(".//a:tc//a:t/text()")]
    (link,) = {link.target_ref for slide in slides for link in slide.part.rels.values() if link.is_external}
    assert "cx-embed" in (file.parent / unquote(link)).read_text("utf-8")


@pytest.mark.parametrize("name", ["deck.pptx", "deck.pdf"])
def test_an_export_is_replaced_only_while_unedited(name, tmp_path):
    file = tmp_path / name
    export_deck(lesson_of(prose("## One")), file)
    first = file.read_bytes()
    export_deck(lesson_of(prose("## Two")), file)
    assert file.read_bytes() != first
    if name.endswith("pptx"):
        with zipfile.ZipFile(file) as archive:
            assert archive.testzip() is None and archive.comment.startswith(b"course export")
        pptx.Presentation(file).save(file)
    else:
        file.write_bytes(file.read_bytes() + b"% a reader's highlights\n")
    edited = file.read_bytes()
    with pytest.raises(InputError, match="was edited"):
        export_deck(lesson_of(prose("## Three")), file)
    assert file.read_bytes() == edited


def test_an_edited_page_stops_the_export_before_anything_is_written(tmp_path):
    file, page = export_deck(built_lesson("00", "en"), tmp_path / "deck.pdf")
    page.write_bytes(page.read_bytes().replace(b"<title>", b"<title>Mine"))
    file.unlink()
    with pytest.raises(InputError, match="was edited"):
        export_deck(built_lesson("00", "en"), file)
    assert not file.exists()


@pytest.mark.parametrize("marker", ["~$deck.pptx", ".~lock.deck.pptx#", None])
def test_an_open_file_is_named(marker, tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError

    (file,) = export_deck(lesson_of(prose("## One")), tmp_path / "deck.pptx")
    if marker:
        (tmp_path / marker).touch()
    else:
        monkeypatch.setattr(Path, "read_bytes", locked)
    with pytest.raises(InputError, match="open in another program"):
        export.check_export(file)


def test_slips_get_a_clear_message(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"\.pptx or \.pdf"):
        export.check_export(tmp_path / "deck.ppt")
    with pytest.raises(InputError, match="nonsense"):
        export_deck(lesson_of(prose("## F\n\n$\\nonsense$")), tmp_path / "deck.pdf")
    monkeypatch.setattr(export, "find_spec", lambda module: module != "pptx")
    with pytest.raises(InputError, match=r"pip install python-pptx$"):
        export.check_export(tmp_path / "deck.pptx")
