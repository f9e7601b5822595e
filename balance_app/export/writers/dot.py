"""Graphviz DOT."""

from balance_app.drawing import palette
from balance_app.drawing.chips import PAINTS
from balance_app.drawing.lettering import Font, spaced, wrapped
from balance_app.drawing.outline import Entry, Role, Tint, headline, remarks
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.subject import Subject
from balance_app.search import Control

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_FOUND = f', color="{palette.ACCENT}", fillcolor="{palette.ACCENT_WASH}"'
_LOOKS = {Role.ANSWER: _FOUND, Role.SOLUTION: _FOUND + ", peripheries=2"}
_MARKS = {Tint.HEAVY: " ▼", Tint.LIGHT: " ▲"}


def write(subject: Subject, options: Options, control: Control) -> bytes:
    document = subject.document(Format.DOT, options, control)
    heading = _label([options.title or subject.title, *map(spaced, document.notes)], 600)
    lines = [
        "digraph balance {",
        f'  graph [label={heading}, labelloc=t, rankdir=LR, fontname="Helvetica", nodesep=0.12, pad=0.2];',
        '  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=12, height=0.3, '
        f'color="{palette.RULE}", fillcolor="{palette.PANEL}"];',
        f'  edge [fontname="Helvetica", fontsize=10, arrowsize=0.6, color="{palette.RULE}"];',
        "  ordering=out;",
    ]
    ancestors: list[int] = []
    for number, (level, entry) in enumerate(document.tree.root.walk()):
        control.tick()
        ancestors[level:] = [number]
        lines.append(f"  n{number} [{_node(entry)}];")
        if level:
            lines.append(f"  n{ancestors[-2]} -> n{number} [{_edge(entry)}];")
    return "\n".join([*lines, "}", ""]).encode()


def _node(entry: Entry) -> str:
    text, look = spaced(headline(entry)), _LOOKS.get(entry.role, "")
    if entry.tint:
        fill, edge = PAINTS[entry.tint]
        text, look = text + _MARKS.get(entry.tint, ""), f', color="{edge}", fillcolor="{fill}"'
    return f"label={_label([text, *remarks(entry)], 320)}{look}"


def _edge(entry: Entry) -> str:
    heavy = f', color="{palette.ACCENT}", penwidth=2.5' if entry.promising else ""
    return f"label={_label([entry.branch], 320)}{heavy}"


def _label(paragraphs: list[str], width: float) -> str:
    lines = [line for paragraph in paragraphs for line in wrapped(paragraph, Font(12), width)]
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'
