"""Markdown: a nested list, a table, or a plan told in prose."""

import re
from collections.abc import Iterator, Sequence

from balance_app.drawing.outline import Entry, Role, headline, remarks
from balance_app.export.formats import Format
from balance_app.export.illustration import FigureSubject
from balance_app.export.options import Options
from balance_app.export.subject import Table, TreeSubject
from balance_app.search import Control
from balance_app.text import _

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]|:(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def write(subject: TreeSubject | FigureSubject, options: Options, control: Control) -> bytes:
    if isinstance(subject, FigureSubject):
        table = subject.table(control)
        assert table
        notes, body = subject.remarks(control), list(_table_lines(table, control))
    elif prose := subject.prose(options, control, as_list=True):
        notes, body = subject.notes(), [_prose_line(line) for line in prose]
        body[0] = body[0].lstrip()
    elif table := subject.table(control):
        notes, body = subject.notes(), list(_table_lines(table, control))
    else:
        outline = subject.outline(Format.MARKDOWN, options, control)
        notes, body = outline.notes, []
        for level, entry in outline.root.walk():
            control.tick()
            body.append(f"{'  ' * level}- {_item(entry)}")
    title = _escaped(options.title or subject.title)
    return "\n\n".join([f"# {title}", *map(_escaped, notes), "\n".join([*body, ""])]).encode()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _prose_line(line: str) -> str:
    """An item of a list if it is indented, and otherwise a new paragraph."""
    return f"- {_escaped(line.lstrip())}" if line.startswith(" ") else f"\n{_escaped(line)}"


def _item(entry: Entry) -> str:
    item = _escaped(headline(entry))
    if entry.role is not Role.WEIGHING:
        item = f"**{item}**"
    if entry.instructions:
        item += f" — {_escaped(entry.instructions)}"
    elif entry.branch:
        item = _("{branch}: {node}").format(branch=f"*{_escaped(entry.branch)}*", node=item)
    # Instructions already say what the notes say.
    small_print = remarks(entry)[len(entry.notes) if entry.instructions else 0 :]
    return f"{item} ({_escaped('; '.join(small_print))})" if small_print else item


def _table_lines(table: Table, control: Control) -> Iterator[str]:
    yield _row(table.header)
    yield "|" + " --- |" * len(table.header)
    for row in table.rows:
        control.tick()
        yield _row(row)


def _row(cells: Sequence[str | float]) -> str:
    return f"| {' | '.join(_escaped(str(cell)) for cell in cells)} |"
