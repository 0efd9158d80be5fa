import pytest

from course_lib.widgets import javascript


def test_joined_modules_keep_their_scopes_and_run_once(page, tmp_path):
    (tmp_path / "inner").mkdir()
    modules = {
        "count.js": "const own = 1;\nwindow.runs = (window.runs ?? 0) + 1;\nexport const one = own;",
        "inner/两.js": 'import {\n  one,\n} from "../count.js";\nconst own = 1;\nexport const two = one + own;',
    }
    for name, text in modules.items():
        (tmp_path / name).write_text(text, "utf-8")
    entry = 'import { one as a } from "./count.js";\nimport { two } from "./inner/两.js";\nwindow.got = [a, two];'
    page.add_script_tag(content=javascript.plain_script(entry, tmp_path))
    assert page.evaluate("[got, runs, typeof own]") == [[1, 2], 1, "undefined"]


def test_another_form_of_export_is_refused(tmp_path):
    (tmp_path / "a.js").write_text("export default 1;", "utf-8")
    with pytest.raises(SyntaxError, match="a.js.*export default"):
        javascript.joined('import { a } from "./a.js";', tmp_path)
