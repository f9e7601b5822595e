"""Deciding which weighing each branch belongs to.

Labels such as 1a, and balls that a condition names, come first; then indentation. Where those leave a choice,
it is settled only if just one way makes sense of every branch. Otherwise the text is refused.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from balance_app.balls.model.case import Direction
from balance_app.balls.model.knowledge import Knowledge
from balance_app.balls.model.weighing import Result
from balance_app.balls.reading.clauses import EVERY_OUTCOME, Condition, Outcomes, swapped
from balance_app.balls.reading.positions import conclusions_of, is_legal, weighing_of
from balance_app.balls.reading.sections import Section, Sections, ambiguous
from balance_app.errors import MalformedError
from balance_app.outcomes import Outcome
from balance_app.search import Control

_SPARE_TRIES = 20_000
_POSITIONS_LOOKED_AT = 9

_Position = tuple[Knowledge, Result | None]


@dataclass(eq=False)
class _Attached:
    """A section with its parent, in one way of attaching them that is being tried."""

    section: Section
    parent: "_Attached | None"
    outcomes: Outcomes
    source: "_Attached | Knowledge | None" = None
    """For a section with no parent: what is known there, or the branch that jumps to it."""
    children: list["_Attached"] = field(default_factory=list)

    def chain(self) -> Iterator["_Attached"]:
        """This section and its ancestors, from the inside out."""
        node: _Attached | None = self
        while node:
            yield node
            node = node.parent

    @property
    def covered(self) -> Outcomes:
        """The outcomes that already have a branch.

        A bare "if they don't balance" covers nothing yet, because "if left" and "if right" may follow it.
        """
        return frozenset().union(*(child.outcomes for child in self.children if not child.only_introduces))

    @property
    def only_introduces(self) -> bool:
        """Whether it names several outcomes and says nothing more, so that others may follow for each."""
        return len(self.outcomes) > 1 and not (self.section.goes_on or self.section.answers)

    @cached_property
    def arrivals(self) -> list[_Position]:
        """A few of the positions at which this section is reached."""
        if self.parent:
            return [each for outcome in self.outcomes for each in self.parent.ends[outcome]][
                :_POSITIONS_LOOKED_AT
            ]
        if isinstance(self.source, _Attached):
            return self.source.arrivals
        return [(self.source, None)] if self.source else []

    @cached_property
    def ends(self) -> dict[Outcome, list[_Position]]:
        """The positions that can follow its last weighing."""
        positions = self.arrivals
        ends: dict[Outcome, list[_Position]] = {outcome: [] for outcome in Outcome}
        for weighed in self.section.weighings:
            ends = {outcome: [] for outcome in Outcome}
            for knowledge, _last in positions:
                weighing = weighing_of(weighed, knowledge)
                for outcome in Outcome if is_legal(knowledge.puzzle, weighing) else ():
                    if (after := knowledge.after(weighing, outcome)).case_count:
                        ends[outcome].append((after, Result(weighing, outcome)))
            positions = [each for found in ends.values() for each in found][:_POSITIONS_LOOKED_AT]
        return ends

    def has_gap(self) -> bool:
        """Whether its weighing has some branches, but lacks one that it needs."""
        missing = EVERY_OUTCOME - self.covered
        for child in self.children:
            if child.section.condition and child.section.condition.and_its_mirror:
                missing -= swapped(child.outcomes)
        return bool(self.children) and any(
            not known.solved for outcome in missing for known, _ in self.ends[outcome]
        )

    def is_implausible(self) -> bool:
        """Whether it cannot occur, says what is not so, or weighs with nothing left to find."""
        section = self.section
        try:
            if not self.arrivals:
                return section.goes_on or section.answers
            if section.goes_on and all(knowledge.solved for knowledge, _last in self.arrivals):
                return True
            return any(
                not conclusion.partial and not all(map(conclusion.allows, islice(knowledge.cases(), 30)))
                for knowledge, last in self.arrivals
                for conclusion in conclusions_of(section, 0, knowledge.puzzle, last)
            )
        except MalformedError:
            return True


def attach(text: Sections, start: Knowledge, control: Control, *, by_sense: bool) -> None:
    """Fill in the `branches` of every section."""
    callers: dict[Section, _Attached | Knowledge] = {text.sections[0]: start}
    starts = [index for index, section in enumerate(text.sections) if section.condition is None]
    for first, end in zip(starts, [*starts[1:], None], strict=True):
        block = text.sections[first:end]
        for section in block:
            _check_sides(section.condition, start)
        try:
            reading = _Attacher(block, callers.get(block[0]), control).only_reading(text.indented, by_sense)
        except RecursionError as error:  # A choice that lies hundreds of weighings deep.
            raise ambiguous(block[-1].place) from error
        for node in reading:
            if node.parent:
                node.parent.section.branches.append((node.outcomes, node.section))
            if (jump := node.section.jump) and jump.target and not (jump.alike or jump.flipped or jump.old):
                callers.setdefault(text.target(jump.target), node)


def _check_sides(condition: Condition | None, start: Knowledge) -> None:
    if condition and condition.only_side and start.puzzle.fake is Direction.LIGHT:
        raise condition.place.error_quoting(
            "With a light fake, “{words}” could mean that this pan sinks or that it rises. "
            "Say heavier or lighter."
        )


class _Attacher:
    """The ways to attach the branches of one step, or of a plan that has no steps."""

    def __init__(
        self, block: Sequence[Section], source: _Attached | Knowledge | None, control: Control
    ) -> None:
        self._block, self._source, self._control = block, source, control
        self._tries_left = _SPARE_TRIES + 6 * len(block)
        self._stuck = 0
        """The furthest section that a reading came to."""
        self._relatives = _relatives(block)
        self._returns = bool(self._relatives) or any(
            each.condition and (each.condition.other or each.condition.round) for each in block
        )
        """Whether a branch may go back to a weighing after the text has left it."""

    def only_reading(self, indented: bool, by_sense: bool) -> list[_Attached]:
        """The one way to attach every section. Raises `MalformedError` if there is none, or more than one."""
        readings = self._readings(indented, sensible=False)
        if not readings:
            stuck = self._block[self._stuck]
            readings = self._readings(False, sensible=True) if indented and by_sense else []
            if len(readings) != 1:
                raise stuck.place.error_quoting(
                    "“{words}” fits no weighing before it: that outcome has a branch already, "
                    "or those balls are not a whole pan."
                )
        if len(readings) > 1 and by_sense:
            readings = self._readings(indented, sensible=True) or readings
        if len(readings) > 1:
            pairs = zip(readings[0], readings[1], strict=True)
            raise ambiguous(
                next(one.section.place for one, other in pairs if _owner(one) is not _owner(other))
            )
        return readings[0]

    def _readings(self, indented: bool, sensible: bool) -> list[list[_Attached]]:
        """Up to two ways. If `sensible`, only those with no missing branch and no implausible one."""
        nodes = [_Attached(self._block[0], None, frozenset(), self._source)]
        choices: list[Iterator[_Attached]] = []
        found: list[list[_Attached]] = []
        while True:
            if len(nodes) == len(self._block):
                if not (sensible and any(node.has_gap() for node in nodes)):
                    found.append(list(nodes))
            elif len(choices) < len(nodes):
                self._stuck = max(self._stuck, len(nodes))
                choices.append(iter(list(self._options(nodes, indented, sensible))))
            if len(found) == 2:
                return found
            if len(choices) == len(nodes) and (node := next(choices[-1], None)):
                assert node.parent
                node.parent.children.append(node)
                nodes.append(node)
                continue
            del choices[len(nodes) - 1 :]
            if not (parent := nodes.pop().parent):
                return found
            parent.children.pop()

    def _options(self, nodes: list[_Attached], indented: bool, sensible: bool) -> Iterator[_Attached]:
        section = self._block[len(nodes)]
        for owner in self._owners(section, nodes, indented, gapless=sensible and not self._returns):
            if (outcomes := _outcomes(section, owner)) and not outcomes & owner.covered:
                node = _Attached(section, owner, outcomes)
                if sensible:  # Large weighings take longer to make sense of.
                    weighed = (each for relative in node.chain() for each in relative.section.weighings)
                    self._tries_left -= sum(len(each.left) for each in weighed) // 3
                if not (sensible and node.is_implausible()):
                    yield node

    def _owners(
        self, section: Section, nodes: list[_Attached], indented: bool, gapless: bool
    ) -> Iterator[_Attached]:
        """The weighings that a branch might belong to, from the latest outwards."""
        assert section.condition
        if section in self._relatives:
            index, is_parent = self._relatives[section]
            relative = nodes[index]
            yield relative if is_parent and relative.section.weighings else relative.parent or relative
            return
        names_one = section.condition.other or section.condition.round
        if names_one and not any(_outcomes(section, node) for node in self._counted(nodes[-1].chain())):
            yield from self._counted(nodes)
            return
        for node in self._counted(nodes[-1].chain()):
            outer = node.section
            if not (indented and section.opens_line) or outer.indent < section.indent:
                yield node
            if gapless and node.has_gap():
                return
            if indented and outer.opens_line and not node.only_introduces:
                if section.opens_line and outer.indent < section.indent:
                    return
                # Within a line, a branch goes no further out than the one that opened the line.
                if not section.opens_line and outer.place.line == section.place.line:
                    yield from filter(None, [node.parent])
                    return

    def _counted(self, nodes: Iterable[_Attached]) -> Iterator[_Attached]:
        """The nodes, counted against a limit: a long text with no indentation has too many ways to try."""
        for node in nodes:
            self._control.tick()
            self._tries_left -= 1
            if self._tries_left < 0:
                raise ambiguous(self._block[self._stuck].place)
            yield node


def _relatives(block: Sequence[Section]) -> dict[Section, tuple[int, bool]]:
    """What labels such as 1, 1a and 1b say: the index of each section's parent (True) or sibling (False)."""
    labelled = [(each.heading.parts, index) for index, each in enumerate(block) if each.heading and index]
    indices = dict(labelled)
    cases = [each for each in block if each.heading and each.heading.kind == "CASE"]
    nested = any(parts[:-1] in indices for parts in indices)
    if len(indices) < len(labelled) or not (nested or len(cases) == len(labelled) <= len(Outcome)):
        return {}
    relatives: dict[Section, tuple[int, bool]] = {}
    first_sibling: dict[tuple[object, ...], int] = {}
    for parts, index in labelled:
        sibling = first_sibling.setdefault((parts[:-1], type(parts[-1])), index)
        if indices.get(parts[:-1], index) < index:
            relatives[block[index]] = indices[parts[:-1]], True
        elif sibling < index:
            relatives[block[index]] = sibling, False
    return relatives


def _outcomes(section: Section, owner: _Attached) -> Outcomes:
    """What a condition means for the owner's last weighing; nothing if it cannot be about that one."""
    condition = section.condition
    if not condition or not owner.section.weighings:
        return frozenset()
    if condition.round and condition.round != sum(len(node.section.weighings) for node in owner.chain()):
        return frozenset()
    if not condition.outcomes:
        said = frozenset().union(*(child.outcomes for child in owner.children))
        introductions = [child.outcomes for child in owner.children[:-1] if child.only_introduces]
        within = (
            introductions[-1] - owner.covered
            if introductions and owner.children[-1].outcomes < introductions[-1]
            else None
        )
        return within or (EVERY_OUTCOME - said if said else said)
    if not condition.subject:
        return condition.outcomes
    weighed = owner.section.weighings[-1]
    for pans, outcomes in (
        ((weighed.left, weighed.right), condition.outcomes),
        (
            (weighed.right, weighed.left),
            swapped(condition.outcomes),
        ),
    ):
        if set(condition.subject) == set(pans[0]) and set(condition.other or pans[1]) == set(pans[1]):
            return outcomes
    return frozenset()


def _owner(node: _Attached) -> Section | None:
    return node.parent.section if node.parent else None
