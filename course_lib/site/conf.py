"""Sphinx's settings. Those that depend on the language are set in extension.py."""

import sys

sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]  # a slow, optional import of jsonschema

extensions = ["myst_nb", "course_lib.site.extension"]
templates_path = ["templates"]
smartquotes = False
suppress_warnings = ["myst.header"]

nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_all_links_external = True  # extension.py points them at pages and downloads
myst_heading_anchors = 4

html_theme = "furo"
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["katex/katex.min.css", "explorers.css", "site.css"]
html_js_files = ["katex/katex.min.js", "site.js"]
html_math_renderer = "katex"
html_copy_source = False
html_use_index = False
html_show_copyright = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {f"color-brand-{role}": "#0072B2" for role in ("primary", "content", "visited")},
}
