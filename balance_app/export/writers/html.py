"""One HTML file that walks its reader down the tree, with nothing to fetch."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from balance_app.assets import RESOURCES
from balance_app.drawing.outline import Entry, Role, with_detail
from balance_app.export.formats import Format
from balance_app.export.options import Options, Scope
from balance_app.export.subject import Subject, Tree
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.instruments import BALANCE, DIGITAL_SCALE, Instrument, outcome_name, reading_question
from balance_app.text.wording import wording


def write(subject: Subject, options: Options, control: Control) -> bytes:
    document = subject.document(Format.HTML, options, control)
    tree = document.tree
    templates = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    instrument = DIGITAL_SCALE if tree.root.on_platter else BALANCE
    nodes = _nodes(tree, options, control)
    page = templates.get_template("walk.html").render(
        language=wording().language,
        title=options.title or subject.title,
        notes=document.notes,
        before=tree.before,
        nodes=nodes,
        steps=_steps(nodes) if tree.root.role is Role.WEIGHING else [],
        outcomes=list(map(outcome_name, instrument.outcomes)),
        digital=not instrument.outcomes,
        words=_words(instrument, tree),
    )
    return page.encode()


def _nodes(tree: Tree, options: Options, control: Control) -> list[dict[str, Any]]:
    """A flat list, in which each node gives the position of its parent. Empty fields are left out."""
    nodes: list[dict[str, object]] = []
    ancestors: list[int] = []
    for position, (level, entry) in enumerate(tree.root.walk()):
        control.tick()
        ancestors[level:] = [position]
        fields: dict[str, object] = {
            "role": entry.role.name.lower(),
            "level": level,
            "stage": _stage(entry, len(tree.before) + level),
            "text": entry.text,
            "branch": entry.branch,
            "pans": entry.pans,
            "cups": entry.cups,
            "tint": entry.tint and entry.tint.name.lower(),
            "notes": entry.notes,
            "instructions": entry.instructions,
            "mark": _mark(entry, options.scope) if level else "",
            "ending": _ending(entry),
        }
        parent = {"parent": ancestors[-2]} if level else {}
        nodes.append({name: value for name, value in fields.items() if value} | parent)
    return nodes


def _steps(nodes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The weighings, numbered in reading order. Each has its `branches`: another step, or an answer."""
    steps: dict[int, dict[str, Any]] = {}
    for position, node in enumerate(nodes):
        if node["role"] == "weighing":
            node = steps[position] = node | {"number": len(steps) + 1, "branches": []}
        if "parent" in node:
            steps[node["parent"]]["branches"].append(node)
    return list(steps.values())


def _stage(entry: Entry, made: int) -> str:
    """The heading of a node's card. A weighing is the one to make next, and a step the one just made."""
    if entry.role is Role.ANSWER:
        return _("Answer")
    if entry.role is Role.WEIGHING:
        return _("Weighing {number}").format(number=made + 1)
    if not made:
        return _("Start")
    template = _("Weighing {number}: solved") if entry.role is Role.SOLUTION else _("Weighing {number}")
    return template.format(number=made)


def _mark(entry: Entry, scope: Scope) -> str:
    """What the button for an entry says of where it leads."""
    if entry.role is Role.SOLUTION:
        return _("reaches the targets")
    on_the_way = entry.role is Role.STEP and (entry.promising or scope is Scope.SOLUTIONS)
    return _("on the way to a solution") if on_the_way else ""


def _ending(entry: Entry) -> str:
    """Why the page stops at an entry, or does not offer every outcome there."""
    if entry.more:
        return _("The tree goes on from here, but this page does not.")
    if entry.role is Role.STEP and not entry.children:
        return _("This path does not reach the targets.")
    if entry.role is not Role.WEIGHING or entry.played:
        return ""
    if entry.on_platter:
        return _("No other reading can occur here. If you see one, check the load and the earlier readings.")
    if len(entry.children) == len(BALANCE.outcomes):
        return ""
    possible = {child.branch for child in entry.children}
    return sentences(
        *(
            _("“{outcome}” cannot occur here: no case that is still possible would give it.").format(
                outcome=name
            )
            for name in map(outcome_name, BALANCE.outcomes)
            if name not in possible
        ),
        _("If you see it, check the pans and the earlier weighings."),
    )


def _words(instrument: Instrument, tree: Tree) -> dict[str, str]:
    """The page's own labels, in the language in use."""
    readings = (entry.number for level, entry in tree.root.walk() if level)
    return {
        "left": _(instrument.pans[0]),
        "right": _("Right pan"),
        "outcome": _("What does the balance show?") if instrument.outcomes else reading_question(readings),
        "step": _("Step {number}."),
        "go": _("go to step {number}"),
        "how": _(
            "Begin at step 1, and follow the line for what you see. An outcome that is not listed cannot "
            "happen there: if you see one, check the balls and the earlier weighings."
        ),
        "next": _("The next weighing:"),
        "range": _("{count} balls"),
        "made": with_detail("{weighing}", "{detail}"),
        "trail": _("So far"),
        "back": _("Back"),
        "restart": _("Start again"),
    }
