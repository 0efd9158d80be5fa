"""Questions as Markdown, for slides and for places where scripts do not run, such as GitHub."""

from ..language import tr
from ..questions.bank import Variant


def options(variant: Variant) -> list[str]:
    return [f"**{letter}**&emsp;{text}" for letter, text in variant.options.items()]


def answer(variant: Variant) -> str:
    right = variant.key.right
    if variant.options:
        return f"**{right[variant.key.question.name]}**"
    values = {name: f"{value:,}" if isinstance(value, int) else f"{round(value, 4):g}" for name, value in right.items()}
    return "&emsp;".join(f"{label}{tr(': ', '：')}**{values[name]}**" for name, label in variant.labels.items())


def quiz(variants: list[Variant]) -> str:
    blocks = []
    for number, variant in enumerate(variants, 1):
        blocks += [tr(f"**Question {number}**", f"**第 {number} 题**"), variant.text]
        blocks += [f"> {variant.figure.description}"] if variant.figure else []
        blocks += [*options(variant), f"<details><summary>{tr('Answer', '答案与解析')}</summary>"]
        blocks += [answer(variant), variant.working, "</details>"]
    return "\n\n".join(blocks)


def invitation(title: str) -> str:
    return tr(
        f"**{title}.** Run this cell in JupyterLab, or open the course site, to get the questions.",
        f"**{title}**：在 JupyterLab 中运行这个单元格，或者打开课程网站，就能开始答题。",
    )
