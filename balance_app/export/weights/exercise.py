"""Weights or bags on a worksheet: what a few numbers can do, and then the pupil's own choice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from balance_app.drawing import instruments, palette
from balance_app.drawing.scenes import empty_balance
from balance_app.drawing.shapes import Drawing, abreast, gap, stacked
from balance_app.errors import InputError
from balance_app.export.exercise import Exercise, Finding, WorksheetParts
from balance_app.export.sheet import Section, SheetBuilder
from balance_app.export.weights.listing import added, placings
from balance_app.export.weights.pictures import loaded_scale
from balance_app.export.weights.subject import file_stem
from balance_app.search import Control, Status
from balance_app.text import _, ngettext
from balance_app.text.common import sentences
from balance_app.text.weights import statement
from balance_app.text.weights.cells import reading_text
from balance_app.text.weights.results import headline, reason_lines
from balance_app.weights import BagsPuzzle, Fake, Least, Pans, Puzzle, Result, WeightsPuzzle, solve

_TRIAL_WEIGHTS = 2, 5
_TRIAL_TAKES = 1, 2, 2
_ALIKE_BAGS = 2, 3
_BESIDE_PICTURE = 20
_EXAMPLES = 4
_BAGS_IN_A_ROW = 12
_MOST_BAGS_IN_TABLE = 36


class WeightsParts(WorksheetParts[Puzzle, Result]):
    def title(self, puzzle: Puzzle) -> str:
        return statement.title(puzzle)

    def file_stem(self, puzzle: Puzzle) -> str:
        return f"{file_stem(puzzle)}-worksheet"

    def solve(self, puzzle: Puzzle, exercise: Exercise, control: Control) -> Result:
        return solve(puzzle, exercise.weighings, control=control)

    def finding(self, solved: Result) -> Finding:
        needed = solved.cost if solved.status is Status.SOLVED else None
        return Finding(needed, solved.most, solved.status is Status.STOPPED, solved.optimal)

    def warm_ups(self, puzzle: Puzzle) -> list[Puzzle]:
        """Under the same rules: as many loads as two and then three plain weights reach, or a few bags."""
        if isinstance(puzzle, BagsPuzzle):
            fewest = 3 if puzzle.fake_counts[0] < 2 else puzzle.fake_counts[0] + 2
            sizes, size = [fewest], puzzle.bags
        else:
            sizes = [3, 7] if puzzle.pans is Pans.ONE or puzzle.spare else [3, 9] if puzzle.infer else [4, 13]
            size = puzzle.load_count
        found = []
        for each in sizes:
            with suppress(InputError):  # Too few bags for so many false ones.
                found += [self.warm_up_of_size(puzzle, each)] if each < size else []
        return found

    def warm_up_of_size(self, puzzle: Puzzle, size: int) -> Puzzle:
        if isinstance(puzzle, BagsPuzzle):
            return replace(puzzle, bags=size)
        return replace(puzzle, loads=f"1-{size}" if size else "0", total=puzzle.total and size)

    def statement(self, solved: Result) -> list[str]:
        return [statement.statement(solved.puzzle)]

    def limit_sentence(self, puzzle: Puzzle, allowed: int) -> str:
        return statement.limit_sentence(puzzle, allowed)

    def fewest_question(self, puzzle: Puzzle) -> str:
        if isinstance(puzzle, WeightsPuzzle):
            return _("What is the fewest weights that will do?")
        if puzzle.least is Least.TOTAL:
            return _("What is the fewest coins in all that will do?")
        return _("How low can you keep the most coins that you take from one bag?")

    def fewest_option(self, puzzle: Puzzle) -> str:
        return (
            _("Ask for the fewest weights")
            if isinstance(puzzle, WeightsPuzzle)
            else _("Ask for the fewest coins")
        )

    def introduction(self, every: Sequence[Result], sheet: SheetBuilder) -> list[Section]:
        """A choice that fails, to be tried out once for each instrument."""
        puzzles = [each.puzzle for each in every]
        weights = [each for each in puzzles if isinstance(each, WeightsPuzzle)]
        bags = [each for each in puzzles if isinstance(each, BagsPuzzle)]
        trials = [_weights_trial(each.pans, sheet) for each in weights[:1]]
        return trials + [_bags_trial(each, sheet) for each in bags[:1]]

    def working_space(self, solved: Result, allowed: int | None, sheet: SheetBuilder) -> Section:
        return Section(_choice(solved, sheet), lines=1)

    def key(
        self, solved: Result, sheet: SheetBuilder, control: Control, *, in_words: bool
    ) -> Iterator[Section]:
        if solved.status is Status.SOLVED:
            yield Section(_choice(solved, sheet))
        yield Section(
            [sheet.paragraph(line, palette.ACCENT) for line in (headline(solved), *reason_lines(solved))]
        )


def _weights_trial(pans: Pans, sheet: SheetBuilder) -> Section:
    puzzle = WeightsPuzzle(f"1-{sum(_TRIAL_WEIGHTS)}", pans)
    placed = placings(puzzle, _TRIAL_WEIGHTS)
    assert placed
    task = _("Try it first with a {small} g and a {large} g weight. Tick each load that they can balance.")
    where = statement.where_sentence(pans)
    loads, picture = list(puzzle.each_load()), empty_balance(sheet.width * 0.25)
    beside = sheet._replace(width=sheet.width - picture.width - _BESIDE_PICTURE)
    parts = [
        beside.paragraph(sentences(task.format(small=_TRIAL_WEIGHTS[0], large=_TRIAL_WEIGHTS[1]), where)),
        beside.table(
            [_("{mass} g").format(mass=load) for load in loads],
            [["✓" if load in placed.masses else "✗" for load in loads]],
            given=0,
        ),
    ]
    return Section([gap(8), abreast([stacked(parts), picture], _BESIDE_PICTURE)])


def _bags_trial(puzzle: BagsPuzzle, sheet: SheetBuilder) -> Section:
    trial = BagsPuzzle(len(_TRIAL_TAKES), Fake.HEAVY if puzzle.fake is Fake.HEAVY else Fake.LIGHT)
    task = _(
        "Try it first with three bags, of which one is false. Take {takes} coins from them. The scale shows "
        "by how many grams they are too heavy (+) or too light (−). Each false coin is out by 1 g."
    )
    cases = list(trial.cases())
    heads = [_("If…"), *map(statement.case_phrase, cases)]
    row = [_("the scale reads"), *(reading_text(case.reading(_TRIAL_TAKES)) for case in cases)]
    picture = loaded_scale(_TRIAL_TAKES).scaled(sheet.width * 0.3 / instruments.WIDTH)
    beside = sheet._replace(width=sheet.width - picture.width - _BESIDE_PICTURE)
    parts = [
        beside.paragraph(task.format(takes=statement.listed(_TRIAL_TAKES))),
        beside.table(heads, [row]),
        beside.question(_("Which bags can this reading not tell apart?"), statement.listed(_ALIKE_BAGS)),
    ]
    return Section([abreast([stacked(parts), picture], _BESIDE_PICTURE)])


def _choice(solved: Result, sheet: SheetBuilder) -> list[Drawing]:
    """Blanks for the numbers, and for a few uses of them. A puzzle that has no answer gets the same."""
    puzzle, numbers = solved.puzzle, solved.numbers or ()
    if isinstance(puzzle, BagsPuzzle):
        return _takes(puzzle, numbers, sheet)
    chosen = sheet.table([_("My weights (g)")], [[statement.listed(numbers)]], given=0)
    if puzzle.infer:
        return [chosen]
    loads = _spread(puzzle)
    left = sorted(numbers)[: len(numbers) - puzzle.spare]
    placed = placings(replace(puzzle, loads=" ".join(map(str, loads))), left) if sheet.answers else None
    pans = [(placed and placed.pans(load)) or ([], []) for load in loads]
    rows = [[_("Beside the load"), *(added(beside) or "–" for beside, _opposite in pans)]] * (
        puzzle.pans is Pans.BOTH
    )
    rows.append([_("On the other pan"), *(added(opposite) or "–" for _beside, opposite in pans)])
    loss = ngettext(
        "Now your heaviest weight is lost. Balance these loads with the others.",
        "Now your {count} heaviest weights are lost. Balance these loads with the others.",
        puzzle.spare,
    )
    lost = [sheet.paragraph(loss.format(count=puzzle.spare))] if puzzle.spare else []
    return [chosen, *lost, sheet.table([_("Load (g)"), *map(str, loads)], rows)]


def _spread(puzzle: WeightsPuzzle) -> list[int]:
    """A few loads, spread evenly. They do not depend on the answer, so they cannot give it away."""
    places = sorted({puzzle.load_count * (2 * turn + 1) // (2 * _EXAMPLES + 1) for turn in range(_EXAMPLES)})
    loads = []
    for place in places:
        for run in puzzle.runs:
            if place < len(run):
                loads.append(run[place])
                break
            place -= len(run)
    return loads


def _takes(puzzle: BagsPuzzle, takes: Sequence[int], sheet: SheetBuilder) -> list[Drawing]:
    if puzzle.bags > _MOST_BAGS_IN_TABLE:
        return [sheet.table([_("Coins to take from each bag")], [[statement.listed(takes)]], given=0)]
    tables = []
    for first in range(0, puzzle.bags, _BAGS_IN_A_ROW):
        bags = range(first, min(first + _BAGS_IN_A_ROW, puzzle.bags))
        counts = [takes[bag] if sheet.answers else 0 for bag in bags]
        rows = [[_("Coins to take"), *counts]]
        if puzzle.fake_counts[-1] == len(puzzle.signs) == 1:
            rows.append(
                [_("Reading if it is false"), *(reading_text(puzzle.signs[0] * each) for each in counts)]
            )
        heads = [_("Bag"), *(str(bag + 1) for bag in bags)]
        tables.append(sheet.table(heads, rows, shares=[3, *[1] * len(bags)]))
    return tables
