"""Trees, tables, figures and worksheets as files. docs/reference/exports.md describes the formats.

A `Subject` (subject.py) gives a document of blocks, and a module in writers/ writes that in one format. For
SVG and PNG, picture.py first draws the blocks; for PDF, pages.py lays them out on pages.

Each game has its subjects in a folder of its own. They are not imported here, so that exporting one game
does not load the others.
"""

from balance_app.export.formats import Format, format_for
from balance_app.export.options import Options, Paper, Scope, Style, parse_subtree
from balance_app.export.subject import Subject
from balance_app.export.trees import TreeSubject
from balance_app.export.writing import check_destination, export, render, stream
from balance_app.text.wording import Noun

__all__ = [
    "Format",
    "Noun",
    "Options",
    "Paper",
    "Scope",
    "Style",
    "Subject",
    "TreeSubject",
    "check_destination",
    "export",
    "format_for",
    "parse_subtree",
    "render",
    "stream",
]
