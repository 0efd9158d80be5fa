import re
from io import BytesIO

import docx

from course_lib.exams.papers import key, paper
from course_lib.questions.judge import diagnosis, judge


def questions(content):
    """The paragraphs under each heading."""
    found = []
    for paragraph in docx.Document(BytesIO(content)).paragraphs:
        if paragraph.style.name == "Heading 1":
            found.append([])
        if found:
            found[-1].append(paragraph)
    return found


def count(paragraphs, path):
    return sum(len(paragraph.paragraph_format.element.xpath(path)) for paragraph in paragraphs)


def test_each_question_stays_whole_with_its_figure_and_a_line_for_each_answer(whole_bank):
    for item, paragraphs in zip(whole_bank.items, questions(paper(whole_bank, "A")), strict=True):
        variant, text = item.on_paper["A"], "\n".join(paragraph.text for paragraph in paragraphs)
        assert [p.paragraph_format.keep_with_next for p in paragraphs] == [True] * (len(paragraphs) - 1) + [False]
        assert count(paragraphs, ".//w:drawing") == bool(variant.figure)
        assert text.count("_" * 16) == max(1, len(variant.labels))
        assert all(f"{letter}.\t" in text for letter in variant.options)
        assert "**" not in text and "\\" not in text, item.template.name


def test_a_key_has_an_answer_that_the_judge_accepts_its_formulas_and_the_diagnoses(whole_bank):
    for item, paragraphs in zip(whole_bank.items, questions(key(whole_bank, "A")), strict=True):
        variant, text = item.on_paper["A"], "\n".join(paragraph.text for paragraph in paragraphs)
        source = f"{variant.text}\n{variant.working}"
        line = next(p for p in paragraphs if p.text.startswith(("Answer: ", "答案：")))
        answer = "".join(run.text for run in line.runs if run.bold).replace("，", ", ").replace("：", ": ")
        parts = answer.split(" = ")[1:] or [answer.rpartition(": ")[2]]
        values = dict(zip(variant.key.right, (part.split(", ")[0] for part in parts), strict=True))
        assert judge(variant.key, {"values": values}).status == "right", item.template.name
        assert count(paragraphs, "m:oMathPara/m:oMath") == len(re.findall(r"(?m)^\$\$[^$]+\$\$$", source))
        assert "**" not in text and "\\" not in text, item.template.name
        for mistake in variant.key.wrong:
            words = diagnosis(variant.key.question, mistake)
            assert words in text or set(words) & set("$`*"), item.template.name
