"""The whole course as static pages, made from the built notebooks."""

from .publish import write_site

__all__ = ["write_site"]
