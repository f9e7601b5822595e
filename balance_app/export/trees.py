"""The part of a puzzle's tree that is exported. It is put into words a node at a time, and none is kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance_app.drawing.outline import Entry
from balance_app.errors import IllegalError
from balance_app.export.options import Route
from balance_app.search import Control


class Vertex(ABC):
    """A node of a puzzle's own tree, which may be far larger than any outline."""

    __slots__ = ()

    @property
    @abstractmethod
    def is_leaf(self) -> bool: ...

    @abstractmethod
    def entry(self) -> Entry:
        """The node in words, without children. `more` is set unless it is a leaf."""

    def pictured(self) -> Entry:
        """The entry, with whatever only a picture shows."""
        return self.entry()

    @abstractmethod
    def below(self) -> Sequence["Vertex"] | None:
        """`None` if the children are not part of the export."""


Row = tuple[int, Entry, bool]
"""A level, an entry without its children, and whether it is the last child of its parent."""


class Excerpt(NamedTuple):
    """At most so many `nodes`, from `top` down to `depth`. The `trail` leads from the root to `top`."""

    top: Vertex
    trail: list[Entry]
    depth: int | None
    nodes: int

    def rows(self, control: Control, *, pictured: bool = False, share: float = 1) -> Iterator[Row]:
        """In reading order. `share` is how much of the whole job this is."""
        stack, done = [(0, self.top, True)], 0
        while stack:
            level, vertex, last = stack.pop()
            done += 1
            control.fraction = share * done / self.nodes
            control.tick()
            entry = vertex.pictured() if pictured else vertex.entry()
            if not level:
                entry.branch = ""
            if entry.more and level != self.depth and (below := vertex.below()) is not None:
                entry.more = False
                stack += [(level + 1, child, not later) for later, child in enumerate(reversed(below))]
            yield level, entry, last

    def root(self, control: Control, *, pictured: bool = False) -> Entry:
        """All the entries at once, each holding its children."""
        path: list[Entry] = []
        for level, entry, _last in self.rows(control, pictured=pictured, share=0.5):
            path[level:] = [entry]
            if level:
                path[level - 1].children.append(entry)
        return path[0]

    def fitted(self, room: int, control: Control) -> "Excerpt":
        """As many of its levels as fit in `room` nodes. The `depth` changes only if some do not."""
        if self.nodes <= room:
            return self
        forks, depth, nodes = [] if self.top.is_leaf else [self.top], 0, 1
        while forks and depth != self.depth:
            parents, forks, with_level = forks, [], nodes
            for parent in parents:
                control.tick()
                below = parent.below() or ()
                with_level += len(below)
                if with_level > room:
                    return self._replace(depth=depth, nodes=nodes)
                forks += [child for child in below if not child.is_leaf]
            depth, nodes = depth + 1, with_level
        return self._replace(nodes=nodes)


def descend(vertex: Vertex, route: Route) -> tuple[Vertex, list[Entry]]:
    """The vertex at the end of `route`, and the entries from the top down to it."""
    trail = [vertex.entry()]
    for level, number in enumerate(route, 1):
        chosen = next((child for child in vertex.below() or () if child.entry().number == number), None)
        if chosen is None:
            raise IllegalError(
                "The tree has no such subtree: step {level} of the path leads nowhere.",
                field="subtree",
                level=level,
            )
        vertex = chosen
        trail.append(vertex.entry())
    return vertex, trail
