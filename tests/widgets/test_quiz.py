import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

import course_lib as cl
from course_lib.language import in_language
from course_lib.learner import quizzes

BANK = """
[[question]]
en = "Is `a < b` <b>bold</b>, at $5 * 2 * $6?"
zh = "第一问"
option = [
    { en = "Yes", zh = "是", why_en = "It is only text.", why_zh = "只是文字。" },
    { en = "No", zh = "否", why_en = "Tags stay text.", why_zh = "标签不生效。", right = true },
]

[[question]]
en = "Second?"
zh = "第二问"
option = [
    { en = "Up", zh = "上", why_en = "Up it is.", why_zh = "向上。", right = true },
    { en = "Down", zh = "下", why_en = "Not down.", why_zh = "不向下。" },
]
"""


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.setattr(quizzes, "QUIZ_BANK", tmp_path)
    (tmp_path / "03.toml").write_text(BANK, "utf-8")
    return tmp_path / "03.toml"


def test_each_choice_is_explained_and_only_the_first_counts(bank, saved):
    root = saved(cl.quiz("03"))
    assert "Is a < b <b>bold</b>, at $5 * 2 * $6?" in root.inner_text()
    assert not any(text in root.inner_text() for text in ("Second?", "only text", "Tags stay"))
    root.get_by_role("button", name="Yes").click()
    assert "Not this one. It is only text." in root.inner_text()
    root.get_by_role("button", name="B No").click()
    assert "Right. Tags stay text." in root.inner_text()
    root.get_by_role("button", name="Next question").click()
    root.get_by_role("button", name="Up").click()
    assert "Right first time: 1 of 2" in root.inner_text()
    root.get_by_role("button", name="Start again").click()
    assert "✓" not in root.inner_text() and "bold" in root.inner_text()


def test_the_static_form_folds_the_answers_away(bank, page):
    page.set_content(MarkdownIt().render(cl.quiz(3)._repr_mimebundle_()[0]["text/markdown"]))
    assert "Is a < b <b>bold</b>, at $5 * 2 * $6?" in page.inner_text("body")
    assert "✓" not in page.inner_text("body")
    page.locator("summary").first.click()
    assert "B ✓ Tags stay text." in page.inner_text("body")


def test_a_quiz_keeps_the_language_it_was_made_in(bank):
    with in_language("zh"):
        quiz = cl.quiz("03")
    assert all(text in quiz._repr_mimebundle_()[0]["text/markdown"] for text in ("第一问", "答案与解析", "向上。"))


def test_a_missing_or_faulty_quiz_is_refused(bank):
    with pytest.raises(ValueError, match="no quiz '99'. Choose from: 03"):
        cl.quiz("99")
    bank.write_text(BANK.replace(", right = true", "", 1), "utf-8")
    with pytest.raises(ValueError, match="Question 1 of 03.toml"):
        cl.quiz("03")


def test_a_quiz_does_not_load_matplotlib():
    code = "import sys, course_lib as cl; cl.quiz('01')._repr_mimebundle_(); assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
