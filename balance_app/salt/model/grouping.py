"""Which heaps can be poured together into which targets. Masses are whole numbers, lightest first."""

from collections.abc import Hashable, Iterator

from balance_app.search import Control

Heaps = tuple[int, ...]

_MOST_REMEMBERED = 200_000
_QUICKER_TO_REDO = 5
"""Choosing among this many heaps is not worth remembering."""


class Grouper:
    """Backtracking that treats equal masses as one, and remembers where it has failed."""

    def __init__(self, control: Control) -> None:
        self._control = control
        self._failures: set[Hashable] = set()

    def groups(self, heaps: Heaps, targets: Heaps) -> tuple[Heaps, ...] | None:
        """For each target in turn, separate heaps that add up to it, or `None`. Heaps may be left over."""
        if not targets:
            return ()
        if len(heaps) < len(targets) or ("groups", heaps, targets) in self._failures:
            return None
        for group, rest in self._selections(heaps, targets[0], targets[0]):
            if (later := self.groups(rest, targets[1:])) is not None:
                return (group, *later)
        self._remember_failure(("groups", heaps, targets))
        return None

    def can_pair(self, heaps: Heaps, parts: Heaps, blocks: int) -> bool:
        """Whether the heaps and the parts can each be sorted into so many blocks, with matching masses."""
        if blocks <= 1:
            return True
        few, many = (heaps, parts) if len(heaps) < len(parts) else (parts, heaps)
        if len(few) < blocks or ("pair", few, many, blocks) in self._failures:
            return False
        # Of the blocks without the heaviest mass, one is no larger than their average. Find that one.
        lighter, heaviest = few[:-1], few[-1]
        for block, rest in self._selections(lighter, 1, sum(lighter), len(lighter) // (blocks - 1)):
            for _, many_left in self._selections(many, sum(block), sum(block)):
                if self.can_pair((*rest, heaviest), many_left, blocks - 1):
                    return True
        self._remember_failure(("pair", few, many, blocks))
        return False

    def _selections(
        self, heaps: Heaps, least: int, most: int, size: int = -1
    ) -> Iterator[tuple[Heaps, Heaps]]:
        """Each choice of heaps (`size` at most, if given) that weighs `least` to `most`, and the others."""
        self._control.tick()
        question = ("select", heaps, least, most, size)
        if question in self._failures:
            return
        found = least <= 0
        if found:
            yield (), heaps
        available = sum(heaps)
        for index in reversed(range(len(heaps) if size and most else 0)):
            if available < least:
                break
            heap = heaps[index]
            available -= heap
            if heap <= most and heaps[index + 1 : index + 2] != (heap,):
                for chosen, rest in self._selections(heaps[:index], least - heap, most - heap, size - 1):
                    found = True
                    yield (*chosen, heap), rest + heaps[index + 1 :]
        if not found and len(heaps) > _QUICKER_TO_REDO:
            self._remember_failure(question)

    def _remember_failure(self, question: Hashable) -> None:
        if len(self._failures) > _MOST_REMEMBERED:
            self._failures.clear()
        self._failures.add(question)
