"""Subjects that are trees: choosing the part to export, refusing one that is too large, and wording it."""

import sys
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any, Generic, Protocol, Self, TypeVar

from balance_app.drawing.outline import Entry, entry_line, made_phrase, trail_phrase
from balance_app.errors import IllegalError, LimitError
from balance_app.export.formats import MOST_NODES, PICTURES, Format, format_that_holds
from balance_app.export.options import Options, Route, Scope
from balance_app.export.picture import readable_tree
from balance_app.export.subject import Document, Paragraph, Subject, Tree
from balance_app.search import Control
from balance_app.text import _
from balance_app.text.tree_lines import tree_lines

_MOST_SUBTREES_OFFERED = 200
_DEEPEST_SUBTREE_OFFERED = 3


class Node(Protocol):
    """A node of a game's own tree."""

    @property
    def is_leaf(self) -> bool: ...

    def children(self) -> Sequence[Self] | None:
        """`None` if it has some, but they are not part of the export."""


N = TypeVar("N", bound=Node)


@dataclass(frozen=True)
class LazyTree(Generic[N]):
    """The nodes from `top` down to `depth`. Each is made and worded as it is reached, and none is kept."""

    top: N
    entry_of: Callable[[N], Entry]
    """Puts one node into words, without its children."""
    depth: int | None = None
    most_nodes: int = sys.maxsize
    """An upper bound on its size."""
    trail: Sequence[Entry] = ()
    """For a subtree, the entries from the root of the whole tree down to `top`."""

    def subtree(self, route: Route) -> Self:
        node, trail = self.top, [self.entry_of(self.top)]
        for level, number in enumerate(route, 1):
            chosen = next(
                (each for each in node.children() or () if self.entry_of(each).number == number), None
            )
            if chosen is None:
                raise IllegalError(
                    "The tree has no such branch: step {level} of the path leads nowhere.",
                    field="subtree",
                    level=level,
                )
            node = chosen
            trail.append(self.entry_of(node))
        return replace(self, top=node, trail=trail)

    def fitted(self, room: int, control: Control) -> Self:
        """As many of its levels as fit in `room` nodes. The `depth` changes only if some do not."""
        if self.most_nodes <= room:
            return self
        forks, depth, nodes = [] if self.top.is_leaf else [self.top], 0, 1
        while forks and depth != self.depth:
            parents, forks, with_level = forks, [], nodes
            for parent in parents:
                control.tick()
                children = parent.children() or ()
                with_level += len(children)
                if with_level > room:
                    return replace(self, depth=depth, most_nodes=nodes)
                forks += [child for child in children if not child.is_leaf]
            depth, nodes = depth + 1, with_level
        return replace(self, most_nodes=nodes)

    def lines(self, control: Control) -> Iterator[str]:
        """As plain text, a line for each node."""
        return tree_lines((level, entry_line(entry), last) for level, entry, last in self._walk(control, 1))

    def root(self, control: Control) -> Entry:
        """All the entries at once, each holding its children."""
        path: list[Entry] = []
        for level, entry, _last in self._walk(control, 0.5):
            path[level:] = [entry]
            if level:
                path[level - 1].children.append(entry)
        return path[0]

    def _walk(self, control: Control, share: float) -> Iterator[tuple[int, Entry, bool]]:
        """Each entry in reading order, with its level and whether it is its parent's last child.

        `share` is how much of the export's progress the walk stands for.
        """
        stack, done = [(0, self.top, True)], 0
        while stack:
            level, node, last = stack.pop()
            done += 1
            control.fraction = share * done / self.most_nodes
            control.tick()
            entry = self.entry_of(node)
            if not level:
                entry.branch = ""
            if not node.is_leaf:
                children = None if level == self.depth else node.children()
                entry.more = children is None
                stack += [
                    (level + 1, child, not later) for later, child in enumerate(reversed(children or ()))
                ]
            yield level, entry, last

    def trails_to_forks(self, control: Control, trail: tuple[Entry, ...] = ()) -> Iterator[tuple[Entry, ...]]:
        """For each node near the top that has children, the entries that lead to it."""
        for child in self.top.children() or ():
            control.tick()
            if not child.is_leaf and child.children():
                yield (longer := (*trail, self.entry_of(child)))
                if len(longer) < _DEEPEST_SUBTREE_OFFERED:
                    yield from replace(self, top=child).trails_to_forks(control, longer)


class TreeSubject(Subject):
    """A subject with a tree, of which the user can choose a subtree and a depth."""

    @abstractmethod
    def whole_tree(self, scope: Scope, control: Control, *, drawn: bool = False) -> LazyTree[Any]:
        """After whatever it claims has been verified. If `drawn`, entries have all that a picture shows."""

    @abstractmethod
    def most_nodes(self, scope: Scope, control: Control) -> int | None:
        """An upper bound on the size of the whole tree; `None` if it is too large even to count."""

    def subtrees(self, scope: Scope, control: Control) -> list[tuple[Route, str]]:
        """The subtrees near the top, to choose from, each with the way to it in words."""
        trails = islice(self.whole_tree(scope, control).trails_to_forks(control), _MOST_SUBTREES_OFFERED)
        return [(tuple(entry.number for entry in trail), trail_phrase(trail)) for trail in trails]

    def chosen_tree(self, form: Format, options: Options, control: Control) -> LazyTree[Any]:
        """The part that `options` asks for, or `LimitError` if that is too large for the format."""
        tree = self.whole_tree(options.scope, control, drawn=form in PICTURES).subtree(options.subtree)
        most = self.most_nodes(options.scope, control)
        tree = replace(tree, depth=options.depth, most_nodes=most or sys.maxsize)
        tree = tree.fitted(MOST_NODES[form], control)
        if tree.depth != options.depth:
            if form in (Format.SVG, Format.PNG):
                readable_tree(tree.root(control), control)  # It may refuse, and advise a smaller depth still.
            raise too_many_nodes(form, tree.depth or 0, most)
        return tree

    def tree_document(
        self,
        form: Format,
        options: Options,
        control: Control,
        notes: Sequence[str],
        captions: Sequence[str] = (),
        given: Sequence[str] = (),
    ) -> Document:
        """The chosen part of the tree below the `notes`. `given` are the weighings made before its root."""
        tree = self.chosen_tree(form, options, control)
        if made := [made_phrase(parent, entry) for parent, entry in pairwise(tree.trail)]:
            notes = [*notes, _("This is the part after: {trail}.").format(trail=" → ".join(made))]
        if form is Format.TEXT:
            # A text can have a million nodes, so each is worded only as its line is written.
            return Document(notes, [Paragraph(tree.lines(control))])
        root = tree.root(control)
        return Document(notes, [Tree(root, [*given, *made])], [*captions, *_chip_captions(root)])


def _chip_captions(root: Entry) -> list[str]:
    chips = [chip for _level, entry in root.walk() for chip in entry.cases]
    if not chips:
        return []
    lies = _("Each cross on a case is a lie that the balance must have told, if that case is true.")
    return [
        _("Above each weighing are the cases still possible: heavy points down, light up."),
        *([lies] if any(chip.lies for chip in chips) else []),
    ]


def too_many_nodes(form: Format, depth: int, most_nodes: int | None) -> LimitError:
    """The refusal, with advice. `depth` is one that fits the format, or 0 if none does."""
    limit = MOST_NODES[form]
    if most_nodes is None:
        return LimitError(
            "The whole tree is too large. Choose a depth of {depth} or less, or only the solutions.",
            field="depth",
            depth=max(depth, 1),
        )
    other = format_that_holds(max(most_nodes, limit + 1)).extension
    if not depth:
        return LimitError(
            "This tree is too large for {format}, where the limit is {limit:,} weighings and answers. "
            "Export it as {other}.",
            field="format",
            format=form.extension,
            limit=limit,
            other=other,
        )
    return LimitError(
        "This tree is too large for {format}, where the limit is {limit:,} weighings and answers. "
        "Choose a depth of {depth} or less, or export it as {other}.",
        field="depth",
        format=form.extension,
        limit=limit,
        depth=depth,
        other=other,
    )
