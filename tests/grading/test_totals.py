from course_lib.grading.assignments import open_assignment
from course_lib.grading.entries import Entry
from course_lib.grading.totals import Typed, make_row
from course_lib.questions.judge import Result

COUNTED = ["first_week", "stricter", "lost_mail"]


def test_an_earlier_edition_is_out_of_its_own_questions():
    entry = Entry("ann", "", "en", results={"lost_mail": Result("lost_mail", 2, 1, "partly")})
    row = make_row(entry, {}, open_assignment("example").sheet, COUNTED)
    assert (row.score, row.max_score, row.marks["stricter"], row.notes, row.is_final) == (1, 2, None, [], True)


def test_a_stored_total_above_the_maximum_is_kept_but_is_not_final():
    row = make_row(Entry("ann", "", "en"), {"score": Typed(8, "", 1, 2)}, open_assignment("example").sheet, COUNTED)
    assert (row.score, row.is_final) == (8, False) and "above the maximum: score" in row.notes[-1]
