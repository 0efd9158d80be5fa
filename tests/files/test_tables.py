import csv
import io
import random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib.files import limits
from course_lib.files.tables import read_table


def read(tmp_path, content, **options):
    path = tmp_path / "名单 1.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return read_table(path, **options)


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_tiny_chinese_files(tmp_path, encoding, newline):
    table = read(tmp_path, newline.join(["id,性别", "007,男", "008,女", ""]).encode(encoding))
    assert table.cells.to_dict(as_series=False) == {"id": ["007", "008"], "性别": ["男", "女"]}
    assert list(table.lines) == [2, 3]


def test_western_windows_file(tmp_path):
    table = read(tmp_path, "id;name\n1;Jürgen Müller\n2;José\n".encode("cp1252"))
    assert list(table.cells["name"]) == ["Jürgen Müller", "José"]


def test_lines_count_titles_gaps_and_cells_of_several_lines(tmp_path):
    table = read(tmp_path, 'Class,3B\n\nid,note\n1,"two\nlines"\n\n,\n2, x \n', headings=["ID"])
    assert table.cells.rows() == [("1", "two\nlines"), ("2", "x")]
    assert list(table.lines) == [4, 8]
    assert table.above == [(1, ["Class", "3B"])]


@given(
    st.lists(st.tuples(*[st.text('ab中0 ,;"\n', max_size=5)] * 2), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_reads_back_whatever_the_csv_module_writes(tmp_path_factory, rows, separator, quoting):
    rows = [(f"r{index}", *row) for index, row in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("id", "a", "b"), *rows])
    table = read(tmp_path_factory.getbasetemp(), text.getvalue(), headings=["id"])
    assert table.cells.fill_null("").rows() == [tuple(cell.strip() for cell in row) for row in rows]
    lines = text.getvalue().splitlines()
    assert all(row[0] in lines[line - 1] for row, line in zip(rows, table.lines, strict=True))


def test_inch_marks_do_not_swallow_the_rows_between_them(tmp_path):
    table = read(tmp_path, 'id,size\n1,5" nail\n2,none\n3,6" nail\n')
    assert list(table.cells["size"]) == ['5" nail', "none", '6" nail']


def test_names_with_spaces_stay_in_one_column(tmp_path):
    assert list(read(tmp_path, "name\nLi Lei\nHan Meimei\n").cells["name"]) == ["Li Lei", "Han Meimei"]


def test_unnamed_and_repeated_headings(tmp_path):
    table = read(tmp_path, ",Student ID,Student ID,\n0,a,b,\n")
    assert table.cells.columns == ["1", "Student ID", "Student ID #3"]
    assert table.columns_named(["student_id"]) == ["Student ID", "Student ID #3"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows"),
        ("a,b\n\n", "no rows"),
        ("a,b\n1,2\n3,4,5\n", "line 3 there are 3 cells"),
        ("a,b\n" + "1,2\n" * 500 + "3,4,,5\n", "line 502 there are 4 cells"),
        ('a,b\n1,2\n3,"4\n5,6\n', "line 3, a quotation mark"),
        ("a,b\n1,x\0y\n2,z\n", "damaged"),
        (bytes(range(256)), "no table"),
        (b"PK\x03\x04 cut short", "cannot be opened as a workbook"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 100), ("MAX_ROWS", 100), ("MAX_COLUMNS", 1)])
def test_limits(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ValueError, match="too large"):
        read(tmp_path, "a,b\n" + "1,2\n" * 500)


def test_workbook_keeps_zeros_digits_and_row_numbers(tmp_path):
    rows = [[], ["Title"], ["id", "p"], ["007", 1.25e-12], [], [20230001, 0.123456789012345]]
    table = read_table(workbook(tmp_path, data=rows))
    assert table.cells.rows() == [("007", "1.25e-12"), ("20230001", "0.123456789012345")]
    assert list(table.lines) == [4, 6]


def test_sheet_is_found_by_its_headings_or_asked_for(tmp_path):
    path = workbook(tmp_path, notes=[["Read me"]], first=[["id", "x"], [1, 2]], second=[["id", "y"], [3, 4]])
    assert read_table(path, headings=["y"]).cells.rows() == [("3", "4")]
    assert read_table(path, sheet="first").cells.rows() == [("1", "2")]
    with pytest.raises(ValueError, match="Which sheet holds the table: 'first', 'second'"):
        read_table(path, headings=["id"])
    with pytest.raises(ValueError, match="Which sheet.*'notes'"):
        read_table(path, sheet="third")


def test_a_gbk_class_list_is_right_or_asked_about(tmp_path):
    draw = random.Random(0).choice
    for size in [1] * 150 + [2] * 50 + [3, 5, 10, 40] * 5:
        names = [draw("王李张刘陈叶郑韦肖谢陆毛") + draw("伟芳小雪英梅强鑫喆") for _ in range(size)]
        rows = "".join(f"{number},{name}\n" for number, name in enumerate(names))
        assert list(read(tmp_path, f"学号,姓名\n{rows}".encode("gbk")).cells["姓名"]) == names
        assert list(read(tmp_path, f"id,name\n{rows}").cells["name"]) == names
        content = f"id,name\n{rows}".encode("gbk")
        try:
            table = read(tmp_path, content)
        except ValueError as error:
            assert "--encoding" in str(error) and size < 10
            table = read(tmp_path, content, encoding="gbk")
        assert list(table.cells["name"]) == names


@pytest.mark.parametrize("encoding", ["utf-16-le", "big5", "cp1251"])
def test_any_encoding_can_be_named(tmp_path, encoding):
    name = "Иван" if encoding == "cp1251" else "陳大文"
    assert read(tmp_path, f"id,name\n1,{name}\n".encode(encoding), encoding=encoding).cells.rows() == [("1", name)]


@pytest.mark.parametrize("encoding", ["utf-8", "no such"])
def test_a_wrong_encoding_is_refused(tmp_path, encoding):
    with pytest.raises(ValueError, match=f"not in '{encoding}'"):
        read(tmp_path, "id,name\n1,张三\n".encode("gbk"), encoding=encoding)


def test_stray_quotes_beside_quoted_cells_swallow_no_rows(tmp_path):
    with pytest.raises(ValueError, match="line 2, a quotation mark"):
        read(tmp_path, '"id",size\n1,5" nail\n2,none\n3,6" nail\n')


@pytest.mark.parametrize("content", [b"\x1f\x8b\x08 cut short", b"PAR1\0 cut short"])
def test_damaged_packed_files(tmp_path, content):
    with pytest.raises(ValueError, match="damaged"):
        read(tmp_path, content)
