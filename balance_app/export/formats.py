"""The file formats, and how large a tree each can usefully hold."""

from enum import StrEnum
from pathlib import Path

from balance_app.errors import UnsupportedError


class Format(StrEnum):
    """The value is the usual extension."""

    PDF = "pdf"
    SVG = "svg"
    PNG = "png"
    HTML = "html"
    MARKDOWN = "md"
    TEXT = "txt"
    CSV = "csv"
    DOT = "dot"
    JSON = "json"

    @property
    def extension(self) -> str:
        return f".{self}"


MOST_NODES = {
    Format.SVG: 300,
    Format.PNG: 300,
    Format.PDF: 5_000,
    Format.DOT: 5_000,
    Format.HTML: 50_000,
    Format.MARKDOWN: 50_000,
    Format.TEXT: 1_000_000,
}

PICTURES = (Format.PDF, Format.SVG, Format.PNG)

STYLED = (Format.PDF, Format.MARKDOWN, Format.TEXT)
"""The formats that can tell a plan in a style other than the tree."""

BY_EXTENSION = {form.extension: form for form in Format} | {
    ".htm": Format.HTML,
    ".markdown": Format.MARKDOWN,
    ".gv": Format.DOT,
}


def format_for(path: Path) -> Format:
    if form := BY_EXTENSION.get(path.suffix.lower()):
        return form
    raise UnsupportedError(
        "Cannot tell the format of {path}. End the name with one of these: {extensions}.",
        field="path",
        path=path,
        extensions=" ".join(form.extension for form in Format),
    )


def format_that_holds(nodes: int) -> Format:
    """The most readable format with room for a tree of this size."""
    readable = (Format.PDF, Format.HTML, Format.TEXT)
    return next((form for form in readable if nodes <= MOST_NODES[form]), Format.JSON)
