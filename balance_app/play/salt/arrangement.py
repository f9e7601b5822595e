"""Where the weights and heaps stand: in the tray, on the pans or in the bowls."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from fractions import Fraction
from itertools import chain
from typing import Self

import msgspec

from balance_app.errors import IllegalError
from balance_app.play.place import Place
from balance_app.salt import Masses, Pan, Position, Rules, SaltPuzzle, Step
from balance_app.salt.model.moves import without


class Kind(StrEnum):
    WEIGHT = auto()
    BAG = auto()
    HEAP = auto()
    CUP = auto()
    """An empty cup. It is shown where a step shares a pan, and goes when anything is moved."""
    BOWL = auto()
    """It has its target's mass, and that target's place in the list as its `copy`."""


class Thing(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A weight, heap, cup or bowl, or the bag. `copy` tells apart those of one kind and mass."""

    kind: Kind
    mass: Fraction = Fraction(0)
    copy: int = 0


def things_of(kind: Kind, masses: Iterable[Fraction]) -> list[Thing]:
    return [Thing(kind, mass, copy) for mass, count in Counter(masses).items() for copy in range(count)]


def heaps_in(things: Iterable[Thing]) -> Masses:
    """The masses of the heaps among `things`, sorted."""
    return tuple(sorted(thing.mass for thing in things if thing.kind is Kind.HEAP))


@dataclass(frozen=True)
class Arrangement:
    """The place of every thing. What is neither on a pan nor in a bowl is in the tray."""

    puzzle: SaltPuzzle
    position: Position
    on_pans: Mapping[Thing, Place] = field(default_factory=dict)
    chosen_source: Thing | None = None
    poured: frozenset[Thing] = frozenset()
    """The salt that has just balanced the pans. It goes to the tray when anything is moved."""
    in_bowls: Mapping[int, Masses] = field(default_factory=dict)
    """The heaps in each bowl that has any. They stay heaps of the position, so they can be taken back."""

    @property
    def loose(self) -> Masses:
        """The heaps that are in no bowl."""
        return without(self.position.heaps, chain(*self.in_bowls.values()))

    @property
    def bowls(self) -> tuple[Masses, ...]:
        """What each target's bowl holds."""
        return tuple(self.in_bowls.get(index, ()) for index in range(len(self.puzzle.targets)))

    @property
    def things(self) -> list[Thing]:
        bag = [Thing(Kind.BAG)] if self.puzzle.total is None else []
        weights = things_of(Kind.WEIGHT, sorted(self.puzzle.weights))
        cups = [thing for thing in self.on_pans if thing.kind is Kind.CUP]
        return weights + bag + things_of(Kind.HEAP, self.loose) + cups

    @property
    def in_cups(self) -> frozenset[Thing]:
        """The salt that was just poured, if cups keep it apart from a heap on the same pan."""
        beside = {self.on_pans[thing] for thing in self.on_pans if self._is_standing_heap(thing)}
        return self.poured if any(self.on_pans[salt] in beside for salt in self.poured) else frozenset()

    @property
    def sources(self) -> list[Thing]:
        """The salt that can be poured: the bag, and the heaps that are not in use as weights."""
        salt = (thing for thing in self.things if thing.kind in (Kind.HEAP, Kind.BAG))
        return [thing for thing in salt if not self._is_standing_heap(thing)]

    @property
    def source(self) -> Thing | None:
        """The salt with the scoop in it: a hint's choice, or else the most salt that the rules allow."""
        sources = self.sources
        if self.chosen_source in sources:
            return self.chosen_source
        allowed = self.position.fresh if self.puzzle.rules is Rules.SPLIT else self.position.heaps
        return max(
            sources, key=lambda salt: (salt.kind is Kind.BAG, salt.mass in allowed, salt.mass), default=None
        )

    @property
    def unlike_bowls(self) -> list[int]:
        """The index of each bowl, but only the first of those that ask for and hold the same."""
        bowls = list(zip(self.puzzle.targets, self.bowls, strict=True))
        return [bowls.index(bowl) for bowl in dict.fromkeys(bowls)]

    def obvious_bowl(self, heaps: Masses) -> int | None:
        """The index of a bowl that these heaps fill, or of the only one with room for them."""
        spare = {at: self.puzzle.targets[at] - sum(self.bowls[at] + heaps) for at in self.unlike_bowls}
        fitting = sorted((room, at) for at, room in spare.items() if room >= 0)
        return fitting[0][1] if len(fitting) == 1 or 0 in spare.values() else None

    def place_of(self, thing: Thing) -> Place:
        return self.on_pans.get(thing, Place.TRAY)

    def on(self, place: Place) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if self.place_of(thing) is place)

    def pan(self, place: Place) -> Pan:
        standing = self.on(place)
        return Pan(
            tuple(thing.mass for thing in standing if thing.kind is Kind.WEIGHT),
            tuple(thing.mass for thing in standing if thing.kind is Kind.HEAP),
        )

    @property
    def left_excess(self) -> Fraction:
        """By how much the left pan is heavier; negative if it is lighter."""
        return self.pan(Place.LEFT).standing - self.pan(Place.RIGHT).standing

    def moved(self, things: Iterable[Thing] = (), place: Place = Place.TRAY) -> Self:
        """With `things` at `place`. Salt that was just poured goes to the tray, and cups are taken away."""
        on_pans = {**self.on_pans, **dict.fromkeys(self.poured, Place.TRAY), **dict.fromkeys(things, place)}
        kept = {
            thing: at for thing, at in on_pans.items() if at is not Place.TRAY and thing.kind is not Kind.CUP
        }
        return replace(self, on_pans=kept, poured=frozenset())

    def as_given(self, left: Sequence[Thing], right: Sequence[Thing], source: Thing | None) -> Self:
        """With just these things on the pans, and the scoop in `source`; or `IllegalError`."""
        on_pans = dict.fromkeys(left, Place.LEFT) | dict.fromkeys(right, Place.RIGHT)
        if Thing(Kind.BAG) in on_pans:
            raise IllegalError(
                "The bag cannot stand on a pan, since its mass is unknown. "
                "Put a weight on one pan, and pour from the bag into the other."
            )
        in_bowls = self.bowls_without(heaps_in({*on_pans, source} if source else on_pans))
        arranged = replace(self, on_pans=on_pans, chosen_source=source, poured=frozenset(), in_bowls=in_bowls)
        if len(on_pans) < len(left) + len(right) or not {*on_pans, source} <= {*arranged.things, None}:
            raise IllegalError("Only the weights and heaps on the table can be used, each in one place.")
        return arranged

    def with_bowls(self, bowls: Sequence[Masses]) -> Self:
        """With these heaps in the bowls; or `IllegalError`."""
        targets = self.puzzle.targets
        if len(bowls) != len(targets) or Counter(chain(*bowls)) - Counter(self.position.heaps):
            raise IllegalError("Only the heaps on the table can go into the bowls, each into one.")
        if any(sum(heaps) > target for heaps, target in zip(bowls, targets, strict=True)):
            raise IllegalError("That is more salt than the bowl asks for.")
        filled = {index: tuple(sorted(heaps)) for index, heaps in enumerate(bowls) if heaps}
        return self.changed(self.position, filled)

    def changed(self, position: Position, in_bowls: Mapping[int, Masses]) -> Self:
        """With the heaps of another `position`. What stands on the pans stays there, if it still exists."""
        swept = self.moved()
        bare = replace(swept, position=position, in_bowls=in_bowls, chosen_source=None)
        return bare._with_pans(swept.pan(Place.LEFT), swept.pan(Place.RIGHT))

    def bowls_without(self, needed: Masses) -> Mapping[int, Masses]:
        """What is left in the bowls once enough of them are tipped out to free these heaps."""
        kept = dict(self.in_bowls)
        for index, heaps in self.in_bowls.items():
            lacking = Counter(needed) - Counter(without(self.position.heaps, chain(*kept.values())))
            if lacking.keys() & heaps:
                del kept[index]
        return kept

    def ready_for(self, step: Step) -> Self:
        """With the pans loaded for a solver's `step`, and the scoop in the heap or bag that it takes."""
        freed = replace(
            self.moved(), in_bowls=self.bowls_without(step.take + step.left.heaps + step.right.heaps)
        )
        loaded = freed._with_pans(step.left, step.right)
        source = next(salt for salt in loaded.sources if salt.mass == (step.taken or 0))
        ready = replace(loaded, chosen_source=source)
        return ready._with_empty_cups([Place.LEFT, Place.RIGHT]) if step.shares_a_pan else ready

    def just_after(self, step: Step) -> Self:
        """The pans at the end of `step`, which led to this position. The salt poured is a heap by then."""
        left, right = (
            Pan(pan.weights, (*pan.heaps, pan.poured) if pan.poured else pan.heaps)
            for pan in (step.left, step.right)
        )
        loaded = self._with_pans(left, right)
        last_on = {place: thing for thing, place in loaded.on_pans.items()}
        poured = {Place.LEFT: step.left.poured, Place.RIGHT: step.right.poured}
        return replace(
            loaded._with_empty_cups(place for place in poured if step.shares_a_pan and not poured[place]),
            poured=frozenset(last_on[place] for place in poured if poured[place]),
        )

    def _is_standing_heap(self, thing: Thing) -> bool:
        return thing.kind is Kind.HEAP and thing in self.on_pans and thing not in self.poured

    def _with_empty_cups(self, places: Iterable[Place]) -> Self:
        cups = {Thing(Kind.CUP, copy=copy): place for copy, place in enumerate(places)}
        return replace(self, on_pans={**self.on_pans, **cups})

    def _with_pans(self, left: Pan, right: Pan) -> Self:
        spare = self.things
        on_pans = {}
        for place, pan in ((Place.LEFT, left), (Place.RIGHT, right)):
            for kind, masses in ((Kind.WEIGHT, pan.weights), (Kind.HEAP, pan.heaps)):
                for mass in masses:
                    if thing := next(
                        (each for each in spare if (each.kind, each.mass) == (kind, mass)), None
                    ):
                        spare.remove(thing)
                        on_pans[thing] = place
        return replace(self, on_pans=on_pans)
