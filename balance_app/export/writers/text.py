"""Plain text: the puzzle, the result, and the tree with a line for each node."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from balance_app.drawing.outline import Entry, headline, remarks
from balance_app.export.formats import Format
from balance_app.export.illustration import FigureSubject
from balance_app.export.options import Options
from balance_app.export.subject import TreeSubject
from balance_app.export.trees import Row
from balance_app.search import Control
from balance_app.text import _

_LINES_A_PIECE = 500


def write(
    subject: TreeSubject | FigureSubject, options: Options, control: Control
) -> bytes | Iterator[bytes]:
    """A tree is verified and measured now, but put into words only as its pieces are taken."""
    if isinstance(subject, FigureSubject):
        return subject.as_text(options.title, control).encode()
    if (lines := subject.listing(options, control)) is not None:
        return _pieces(iter(lines))
    excerpt = subject.excerpt(Format.TEXT, options, control)
    title = [options.title] if options.title else []
    notes = subject.excerpt_notes(excerpt, Format.TEXT, options)
    return _pieces(chain(title, notes, [""], tree_lines(excerpt.rows(control))))


def _pieces(lines: Iterator[str]) -> Iterator[bytes]:
    while some := list(islice(lines, _LINES_A_PIECE)):
        yield "\n".join([*some, ""]).encode()


def tree_lines(rows: Iterable[Row]) -> Iterator[str]:
    margins = [""]  # What the children of each ancestor have to their left.
    for level, entry, last in rows:
        if not level:
            yield _line(entry)
            continue
        margin = margins[level - 1]
        margins[level:] = [margin + ("   " if last else "│  ")]
        yield margin + ("└─ " if last else "├─ ") + _line(entry)


def _line(entry: Entry) -> str:
    line = headline(entry)
    if entry.branch:
        line = _("{branch}: {node}").format(branch=entry.branch, node=line)
    small_print = remarks(entry)
    return f"{line}  ({'; '.join(small_print)})" if small_print else line
