"""One real JupyterHub, used by two students and their teacher. The tests run in order, as a lesson would."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import require
from tests.jupyterlab import command, execute, wait_for_kernel
from tests.launcher.class_server import PATIENCE, Visitor, can_run, class_server, wait_until

ROSTER = "学号,姓名\n2024001,张三\nAnn.Lee,Ann Lee\nabsent,Never Logs In\n"
ZHANG, ANN, TEACHER = "s2024001", "ann.lee", "teacher"
LESSON = "04_scores_and_thresholds.ipynb"
WORK = "classifier-course/my_answers.txt"
WAIT = {"timeout": PATIENCE * 1000}

# What a curious student would type.
TRY_TO_READ = """
import json, os
def can_read(path):
    try:
        os.listdir(path) if os.path.isdir(path) else open(path).close()
    except PermissionError:
        return False
    return True
print(json.dumps([path for path in {paths!r} if can_read(path)]))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    require(can_run(), "needs root, bubblewrap and configurable-http-proxy")
    accounts_before = Path("/etc/passwd").read_bytes()
    with class_server(tmp_path_factory.mktemp("hub")) as server:
        made = server.add_accounts(ROSTER, TEACHER)
        assert made.returncode == 0, made.stderr
        yield server
    assert Path("/etc/passwd").read_bytes() == accounts_before


@pytest.fixture(scope="module")
def restart_hub(server):
    """Keeps the hub running."""
    with ExitStack() as running:
        running.enter_context(server.running())

        def restart():
            running.close()
            running.enter_context(server.running())

        yield restart


def log_in(page, server, login):
    """As far as the choice of language. Gives the language that is ticked."""
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(server.url)
    page.fill("[name=username]", login)
    page.fill("[name=password]", server.passwords[login])
    page.keyboard.press("Enter")
    return page.locator("[name=language]:checked").get_attribute("value")


def start(page):
    page.click("#spawn_form button")
    page.wait_for_selector("#course-home .course-next")


@pytest.fixture(scope="module")
def zhang(browser, server, restart_hub):
    """A student in a Chinese browser, with lesson 04 open."""
    with browser.new_context(locale="zh-CN") as context:
        page = context.new_page()
        assert log_in(page, server, ZHANG) == "zh"
        start(page)
        page.locator(f'#course-home a[data-path="notebooks/zh/{LESSON}"]').first.click()
        wait_for_kernel(page)
        yield page


def visit(server, login):
    visitor = Visitor(server, login)
    assert visitor.log_in(server.passwords[login])
    visitor.start("en")
    return visitor


@pytest.fixture(scope="module")
def ann(server, restart_hub):
    return visit(server, ANN)


def test_accounts_are_only_ever_added(server):
    passwords = server.passwords
    assert list(passwords) == [ZHANG, ANN, "absent", TEACHER] and len(set(passwords.values())) == 4
    for roster, cause in [("id\nbob\nroot\n", "in use.*root"), ("id\nbob\n7\ns7\n", "share"), ("id\nb b\n", "b b")]:
        refusal = server.add_accounts(roster)
        assert refusal.returncode == 1 and re.search(cause, refusal.stderr) and "Traceback" not in refusal.stderr
    assert server.passwords == passwords
    assert server.add_accounts(ROSTER + "late,Late Comer\n").returncode == 0
    assert server.passwords == passwords | {"late": server.passwords["late"]}


def test_only_the_class_logs_in_and_only_with_its_passwords(server, restart_hub):
    assert not Visitor(server, ANN).log_in(server.passwords[ZHANG])
    assert server.run("useradd", "outsider").returncode == 0
    assert server.run("chpasswd", typed="outsider:a-real-password\n").returncode == 0
    assert not Visitor(server, "outsider").log_in("a-real-password")
    assert Visitor(server, ANN).log_in(server.passwords[ANN])


def test_each_student_has_their_own_language_home_page_and_explorers(zhang, ann):
    expect(zhang.locator("#jp-MainMenu")).to_contain_text("文件", **WAIT)
    expect(zhang.locator(".course-home-button")).to_have_text("课程主页", **WAIT)
    command(zhang, "notebook:run-all-cells")
    explorer = zhang.locator("[data-threshold]").first
    zhang.evaluate("""() => { const { content } = jupyterapp.shell.currentWidget;
        const hasExplorer = ({ model }) => model.type === "code" && model.sharedModel.source.includes("cl.explore(");
        content.activeCellIndex = content.widgets.findIndex(hasExplorer);
        content.scrollToItem(content.activeCellIndex); }""")
    before = explorer.get_attribute("data-threshold")
    explorer.locator("input[type=range]").first.press("End")
    expect(explorer).not_to_have_attribute("data-threshold", before, **WAIT)

    languages = ann.ask("GET", f"/user/{ANN}/api/contents/notebooks").json()["content"]
    assert [each["name"] for each in languages] == ["en"]
    overview = ann.ask("POST", f"/user/{ANN}/course-home/overview", json={"answers": []}).json()["html"]
    assert f"notebooks/en/{LESSON}" in overview and "notebooks/zh" not in overview


def test_no_student_reads_anothers_work_or_the_release(server, zhang, ann):
    teacher = visit(server, TEACHER)
    upload = {"type": "file", "format": "text", "content": ROSTER}
    teacher.ask("PUT", f"/user/{TEACHER}/api/contents/class.csv", json=upload).raise_for_status()
    teacher.type_in_terminal("course release 03 --roster class.csv --out hw1 && cp -r hw1 /tmp/hw1")
    execute(zhang, f"open('/home/{ZHANG}/{WORK}', 'w').write('42'); open('/tmp/scratch.txt', 'w').write('42')")
    kernel_file = execute(zhang, "import ipykernel; print(ipykernel.get_connection_file())")

    zhangs = [f"/home/{ZHANG}", f"/home/{ZHANG}/{WORK}", "/tmp/scratch.txt", kernel_file]
    releases = [f"/home/{TEACHER}/classifier-course/hw1", "/tmp/hw1"]
    teachers = [f"{release}/{part}" for release in releases for part in ("teacher_only", "for_students", "upload")]
    hubs = [f"/var/lib/course-hub/{name}" for name in ("passwords.csv", "jupyterhub.sqlite", "cookie_secret")]
    assert all((server.folder / path.lstrip("/")).exists() for path in (*teachers, *hubs))
    attempt = TRY_TO_READ.format(paths=[*zhangs, *teachers, *hubs, "/home/absent"])
    assert json.loads(ann.run([attempt])) == []
    assert json.loads(execute(zhang, attempt)) == zhangs

    # Not even if a student opens their home, as many systems do by default.
    execute(zhang, f"os.chmod('/home/{ZHANG}', 0o755)")
    assert json.loads(ann.run([attempt])) == [f"/home/{ZHANG}"]
    # A kernel's port is open to the whole machine, so it must want a key.
    assert execute(zhang, f"print('curve_secretkey' in json.load(open({kernel_file!r})))") == "True"


def test_changing_the_name_in_the_address_shows_nothing(server, zhang, ann):
    ann.run(["open('my_answers.txt', 'w').write('the answer is 42')"])
    assert ann.ask("GET", f"/user/{ANN}/files/my_answers.txt").text == "the answer is 42"
    with zhang.context.new_page() as tab:
        for path in (f"{ANN}/lab", f"{ANN}/files/my_answers.txt", f"{TEACHER}/files/class.csv"):
            assert tab.goto(f"{server.url}/user/{path}").status == 403, path
        assert tab.goto(f"{server.url}/hub/admin").status == 403


def test_work_and_language_outlast_logging_out_and_a_restart(server, restart_hub, zhang):
    lesson = server.folder / "home" / ZHANG / "classifier-course/notebooks/zh" / LESSON
    command(zhang, "notebook:insert-cell-below")
    command(zhang, "notebook:enter-edit-mode")
    zhang.keyboard.type("my_note = 1")
    zhang.get_by_role("menuitem", name="文件").click()
    wait_until(lambda: "my_note = 1" in lesson.read_text("utf-8"), "the note to save itself")
    zhang.locator('[data-command="hub:logout"]').click()
    zhang.wait_for_selector("[name=username]")
    restart_hub()

    with zhang.context.browser.new_context(locale="en-GB") as another_computer:
        page = another_computer.new_page()
        assert log_in(page, server, ZHANG) == "zh"
        page.get_by_label("English").check()
        start(page)
        expect(page.locator("#jp-MainMenu")).to_contain_text("File", **WAIT)
        expect(page.locator(f'#course-home a[data-path="notebooks/en/{LESSON}"]').first).to_be_attached()
    assert "my_note = 1" in lesson.read_text("utf-8")
