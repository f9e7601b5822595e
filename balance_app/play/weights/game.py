"""The moves of a game of weights or bags, and the rule that applies them."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import mul
from random import Random

from balance_app.errors import IllegalError, InputError, LimitError
from balance_app.outcomes import Outcome, Reading, Shown
from balance_app.play.history import Back, History, Move, Opening
from balance_app.play.task import Task
from balance_app.weights import BagCase, BagsPuzzle, Pans, Puzzle, WeightsPuzzle
from balance_app.weights.model.reach import Collision, Gap, Sides, check_numbers, defeat

# A game lists every load or case at each move.
MOST_LOADS = 1_000
HEAVIEST_LOAD = 10_000
MOST_WEIGHTS = 16
MOST_BAGS = 20
MOST_CASES = 1_024
LARGEST_NUMBER = 30_000


class NewWeights(Opening, frozen=True, tag="new_weights"):
    puzzle: Puzzle
    most: int | None = None
    task: Task | None = None


class Choose(Move, frozen=True, tag="choose"):
    """Change the weights, or the coins to take from each bag."""

    numbers: tuple[int, ...]
    advised: bool = False

    @property
    def is_recorded(self) -> bool:
        return self.advised


class Arrange(Move, frozen=True, tag="arrange_weights"):
    """While choosing, put a known load on the balance, or none, and move the weights."""

    load: int | None
    sides: Sides

    @property
    def is_recorded(self) -> bool:
        return False


class Try(Move, frozen=True, tag="try"):
    """Put a choice to the test. `hidden` holds a load, or else the false bags, which differ by `sign`."""

    numbers: tuple[int, ...]
    hidden: tuple[int, ...]
    sign: int = 0
    lost: tuple[int, ...] = ()
    """The indices of the weights that are lost."""


class WeighParcel(Move, frozen=True, tag="weigh_parcel"):
    sides: Sides
    advised: bool = False


class Name(Move, frozen=True, tag="name"):
    """Answer with the mass of the parcel, or with the false bags."""

    hidden: tuple[int, ...]
    advised: bool = False


class TakeHint(Move, frozen=True, tag="take_hint"):
    """Be given a hint in words."""


WeightsMove = NewWeights | Choose | Arrange | Try | WeighParcel | Name | TakeHint | Back


@dataclass(frozen=True)
class Trial:
    """A choice under test. If it can fail, what is hidden is the example that defeats it."""

    hidden: tuple[int, ...]
    sign: int
    lost: tuple[int, ...]
    defeat: Gap | Collision | None
    weighings: tuple[Sides, ...] = ()
    answer: tuple[int, ...] | None = None


@dataclass(frozen=True)
class WeightsGame:
    puzzle: Puzzle
    most: int | None
    numbers: tuple[int, ...]
    sides: Sides = ()
    """Where the weights stand. Those that it does not reach are in the tray."""
    load: int | None = None
    """On the balance. During a trial it is the hidden one."""
    trial: Trial | None = None

    @property
    def cost(self) -> int:
        return self.puzzle.cost(self.numbers)

    @cached_property
    def defeat(self) -> Gap | Collision | None:
        return defeat(self.puzzle, self.numbers)

    @property
    def obstacle(self) -> InputError | None:
        """Why the rules do not allow these numbers to be tried."""
        try:
            check_numbers(self.puzzle, self.numbers)
        except InputError as error:
            return error
        return None

    @property
    def awaits_answer(self) -> bool:
        return self.trial is not None and not (self.trial.defeat or self.is_solved)

    @property
    def is_solved(self) -> bool:
        return self.trial is not None and self.trial.answer == self.trial.hidden and len(self.possible) < 2

    @property
    def is_guessed(self) -> bool:
        """Whether the answer is one of several loads that the parcel may still be."""
        answer = self.trial.answer if self.trial else None
        return not self.is_solved and answer in [(load,) for load in self.possible]

    def balanced_by(self, sides: Sides) -> int:
        return sum(map(mul, sides, self.numbers))

    def outcome(self, load: int, sides: Sides) -> Outcome:
        """The load is on the left pan."""
        excess = load - self.balanced_by(sides)
        return Outcome(1 - (excess > 0) + (excess < 0))

    @property
    def shown(self) -> Shown | None:
        if isinstance(self.puzzle, WeightsPuzzle):
            return self.outcome(self.load or 0, self.sides)
        trial = self.trial
        return Reading(BagCase(trial.hidden, trial.sign).reading(self.numbers)) if trial else None

    @cached_property
    def possible(self) -> list[int]:
        """The loads that the parcel may still be."""
        if not (self.trial and self.load and isinstance(self.puzzle, WeightsPuzzle)):
            return []
        seen = {sides: self.outcome(self.load, sides) for sides in self.trial.weighings}
        loads = self.puzzle.each_load()
        return [load for load in loads if all(self.outcome(load, sides) is seen[sides] for sides in seen)]

    def random_try(self, random: Random) -> Try:
        if isinstance(self.puzzle, BagsPuzzle):
            return Try(self.numbers, *random.choice(list(self.puzzle.cases())))
        lost = random.sample(range(len(self.numbers)), min(self.puzzle.spare, len(self.numbers)))
        return Try(self.numbers, (random.choice(list(self.puzzle.each_load())),), lost=tuple(sorted(lost)))

    def placing_move(self, sides: Sides) -> WeighParcel | Arrange:
        return WeighParcel(sides) if self.awaits_answer else Arrange(self.load, sides)


WeightsHistory = History[WeightsMove, WeightsGame]


def check_playable(puzzle: Puzzle, most: int | None) -> None:
    if most is not None and most < 0:
        raise IllegalError("The limit cannot be negative.", field="most")
    if isinstance(puzzle, BagsPuzzle):
        if puzzle.bags > MOST_BAGS or puzzle.case_count > MOST_CASES:
            raise LimitError(
                "A game can have {bags} bags and {cases:,} cases. The command “bags” solves larger ones.",
                field="bags",
                bags=MOST_BAGS,
                cases=MOST_CASES,
            )
    elif puzzle.load_count > MOST_LOADS or puzzle.heaviest > HEAVIEST_LOAD:
        raise LimitError(
            "A game can have {loads:,} loads of up to {mass:,} g. The command “weights” solves larger ones.",
            field="loads",
            loads=MOST_LOADS,
            mass=HEAVIEST_LOAD,
        )


def weights_rule(game: WeightsGame | None, move: WeightsMove) -> WeightsGame:
    if isinstance(move, NewWeights):
        check_playable(move.puzzle, move.most)
        bags = move.puzzle.bags if isinstance(move.puzzle, BagsPuzzle) else 0
        return WeightsGame(move.puzzle, move.most, (0,) * bags)
    assert game
    match move:
        case Choose(numbers):
            return _choose(game, numbers)
        case Arrange(load, sides):
            _check_sides(game, sides, ())
            return replace(game, load=load, sides=sides, trial=None)
        case Try():
            return _try(_choose(game, move.numbers), move)
        case TakeHint():
            return game
        case Back():
            return _back(game)
    if not (game.awaits_answer and (trial := game.trial)):
        raise IllegalError("Nothing is hidden yet. Choose your numbers, and try them.")
    if isinstance(move, Name):
        return replace(game, trial=replace(trial, answer=move.hidden))
    _check_sides(game, move.sides, trial.lost)
    weighings = *trial.weighings, move.sides
    return replace(game, sides=move.sides, trial=replace(trial, weighings=weighings, answer=None))


def _choose(game: WeightsGame, numbers: tuple[int, ...]) -> WeightsGame:
    """A choice may be unfinished, but never so large that it could not be shown."""
    if max(numbers, default=0) > LARGEST_NUMBER:
        raise LimitError("The limit for a number is {limit:,}.", limit=LARGEST_NUMBER)
    if isinstance(game.puzzle, BagsPuzzle):
        check_numbers(game.puzzle, numbers)
    elif len(numbers) > MOST_WEIGHTS:
        raise LimitError("A game can have {limit} weights.", limit=MOST_WEIGHTS)
    elif min(numbers, default=1) < 1:
        raise IllegalError("Choose at least one weight, of 1 g or more.")
    return WeightsGame(game.puzzle, game.most, numbers)


def _check_sides(game: WeightsGame, sides: Sides, lost: tuple[int, ...]) -> None:
    puzzle = game.puzzle
    fits = len(sides) == len(game.numbers) and set(sides) <= {-1, 0, 1}
    if not (fits and isinstance(puzzle, WeightsPuzzle)) or any(sides[at] for at in lost):
        raise IllegalError("You have no such weight.")
    if puzzle.pans is Pans.ONE and -1 in sides:
        raise IllegalError("No weight may stand beside the load.")
    if puzzle.per_pan is not None and max(sides.count(1), sides.count(-1)) > puzzle.per_pan:
        raise IllegalError("Too many weights: the limit for a pan is {limit:,}.", limit=puzzle.per_pan)


def _try(game: WeightsGame, move: Try) -> WeightsGame:
    puzzle, hidden, sign, lost = game.puzzle, move.hidden, move.sign, move.lost
    if game.obstacle:
        raise game.obstacle
    if isinstance(puzzle, BagsPuzzle):
        allowed = not lost and BagCase(hidden, sign) in puzzle.cases()
    else:
        can_be_lost = len(lost) <= puzzle.spare and set(lost) <= set(range(len(game.numbers)))
        allowed = can_be_lost and len(hidden) == 1 and hidden[0] in puzzle.each_load()
    if not allowed:
        raise IllegalError("The rules of this puzzle do not allow that case.")
    if isinstance(game.defeat, Gap):
        hidden, lost = (game.defeat.load,), game.defeat.lost
    elif game.defeat:
        hidden, sign = game.defeat.first
    load = hidden[0] if isinstance(puzzle, WeightsPuzzle) else None
    return replace(game, load=load, trial=Trial(hidden, sign, lost, game.defeat))


def _back(game: WeightsGame) -> WeightsGame:
    """Take back the last weighing, or else the trial, or else the last number."""
    if game.trial and game.trial.weighings:
        earlier = game.trial.weighings[:-1]
        trial = replace(game.trial, weighings=earlier, answer=None)
        return replace(game, sides=earlier[-1] if earlier else (), trial=trial)
    if game.trial:
        return _choose(game, game.numbers)
    if isinstance(game.puzzle, WeightsPuzzle):
        return _choose(game, game.numbers[:-1])
    last = max((at for at, coins in enumerate(game.numbers) if coins), default=0)
    return _choose(game, (*game.numbers[:last], *[0] * (len(game.numbers) - last)))
