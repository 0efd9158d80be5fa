import pytest


@pytest.fixture
def saved(page, tmp_path):
    """Save an explorer, open the file and return its root. The page may ask for nothing but that file."""
    path = tmp_path / "我的 explorer.html"
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def open_saved(explorer):
        explorer.save_html(path)
        page.goto(path.as_uri())
        return page.locator(".cx")

    yield open_saved
    assert {url for url in requests if not url.startswith("data:")} <= {path.as_uri()}
