"""Markdown. A tree is a nested list."""

import re
from collections.abc import Iterable, Iterator, Sequence

from balance_app.drawing.outline import Entry, Role, headline, remarks
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.subject import Block, Figure, Paragraph, Steps, Subject, Table, Tree
from balance_app.search import Control
from balance_app.text.tree_lines import after_branch

_MARKUP = re.compile(r"[\\`*_\[\]|#~$]|:(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def write(subject: Subject, options: Options, control: Control) -> bytes:
    document = subject.document(Format.MARKDOWN, options, control)
    heading = [f"# {_escaped(options.title or subject.title)}", *map(_escaped, document.notes)]
    blocks = ["\n".join(_block_lines(block, control)).lstrip("\n") for block in document.blocks]
    parts = [*heading, *blocks] if document.has_heading else blocks
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def _block_lines(block: Block, control: Control) -> Iterable[str]:
    match block:
        case Paragraph():
            return map(_escaped, block.lines)
        case Steps():
            return map(_step_line, block.lines)
        case Table():
            return _table_lines(block, control)
        case Tree():
            return _list_lines(block.root, control)
        case Figure():
            return ()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _step_line(line: str) -> str:
    """An item of a list if it is indented, and otherwise a new paragraph."""
    return f"- {_escaped(line.lstrip())}" if line.startswith(" ") else f"\n{_escaped(line)}"


def _list_lines(root: Entry, control: Control) -> Iterator[str]:
    for level, entry in root.walk():
        control.tick()
        yield f"{'  ' * level}- {_item(entry)}"


def _item(entry: Entry) -> str:
    item = _escaped(headline(entry))
    if entry.role is not Role.WEIGHING:
        item = f"**{item}**"
    if entry.instructions:
        item += f" — {_escaped(entry.instructions)}"
    elif entry.branch:
        item = after_branch(f"*{_escaped(entry.branch)}*", item)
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
