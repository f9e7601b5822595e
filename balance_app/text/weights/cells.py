"""What a choice of numbers does for each load, or at each reading: the cells of the number line, in words."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from balance_app.text.common import sentences
from balance_app.text.language import _, ngettext
from balance_app.text.weights.statement import case_phrase, defeat_sentence
from balance_app.weights import BagCase, BagsPuzzle, Fake, Puzzle, WeightsPuzzle
from balance_app.weights.model.numbers import merged, runs_text
from balance_app.weights.model.reach import Collision, balanced_masses, gaps, readings


class State(Enum):
    BALANCED = auto()
    INFERRED = auto()
    """It cannot be balanced, but it can be told from the other loads."""
    UNTIL_LOSS = auto()
    """It can be weighed, but not after some loss of weights."""
    MISSED = auto()
    ONE_CASE = auto()
    SEVERAL_CASES = auto()

    @property
    def works(self) -> bool:
        return self in (State.BALANCED, State.INFERRED, State.ONE_CASE)


class Cell(NamedTuple):
    value: int
    """The load, or the reading."""
    state: State
    words: str
    label: str
    notes: tuple[str, ...] = ()
    """The cases that give a reading: in full, and then in fewer letters."""


def cells(puzzle: Puzzle, numbers: Sequence[int | None], most: int | None = None) -> list[Cell]:
    """The choice may be short, or have `None` in it. A case has no reading until its bags have numbers."""
    if isinstance(puzzle, WeightsPuzzle):
        return list(islice(_loads(puzzle, [number for number in numbers if number]), most))
    return list(islice(_readings(puzzle, numbers), most))


def state_name(state: State) -> str:
    return {
        State.BALANCED: _("can be balanced"),
        State.INFERRED: _("can be worked out"),
        State.UNTIL_LOSS: _("a loss can spoil it"),
        State.MISSED: _("cannot be weighed"),
        State.ONE_CASE: _("the reading, and the false bags"),
        State.SEVERAL_CASES: _("cases that read the same"),
    }[state]


def reading_text(reading: int) -> str:
    """As the scale shows it, without the unit."""
    return f"{reading:+}".replace("-", "−") if reading else "±0"


def _loads(puzzle: WeightsPuzzle, weights: Sequence[int]) -> Iterator[Cell]:
    failures, masses = gaps(puzzle, weights), f"{balanced_masses(puzzle, weights):b}"[::-1]
    for load in puzzle.each_load():
        if gap := failures.get(load):
            state, words = State.UNTIL_LOSS if gap.lost else State.MISSED, defeat_sentence(gap, weights)
        else:
            if masses[load : load + 1] == "1":
                state, template = State.BALANCED, _("These weights can balance a load of {load:,} g.")
            else:
                state = State.INFERRED
                template = _("These weights cannot balance {load:,} g, but can tell it from the other loads.")
            spare = ngettext(
                "It can still be weighed if any one is lost.",
                "It can still be weighed if any {count} are lost.",
                puzzle.spare,
            )
            words = sentences(template, spare if puzzle.spare else "").format(load=load, count=puzzle.spare)
        yield Cell(load, state, words, str(load))


def _readings(puzzle: BagsPuzzle, numbers: Sequence[int | None]) -> Iterator[Cell]:
    chosen = {bag for bag, take in enumerate(numbers, 1) if take is not None}
    takes = [take or 0 for take in numbers] + [0] * puzzle.bags
    found = readings(puzzle, takes)
    for reading in sorted(found) if puzzle.fake is Fake.EITHER else found:
        cases, label = (
            [case for case in found[reading] if chosen.issuperset(case.bags)],
            reading_text(reading),
        )
        if len(cases) == 1:
            words = _("The scale reads {reading} g only when {case}.")
            words = words.format(reading=label, case=case_phrase(cases[0]))
            yield Cell(reading, State.ONE_CASE, words, label, _notes(puzzle, cases))
        elif cases:
            in_all = _("{count:,} cases give this reading.").format(count=len(cases)) if cases[2:] else ""
            words = sentences(defeat_sentence(Collision(cases[0], cases[1], reading), takes), in_all)
            yield Cell(reading, State.SEVERAL_CASES, words, label, _notes(puzzle, cases))


def _notes(puzzle: BagsPuzzle, cases: Sequence[BagCase]) -> tuple[str, ...]:
    if len(cases) == 1:
        bags, in_full = _brief(cases[0]), ",".join(map(str, cases[0].bags))
        named = puzzle.fake_counts[-1] == len(cases[0].bags) == 1
        return (_("bag {bags}").format(bags=bags), bags) if named else (in_full or bags, bags)
    counted = ngettext("{count:,} case", "{count:,} cases", len(cases)).format(count=len(cases))
    # At a reading of 0, one bag may be light or heavy.
    if len(cases) > 3 or len({case.bags for case in cases}) < len(cases):
        return (counted,)
    return _(" or ").join(map(_brief, cases)), counted


def _brief(case: BagCase) -> str:
    runs = merged(range(bag, bag + 1) for bag in case.bags)
    return ",".join(runs_text([run]) if run[2:] else ",".join(map(str, run)) for run in runs) or _("none")
