"""A ball puzzle on a worksheet: count the answers, try the groupings, and write a plan."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress

from balance_app.balls import Method, Outcome, Plan, Puzzle, Weighing, solve
from balance_app.balls.model.information import counting_bound, patterns
from balance_app.balls.plans.group_sizes import follows_one_group
from balance_app.drawing import palette
from balance_app.drawing.lettering import Font
from balance_app.drawing.outline import headline
from balance_app.drawing.shapes import Box, Drawing, Inset, Text
from balance_app.errors import LimitError, UnsupportedError
from balance_app.export.balls.subject import BallSubject
from balance_app.export.exercise import Exercise, Finding, WorksheetParts
from balance_app.export.formats import Format
from balance_app.export.options import Options
from balance_app.export.sheet import Section, SheetBuilder
from balance_app.search import Control, Status
from balance_app.text import _
from balance_app.text.balls.cases import about
from balance_app.text.balls.plans import against, given_sentence, plan_headline, plan_reason
from balance_app.text.balls.solution import sizes_lines, words_lines
from balance_app.text.balls.statement import puzzle_statement, puzzle_title
from balance_app.text.common import sentences
from balance_app.text.instruments import outcome_name
from balance_app.text.language import pgettext
from balance_app.text.tree_lines import after_branch
from balance_app.text.wording import wording

MOST_ANSWERS = 1_000

_LARGEST_WARM_UP = 9
_MOST_GROUPINGS = 6
_DEEPEST_BLANK_TREE = 3
_MOST_BLANK_ROWS = 12
_TREE_ROW = 35
_SMALL = Font(10)
_COUNTED_WEIGHINGS = range(1, 6)


class BallParts(WorksheetParts[Puzzle, Plan]):
    has_noun = True

    def worded(self, puzzle: Puzzle, exercise: Exercise) -> AbstractContextManager[None]:
        return about(puzzle, exercise.groups)

    def title(self, puzzle: Puzzle) -> str:
        return puzzle_title(puzzle)

    def file_stem(self, puzzle: Puzzle) -> str:
        return f"{wording().noun}-{puzzle.balls}-worksheet"

    def solve(self, puzzle: Puzzle, exercise: Exercise, control: Control) -> Plan:
        method = exercise.method or Method.OPTIMAL
        return solve(puzzle, method, most_weighings=exercise.weighings, control=control)

    def finding(self, solved: Plan) -> Finding:
        return Finding(
            solved.weighings, solved.most_weighings, solved.status is Status.STOPPED, solved.optimal
        )

    def warm_ups(self, puzzle: Puzzle) -> list[Puzzle]:
        """The same rules with fewer balls. Only the number of balls decides them, so they hint at nothing."""
        if not puzzle.is_plain:
            return []
        least = 2 * puzzle.most_fakes + 1
        sizes = sorted({least, min(puzzle.balls // 3, _LARGEST_WARM_UP)})
        return [puzzle.with_balls(size) for size in sizes if least <= size < puzzle.balls]

    def warm_up_of_size(self, puzzle: Puzzle, size: int) -> Puzzle:
        return puzzle.with_balls(size)

    def introduction(self, every: Sequence[Plan], sheet: SheetBuilder) -> list[Section]:
        return [_counting_section(sheet)] if any(plan.puzzle.is_plain for plan in every) else []

    def statement(self, solved: Plan) -> list[str]:
        given = (f"{given_sentence(result)}." for result in solved.given)
        return [puzzle_statement(solved.puzzle), *given]

    def questions(self, solved: Plan, earlier: Sequence[Plan], sheet: SheetBuilder) -> list[Drawing]:
        """Count the answers, and what each first weighing leaves. That helps only under plain rules."""
        puzzle, start = solved.puzzle, solved.start
        if not puzzle.is_plain or start.solved:
            return []
        count = sheet.question(_("How many different answers are possible now?"), f"{start.answer_count:,}")
        if solved.given or solved.fixed or not puzzle.pan_size:
            return [count]
        rows = []
        for pans in _first_weighings(solved):
            left, right = (len(pan & puzzle.suspects) for pan in (pans.left, pans.right))
            name = grouping(puzzle.balls, left, right)
            if spare := 2 * len(pans.left) - left - right:
                name = _("{groups} and {count} genuine").format(groups=name, count=spare)
            sizes = [start.after(pans, outcome).answer_count for outcome in Outcome]
            rows.append([name, *(f"{size:,}" for size in sizes), 1 + counting_bound(max(sizes))])
        task = _("9(1,1,7) means 1 on each pan and 7 aside. Count the answers that each outcome leaves.")
        heads = [
            _("Groups (left, right, aside)"),
            *map(outcome_name, Outcome),
            _("So weighings in all, at least"),
        ]
        return [count, sheet.paragraph(task), sheet.table(heads, rows, shares=[2, 1, 1, 1, 2])]

    def working_space(self, solved: Plan, allowed: int | None, sheet: SheetBuilder) -> Section:
        """A table for a fixed plan, a blank tree for a short one, and otherwise ruled lines."""
        fixed = _("Each weighing must be the same whatever the earlier ones showed.") if solved.fixed else ""
        names = [_("Weighing {number}").format(number=made + 1) for made in range(min(allowed or 0, 99))]
        if solved.puzzle.digital or not 0 < len(names) <= (
            _MOST_BLANK_ROWS if fixed else _DEEPEST_BLANK_TREE
        ):
            task = _("Write your plan: what to weigh, and what to do after each outcome.")
            return Section([sheet.paragraph(sentences(task, fixed))], lines=4)
        if fixed:
            rows = [[name, "", ""] for name in names]
            table = sheet.table(["", _("Left pan"), _("Right pan")], rows, shares=[1, 3, 3])
            return Section(
                [
                    sheet.paragraph(fixed),
                    table,
                    sheet.paragraph(_("How do the outcomes tell you the answer?")),
                ],
                lines=3,
            )
        task = _(
            "Write the balls on the pans, and an answer at each end. Cross out any outcome that cannot occur."
        )
        tree = _blank_tree(names, sheet)
        return Section([sheet.paragraph(task), tree], lines=1)

    def key(
        self, solved: Plan, sheet: SheetBuilder, control: Control, *, in_words: bool
    ) -> Iterator[Section]:
        verdict = sentences(plan_headline(solved), plan_reason(solved))
        yield Section([sheet.paragraph(verdict, palette.ACCENT)])
        if solved.weighings is not None:
            steps: list[list[Drawing]] = [[]]
            for level, line in _plan_lines(solved, control, in_words=in_words):
                if not level:
                    steps.append([])
                steps[-1].append(sheet.paragraph(line, level=level))
            yield from map(Section, steps)


def in_class_notation(sizes: str) -> str:
    """Chinese textbooks write 8(3,3,2) with their own brackets and commas."""
    return sizes.translate(str.maketrans("(,)", pgettext("the marks of 8(3,3,2)", "(,)")))


def grouping(balls: int, left: int, right: int) -> str:
    """Such as 8(3,3,2): the balls, and how many are on each pan and aside."""
    groups = filter(None, (left, right, balls - left - right))
    return in_class_notation(f"{balls}({','.join(map(str, groups))})")


def _counting_section(sheet: SheetBuilder) -> Section:
    """A table of how many answers each number of weighings can tell apart."""
    question = _("A weighing can come out in three ways. How many answers can so many weighings tell apart?")
    heads = [_("Weighings"), *map(str, _COUNTED_WEIGHINGS)]
    row = [_("Answers, at most"), *map(patterns, _COUNTED_WEIGHINGS)]
    return Section(
        [sheet.paragraph(question), sheet.table(heads, [row], shares=[2] + [1] * len(_COUNTED_WEIGHINGS))]
    )


def _first_weighings(plan: Plan) -> list[Weighing]:
    """A few of different sizes, in rising order. The plan's own is among them, and does not stand out."""
    puzzle = plan.puzzle
    most = min(puzzle.pan_size, puzzle.balls // 2)
    steps = _MOST_GROUPINGS - 1
    sizes = {1 + (most - 1) * step // steps for step in range(steps + 1)} if most else set()
    by_groups = {(size, size): Weighing(range(1, size + 1), range(size + 1, 2 * size + 1)) for size in sizes}
    if plan.weighings and (own := plan.root.weighing):
        by_groups[len(own.left & puzzle.suspects), len(own.right & puzzle.suspects)] = own
    return [by_groups[groups] for groups in sorted(by_groups, key=sum)]


def _blank_tree(weighings: Sequence[str], sheet: SheetBuilder) -> Drawing:
    """A column for each of the `weighings`, then one for the answer after each outcome of the last.

    Every outcome has a cell: the shape of the solver's plan would give it away.
    """
    outcomes = [outcome_name(outcome) for outcome in Outcome]
    depth, ways, between_pans = len(weighings), len(outcomes), against(" ", " ").strip()
    wide, narrow = (sheet.width * share / (1.6 * depth + ways) for share in (1.6, 1))
    height = _TREE_ROW * ways ** (depth - 1)
    shapes: list[Box | Text] = []
    for level in range(depth):
        tall = height / ways**level
        for cell in range(ways**level):
            x, y = level * wide, cell * tall
            shapes.append(Box(x, y, wide, tall, palette.PAPER, palette.RULE))
            shapes.append(Text(x + wide / 2, y + tall / 2, between_pans, _SMALL, palette.RULE, "middle"))
            if level:
                shapes.append(Text(x + 4, y + 1, outcomes[cell % ways], _SMALL, palette.MUTED))
    shapes += [
        Box(depth * wide + way * narrow, y, narrow, _TREE_ROW, palette.PAPER, palette.RULE)
        for y in range(0, height, _TREE_ROW)
        for way in range(ways)
    ]
    ends = [_("Answer if {outcome}").format(outcome=outcome) for outcome in outcomes]
    head = sheet.table([*weighings, *ends], [], shares=[wide] * depth + [narrow] * ways)
    body = Inset(Drawing(0, 0, shapes), 0, head.height - 3)  # Over the gap that a table leaves below it.
    return Drawing(sheet.width, head.height + height, [Inset(head, 0, 0), body])


def _plan_lines(plan: Plan, control: Control, *, in_words: bool) -> list[tuple[int, str]]:
    """Each line and its indent: as sizes or in words where those can tell the plan, or else as a tree."""
    if plan.weighings and follows_one_group(plan.puzzle) and not in_words:
        with suppress(UnsupportedError):
            *chains, _note = sizes_lines(plan, control)
            note = _("An arrow follows the largest group. A smaller one is divided as shown for its size.")
            return [*((1, in_class_notation(chain)) for chain in chains), (0, note)]
    if plan.start.answer_count > MOST_ANSWERS:
        raise LimitError(
            "A worksheet has room for a puzzle with {limit:,} answers, and this has {count:,}. "
            "Use fewer balls.",
            field="format",
            limit=MOST_ANSWERS,
            count=plan.start.answer_count,
        )
    if plan.weighings:
        with suppress(UnsupportedError):
            return [(line.startswith(" "), line) for line in words_lines(plan, control)]
    root = BallSubject(plan).chosen_tree(Format.TEXT, Options(), control).root(control)
    return [(level, after_branch(entry.branch, headline(entry))) for level, entry in root.walk()]
