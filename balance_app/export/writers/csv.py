"""CSV that a spreadsheet opens without running or reinterpreting any of it."""

import csv
import io
import re
import unicodedata

from balance_app.export.options import Options
from balance_app.export.subject import Subject
from balance_app.search import Control

# A formula, also as the next cell where the list separator is a semicolon; or a date such as 1-4.
_TAKEN_FOR_CODE = re.compile(r"^(?=[=+\-@＝＋－＠])|(?<=;)(?=\s*[=+\-@])")
_TAKEN_FOR_NUMBER = re.compile(r"[\d\s/.:-]+")
# A spreadsheet would drop a leading zero, and show twelve digits as 1.23457E+11.
_SHOWN_AS_WRITTEN = re.compile(r"0|[1-9][0-9]{0,10}")


def write(subject: Subject, options: Options, control: Control) -> bytes:
    table = subject.table(control)
    title = [[options.title]] if options.title else []
    file = io.StringIO()
    writer = csv.writer(file)
    for row in [*title, table.header, *table.rows]:
        control.tick()
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    # Without the byte-order mark, Excel reads Chinese in the system's own encoding.
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A leading apostrophe marks a cell as text. Excel shows it, so only a cell that needs one gets one."""
    if _SHOWN_AS_WRITTEN.fullmatch(cell):
        return cell
    if _TAKEN_FOR_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)):
        return f"'{cell}"
    return _TAKEN_FOR_CODE.sub("'", cell)
