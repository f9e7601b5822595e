"""Following the sections of a plan, with their “go to” and “as in”, to the weighing after every path."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from balance_app.balls.draft import Likeness, likeness, opposite
from balance_app.balls.model.knowledge import Knowledge, Mark
from balance_app.balls.model.tree import MAX_TREE_DEPTH, Conclusion, Path
from balance_app.balls.model.weighing import Result, Weighing
from balance_app.balls.plans.group_sizes import follows_one_group
from balance_app.balls.reading.clauses import Jump, Sizes
from balance_app.balls.reading.places import TextSpan, at
from balance_app.balls.reading.positions import AS_WRITTEN, conclusions_of, is_legal, numbers, weighing_of
from balance_app.balls.reading.sections import Section, Sections, unattached
from balance_app.errors import LimitError, MalformedError
from balance_app.outcomes import Outcome
from balance_app.search import Control

MAX_TYPED_NODES = 10_000

_MOST_STEPS = 2_000_000
"""A step takes about a microsecond, such as holding one case against one conclusion."""


@dataclass
class Unfolded:
    """A typed plan's weighings and conclusions, by the path of outcomes that leads to them."""

    draft: dict[Path, Weighing] = field(default_factory=dict)
    conclusions: dict[Path, list[Conclusion]] = field(default_factory=dict)
    filled: dict[Path, Path] = field(default_factory=dict)
    """The branches that the text left to the reader, each with the one that it was modelled on."""
    implied: dict[int, int] = field(default_factory=dict)
    """The sizes of group that the text left out, each with the size that it was modelled on."""
    unreached: list[TextSpan] = field(default_factory=list)

    def add(self, path: Path, weighing: Weighing) -> None:
        if len(self.draft) == MAX_TYPED_NODES or len(path) == MAX_TREE_DEPTH:
            raise LimitError(
                "A typed plan that branches is limited to {nodes:,} weighings in all, and {depth} in a row.",
                nodes=MAX_TYPED_NODES,
                depth=MAX_TREE_DEPTH,
            )
        self.draft[path] = weighing


class _Arrival(NamedTuple):
    """`section` is read at `path`, once `made` of its weighings are made, and with the changes in `like`."""

    section: Section
    path: Path
    knowledge: Knowledge
    like: Likeness = AS_WRITTEN
    made: int = 0
    last: Result | None = None
    jumps: tuple[Section, ...] = ()
    """Those that were jumped to on the way here."""
    runs_weighed: int = 0
    """The runs of consecutive balls that were weighed on the way here. Each slows every later weighing."""


class Unfolder:
    def __init__(self, text: Sections, control: Control) -> None:
        self._text, self._control = text, control
        self._tree = Unfolded()
        self._pending: deque[_Arrival] = deque()
        self._waiting: deque[tuple[_Arrival, Jump]] = deque()
        """Jumps such as "by symmetry", which wait until the branch that they copy has been read."""
        self._first: dict[Section, _Arrival] = {}
        self._at: dict[Path, _Arrival] = {}
        self._legal = True
        self._steps = 0

    def unfold(self, start: Knowledge) -> Unfolded:
        self._pending.append(_Arrival(self._text.sections[0], (), start))
        while self._pending or self._waiting:
            self._control.tick()
            if self._pending:
                self._read(self._pending.popleft())
            else:
                self._copy_similar_branch(*self._waiting.popleft())
        unreached = [each for each in self._text.sections if each not in self._first and self._legal]
        for section in unreached:
            if section.condition is None and not any(each.jump for each in unreached):
                raise section.place.error_quoting("Nothing leads to “{words}”.")
        self._tree.unreached = [each.place for each in unreached if each.goes_on or each.answers]
        return self._tree

    def _read(self, visit: _Arrival) -> None:
        section, path, knowledge, like, made, last = visit[:6]
        for before, said in section.deductions:
            self._count(20 + _cases(knowledge) + len(said.heavy or said.light or ()) if before == made else 1)
        if not made:
            self._first.setdefault(section, visit)
            if section.goes_on or section.answers:
                self._at.setdefault(path, visit)
        if conclusions := list(conclusions_of(section, made, knowledge.puzzle, last, like)):
            self._tree.conclusions.setdefault(path, []).extend(conclusions)
        if section.jump:
            self._jump(visit, section.jump)
        elif made < len(section.weighings):
            if section.detached and section.answers and knowledge.solved and not made:
                raise unattached(section.weighings[0])
            self._weigh(visit, weighing_of(section.weighings[made], knowledge, like))

    def _count(self, steps: int) -> None:
        """Limit the work, since a few lines may serve very many branches, here and in the verifier."""
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise LimitError("The plan has too many balls on too many branches to be checked as text.")

    def _weigh(self, visit: _Arrival, weighing: Weighing) -> None:
        self._tree.add(visit.path, weighing)
        if not is_legal(visit.knowledge.puzzle, weighing):
            self._legal = False  # The verifier will say why.
            return
        section, made = visit.section, visit.made + 1
        runs = len(weighing.left.runs()) + len(weighing.right.runs())
        self._count(3 * len(weighing.left) + 20 * (runs + min(_cases(visit.knowledge), visit.runs_weighed)))
        visit = visit._replace(runs_weighed=visit.runs_weighed + runs)
        for outcome in Outcome:
            if not (after := visit.knowledge.after(weighing, outcome)).case_count:
                continue
            onward = visit._replace(
                path=(*visit.path, outcome), knowledge=after, last=Result(weighing, outcome)
            )
            if made < len(section.weighings):
                self._pending.append(onward._replace(made=made))
                continue
            written = opposite(outcome) if visit.like.flipped else outcome
            branches = [branch for outcomes, branch in section.branches if written in outcomes]
            self._pending += [onward._replace(section=branch, made=0) for branch in branches]
            for outcomes, twin in section.branches if not any(each.goes_on for each in branches) else ():
                if twin.condition and twin.condition.and_its_mirror and outcomes == {opposite(written)}:
                    self._waiting.append((onward._replace(made=0), Jump(twin.place, None, alike=True)))

    def _jump(self, visit: _Arrival, jump: Jump) -> None:
        if jump.alike or not jump.target:
            self._waiting.append((visit, jump))
        else:
            self._go(visit, jump, self._text.target(jump.target), _change(jump).then(visit.like))

    def _go(self, visit: _Arrival, jump: Jump, target: Section, like: Likeness) -> None:
        if target in visit.jumps or target is visit.section:
            raise jump.place.error_quoting("“{words}” goes round in a circle.")
        if like != visit.like and target in self._first:
            self._tree.filled[visit.path] = self._tree.filled.get(visit.path, self._first[target].path)
        self._pending.append(visit._replace(section=target, like=like, jumps=(*visit.jumps, target)))

    def _copy_similar_branch(self, visit: _Arrival, jump: Jump) -> None:
        """Fill in an "as in" or "by symmetry" from the branch that it names, or else the opposite tilt."""
        twin = self._at.get((*visit.path[:-1], opposite(visit.path[-1]))) if visit.path else None
        model = twin if twin and twin.path != visit.path else None
        if jump.target and not (model and model.section is self._text.target(jump.target)):
            model = self._first.get(self._text.target(jump.target))
        if not model and not self._legal:
            return
        if model and not (model.section.jump and model.section.jump.target is None):
            found = likeness(model.knowledge, visit.knowledge)
            if like := (found and model.like.then(found)) if jump.alike else _change(jump).then(visit.like):
                self._tree.filled[visit.path] = model.path
                self._go(visit, jump, model.section, like)
                return
        raise jump.place.error_quoting(
            "“{words}” cannot be filled in: no branch that is written out mirrors this one. Write it out."
        )


def _cases(knowledge: Knowledge) -> int:
    """The cases to charge work for. Under further rules none are, since the verifier limits its own work."""
    return knowledge.case_count if knowledge.puzzle.is_plain else 0


def _change(jump: Jump) -> Likeness:
    return Likeness(dict(zip(numbers(jump.old), numbers(jump.new), strict=True)), jump.flipped)


def unfold_sizes(sizes: Sequence[Sizes], start: Knowledge, control: Control) -> Unfolded:
    """The tree of a plan told by sizes, such as 8(3,3,2).

    A group whose size is not written is divided like the next larger one that comes later in the text.
    """
    puzzle, first = start.puzzle, sizes[0].place
    if not follows_one_group(puzzle):
        cause = MalformedError(
            "Sizes tell a plan only for one fake that is known to be heavy, or light. Say which."
        )
        raise at(first, cause)
    if start.case_count != sizes[0].total:
        raise first.error_quoting("“{words}” differs from the rules given elsewhere.")
    written: dict[int, int] = {}
    for index, each in enumerate(sizes):
        if sizes[written.setdefault(each.total, index)].pan != each.pan:
            raise each.place.error_quoting("“{words}” divides a group of that size in a second way.")
    tree, used = Unfolded(), set()
    pending: list[tuple[Path, Knowledge, int]] = [((), start, -1)]
    while pending:
        control.tick()
        path, knowledge, before = pending.pop()
        size = knowledge.case_count
        larger = (total for total, index in written.items() if total > size and index > before)
        if size < 2 or not (model := size if size in written else min(larger, default=0)):
            continue
        used.add(size)
        if model != size:
            tree.implied[size] = model
        suspects, pan = knowledge.marks()[Mark(puzzle.fake)], min(sizes[written[model]].pan, size // 2)
        tree.add(path, weighing := Weighing(suspects.part(0, pan), suspects.part(pan, pan)))
        pending += [((*path, each), knowledge.after(weighing, each), written[model]) for each in Outcome]
    for each in sizes:
        if each.total not in used:
            raise each.place.error_quoting("Nothing leads to “{words}”.")
    return tree
