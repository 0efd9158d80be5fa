"""The whole course as static pages, made by Sphinx from the built notebooks."""

from .publish import require_generator, write_site

__all__ = ["require_generator", "write_site"]
