"""QTI 1.2 as Canvas reads it: a quiz with a group for each question, from which Canvas takes one variant."""

from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from ..files.writing import digest
from ..language import tr
from ..questions.bank import Variant
from ..questions.drawing import Figure
from ..questions.matching import Range
from .answers import accepted, decimal, wrong_numbers, wrong_options
from .markup import as_file, as_html, node, picture, question_html
from .versions import Exam, Item

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_CANVAS_DECIMALS = 4  # Classic Quizzes rounds what a student types


def qti_zip(exam: Exam) -> bytes:
    # Canvas takes a second import with the same identifiers for an update of the first.
    ident = "exam" + digest(exam.seed, exam.fingerprint("A"))[:16]
    groups = [group for item in exam.items for group in _groups(f"{ident}_{item.number}", item)]
    assessment = node("assessment", node("section", *groups, ident="root_section"), ident=ident, title=exam.title)
    settings = node(
        "quiz",
        node("title", exam.title),
        node("quiz_type", "assignment"),
        node("points_possible", decimal(exam.marks)),
        node("allowed_attempts", "1"),
        identifier=ident,
        xmlns=_CANVAS,
    )
    figures = {variant.figure for item in exam.items for variant in item.online}
    pictures = {_path(figure): picture(figure) for figure in figures if figure}
    quiz_path, settings_path = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": as_file(_manifest(ident, quiz_path, settings_path, sorted(pictures))),
        quiz_path: as_file(node("questestinterop", assessment, xmlns=_QTI)),
        settings_path: as_file(settings),
    }
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in (files | pictures).items():
            archive.writestr(name, data)
    return content.getvalue()


def _path(figure: Figure) -> str:
    return f"figures/{digest(figure.svg)[:16]}.png"


def _manifest(ident: str, quiz: str, settings: str, pictures: list[str]) -> Element:
    def resource(identifier: str, kind: str, path: str, *more: Element) -> Element:
        return node("resource", node("file", href=path), *more, identifier=identifier, type=kind, href=path)

    resources = [
        resource(ident, "imsqti_xmlv1p2", quiz, node("dependency", identifierref=f"{ident}_settings")),
        resource(f"{ident}_settings", "associatedcontent/imscc_xmlv1p1/learning-application-resource", settings),
        *(resource(f"{ident}_figure{number}", "webcontent", path) for number, path in enumerate(pictures)),
    ]
    about = node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3"))
    parts = about, node("organizations"), node("resources", *resources)
    return node("manifest", *parts, identifier=f"{ident}_manifest", xmlns=_PACKAGE)


def _groups(ident: str, item: Item) -> list[Element]:
    """Canvas has no question with several numeric boxes, so each number becomes a question, with its share."""
    names = item.template.question.names
    marks = decimal(item.marks / len(names))
    groups = []
    for part, name in enumerate(names, 1):
        title = tr("Question {}", "第 {} 题").format(f"{item.number}.{part}" if len(names) > 1 else item.number)
        worth = node("selection_extension", node("points_per_item", marks))
        pick = node("selection", node("selection_number", "1"), worth)
        group = node("section", node("selection_ordering", pick), ident=f"{ident}_{part}", title=title)
        for number, variant in enumerate(item.online, 1):
            group.append(_item(f"{ident}_{part}_{number}", title, marks, variant, name))
        groups.append(group)
    return groups


def _item(ident: str, title: str, marks: str, variant: Variant, name: str) -> Element:
    text = question_html(variant, lambda figure: f"%24IMS-CC-FILEBASE%24/{_path(figure)}")
    if variant.options:
        kind, (response, rules, feedback) = "multiple_choice_question", _choice(variant)
    else:
        kind, (response, rules, feedback) = "numerical_question", _number(variant, name)
        if variant.key.question.labels:
            text += as_html(tr("Here, give only: ", "本题只需填写：") + variant.labels[name])
    fields = {"question_type": kind, "points_possible": marks}
    about = [node("qtimetadatafield", node("fieldlabel", k), node("fieldentry", v)) for k, v in fields.items()]
    score = node("outcomes", node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"))
    feedback["general_fb"] = as_html(variant.working)
    return node(
        "item",
        node("itemmetadata", node("qtimetadata", *about)),
        node("presentation", _material(text), response),
        node("resprocessing", score, _feedback_rule(node("other"), "general_fb"), *rules),
        *(node("itemfeedback", node("flow_mat", _material(html)), ident=each) for each, html in feedback.items()),
        ident=ident,
        title=title,
    )


def _choice(variant: Variant) -> tuple[Element, list[Element], dict[str, str]]:
    idents = {letter: str(1001 + place) for place, letter in enumerate(variant.options)}
    labels = [node("response_label", _material(as_html(text)), ident=idents[k]) for k, text in variant.options.items()]
    response = node("response_lid", node("render_choice", *labels), ident="response1", rcardinality="Single")
    wrong = wrong_options(variant)
    rules = [_feedback_rule(_test("varequal", idents[letter]), f"{idents[letter]}_fb") for letter in wrong]
    rules += [_scoring_rule(_test("varequal", idents[letter])) for letter in idents if letter not in wrong]
    return response, rules, {f"{idents[letter]}_fb": as_html(text) for letter, text in wrong.items()}


def _number(variant: Variant, name: str) -> tuple[Element, list[Element], dict[str, str]]:
    """Canvas gives full marks to every number that a question lists. So the wrong ones share one comment."""
    box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
    response = node("response_str", box, ident="response1", rcardinality="Single")
    ranges = accepted(variant, name)
    as_typed = round(variant.key.right[name], _CANVAS_DECIMALS)
    if as_typed and not any(each.holds(as_typed) for each in ranges):
        ranges.append(Range(as_typed, 1e-12))
    rules = [_scoring_rule(*_within(each)) for each in ranges]
    wrong = [each for each in wrong_numbers(variant) if name in each.values]
    if not wrong:
        return response, rules, {}
    lines = [tr("If you got {}: ", "如果你得到 {}：").format(each.values[name]) + each.diagnosis for each in wrong]
    rules.append(_feedback_rule(node("other"), "general_incorrect_fb"))
    return response, rules, {"general_incorrect_fb": as_html("\n\n".join(lines))}


def _within(limits: Range) -> list[Element]:
    centre, radius = limits
    return [_test("vargte", decimal(centre - radius)), _test("varlte", decimal(centre + radius))]


def _material(html: str) -> Element:
    return node("material", node("mattext", html, texttype="text/html"))


def _test(comparison: str, value: str) -> Element:
    return node(comparison, value, respident="response1")


def _scoring_rule(*tests: Element) -> Element:
    full_marks = node("setvar", "100", action="Set", varname="SCORE")
    return node("respcondition", node("conditionvar", *tests), full_marks, **{"continue": "No"})


def _feedback_rule(test: Element, feedback: str) -> Element:
    show = node("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return node("respcondition", node("conditionvar", test), show, **{"continue": "Yes"})
