import re


def page_size(path):
    """The bytes of a page of the site and its figures."""
    images = set(re.findall(r'src="([^"]*_images/[^"]+)"', path.read_text(encoding="utf-8")))
    return sum(file.stat().st_size for file in [path, *(path.parent / image for image in images)])
