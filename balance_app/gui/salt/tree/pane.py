"""The tree of weighings beside the balance. It follows the game, and marks no solution until asked."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from balance_app.export.salt.subject import SaltSubject
from balance_app.gui.common.search_runner import SearchRunner
from balance_app.gui.common.widgets import STRETCH, Note, Tone, button, column, export_buttons, row
from balance_app.gui.salt.step_list import StepList, needs_entry, passage_entry, recipe_entries
from balance_app.gui.salt.tree.items import NodeItem
from balance_app.gui.salt.tree.view import TreeView
from balance_app.play.analysis import NoAnswerError, NotYetError
from balance_app.play.salt.analysis import SaltAnalysis
from balance_app.play.salt.tree_search import FoundRows, Path, Row, TreeSearch, tree_for
from balance_app.salt import (
    MOST_WEIGHINGS,
    Numbering,
    Rules,
    SaltNode,
    SaltPuzzle,
    SaltResult,
    SaltTree,
    Solution,
    load_presets,
)
from balance_app.search import Status
from balance_app.text import _
from balance_app.text.common import sentences
from balance_app.text.salt.results import orders_sentence, result_text
from balance_app.text.salt.ways import Way
from balance_app.text.salt.weighings import levels_sentence, mass_text

_MOST_KEPT_OPEN = 40
_WEIGHING_LINES, _RECIPE_LINES = 7, 9
_TONES = {Status.SOLVED: Tone.PLAIN, Status.IMPOSSIBLE: Tone.ERROR, Status.STOPPED: Tone.PLAIN}


@dataclass
class _Missing:
    """What the tree on screen still lacks, the most urgent first."""

    more_below: list[NodeItem] = field(default_factory=list)
    """The rows whose next children were asked for, the latest last."""
    all_below: SaltNode | None = None
    """The node that is to be expanded fully."""
    first_rows: tuple[Path, ...] | None = None
    """For a new tree, the paths that are to be open besides its top levels."""
    game_row: bool = False
    """Whether the row of the game's position is yet to be found."""
    counts: frozenset[Row] | None = None
    """The rows whose solutions are to be counted."""


class TreePane(QWidget):
    """The tree, with the solver's verdict above it and the chosen weighing below it."""

    chosen = Signal(object)
    """The weighings that lead to the position that is to go on the balance."""
    export_wanted = Signal()
    copy_wanted = Signal()

    def __init__(self, runner: SearchRunner[SaltAnalysis]) -> None:
        super().__init__()
        self.levels: list[int] = []
        self._runner = runner
        self._puzzle: SaltPuzzle | None = None
        self._search: TreeSearch | None = None
        self._shown: tuple[SaltPuzzle, int | None, SaltResult | None] | None = None
        self._followed: Path | None = None
        self._game_row: Path | None = None
        """The row that stands for all of the `_followed` weighings, if there is one."""
        self._numbering = Numbering(())
        self._solvers_way: Solution | None = None
        self._missing = _Missing()
        self._levels_wanted = False
        self.marked = QCheckBox(_("Show the solutions"))
        self.wide = QCheckBox(_("Show every weighing"))
        self.verdict, self.remark, self.note = Note(), Note(), Note(tone=Tone.MUTED)
        self.view = TreeView()
        self.step_list = StepList(
            _("The chosen weighing"), _("Click a row to put that position on the balance.")
        )
        self.next_button = button(_("Next solution"), self._go_to_next_solution)
        self._again = button(_("Search again"), self._search_again, _("Search with no time limit"))
        expand = button(_("Expand all"), self._expand_all)
        buttons = row(self.wide, STRETCH, self._again, self.next_button, expand)
        top = row(self.marked, STRETCH, export_buttons(self.copy_wanted.emit, self.export_wanted.emit))
        layout = column(top, self.verdict, self.view, self.remark, self.step_list, self.note, buttons)
        layout.setStretchFactor(self.view, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)
        self.next_button.hide()
        self._again.hide()
        for switch in self.marked, self.wide:
            switch.clicked.connect(runner.refresh)
        self.view.more_wanted.connect(self._fetch_more)
        self.view.all_wanted.connect(self._expand_below)
        self.view.chosen.connect(self._choose)
        self.view.moved.connect(self._describe_row)

    def take_over(self, old: Self) -> None:
        self.marked.setChecked(old.marked.isChecked())
        self.wide.setChecked(old.wide.isChecked())

    def follow_puzzle(self, puzzle: SaltPuzzle) -> None:
        """Choose the rules for a new puzzle's tree. The classic starts with its small split tree."""
        if puzzle != self._puzzle:
            self._puzzle, free = puzzle, puzzle.rules is Rules.FREE
            self.wide.setChecked(free and puzzle != load_presets()["classic"].puzzle)
            self.wide.setEnabled(free and puzzle.total is not None)

    @property
    def puzzle(self) -> SaltPuzzle:
        """The puzzle whose tree is shown: the game's, under split rules unless every weighing is shown."""
        assert self._puzzle
        return self._puzzle if self.wide.isChecked() else replace(self._puzzle, rules=Rules.SPLIT)

    def subject(self, result: SaltResult) -> SaltSubject:
        """The tree for export. Its chosen solution is that on the current row, or else the first."""
        tree, current = tree_for(result), self.view.current_row if self._shows(result.puzzle) else None
        rows = [item.node for item in self.view.rows_on_show()] if current and tree else []
        expanded = [node for node in rows if tree and 0 < len(node.steps) <= tree.depth]
        counted = current and tree and len(self.levels) == tree.depth
        chosen = (current and current.node.solution) or next(iter(result.solutions), None)
        return SaltSubject(result, tree, expanded, self.levels if counted else None, chosen)

    def _shows(self, puzzle: SaltPuzzle) -> bool:
        return self._shown is not None and self._shown[0] == puzzle

    def show_analysis(self, analysis: SaltAnalysis) -> None:
        self._show_tree(analysis)
        self._solvers_way = analysis.solvers_way
        self._describe_row()

    def _show_tree(self, analysis: SaltAnalysis) -> None:
        game, result = analysis.game, self._show_verdict(analysis)
        if (shown := (self.puzzle, game.most_weighings, result)) != self._shown:
            self._rebuild(*shown)
            self._shown = shown
        if game.steps != self._followed:
            self._followed, self._game_row, self._missing.game_row = game.steps, None, True
            self._remark("")
        try:
            self._show_missing_rows(analysis)
            # Counting is slow, and need not hold up the list of solutions.
            with suppress(NotYetError):
                self._show_missing_counts(analysis)
        except NotYetError:
            return
        except NoAnswerError as error:
            self._give_up(str(error))
        with suppress(NoAnswerError):
            if result:
                self._show_listed(analysis.fullest_result(self.puzzle))

    def _show_verdict(self, analysis: SaltAnalysis) -> SaltResult | None:
        """Say how the solver's search stands. Returns its result if it has one and solutions are marked."""
        result, problem = None, ""
        try:
            result = analysis.result(self.puzzle) if self.marked.isChecked() else None
        except NoAnswerError as error:
            problem = str(error)
            self.verdict.say(problem or _("Searching for the fewest weighings…"), Tone.MUTED)
        if result:
            self.verdict.say(result_text(result), _TONES[result.status])
        stopped = result.status is Status.STOPPED if result else bool(problem)
        self.verdict.setVisible(self.marked.isChecked())
        self._again.setVisible(stopped)
        return None if stopped else result

    def _rebuild(self, puzzle: SaltPuzzle, most: int | None, result: SaltResult | None) -> None:
        """Start a new tree. If the puzzle is the same, the rows that were open will be opened again."""
        tree = (result and tree_for(result)) or SaltTree(puzzle, MOST_WEIGHINGS if most is None else most)
        was_open = self.view.rows_on_show() if self._shows(puzzle) else ()
        ways = [
            item.node.steps for item in was_open if item.isExpanded() and len(item.node.steps) < tree.depth
        ]
        self._search = TreeSearch(tree, marked=result is not None)
        self._followed, self._numbering = None, Numbering(())
        self.levels, self._levels_wanted = [], bool(result) or most is not None
        self.view.show_root(tree, result)
        self.next_button.hide()
        for solution in result.solutions[:1] if result else ():
            self.view.pin_solution(tree.path(solution.steps))
            ways.insert(0, solution.steps)
        self._missing = _Missing(first_rows=tuple(ways[:_MOST_KEPT_OPEN]))
        self._show_note()

    def _show_listed(self, listed: SaltResult) -> None:
        """Number the solutions, now that all the shortest have been listed."""
        assert self._search
        self.verdict.say(
            sentences(result_text(listed), orders_sentence(listed.numbering)), _TONES[listed.status]
        )
        if listed.numbering.solutions and listed.numbering is not self._numbering:
            self._numbering = listed.numbering
            self.view.show_numbers(listed.numbering)
            self.next_button.show()

    def _show_note(self) -> None:
        narrow = _(
            "Each row here shares one of the two newest heaps between the pans, "
            "in multiples of {grain} (the split rules)."
        )
        puzzle, counts = self.puzzle, levels_sentence(self.levels) if self.levels else ""
        leaves_out = puzzle.rules is Rules.SPLIT
        self.note.setText(
            sentences(narrow.format(grain=mass_text(puzzle.grain, puzzle.unit)) if leaves_out else "", counts)
        )
        self.note.setVisible(bool(self.note.text()))

    def _describe_row(self) -> None:
        """A marked solution gets its whole recipe, and any other row its own weighing and the reason."""
        if not (self._search and (item := self.view.current_row)):
            return
        puzzle, marked, steps = self._search.tree.puzzle, self._search.marked, item.node.steps
        if steps == self._game_row and self._followed:
            steps = self._followed  # The player may have used the pans the other way round.
        way = Way.beginning(puzzle, steps, self._solutions_from(item) if item.leads_to_solution else ())
        if marked and (solution := item.node.solution):
            entries, lines = recipe_entries(Way.of(puzzle, solution)), _RECIPE_LINES
        elif steps:
            entries, lines = [passage_entry(way.weighing(len(steps)))], _WEIGHING_LINES
        else:
            entries, lines = ([], 1) if way.groups is None else ([needs_entry(way)], 2)
        self.step_list.show_entries(entries, from_the_top=True)
        self.step_list.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 18)

    def _solutions_from(self, item: NodeItem) -> Iterator[Solution]:
        """Those that a row's reason may look ahead to, beginning with the one that the solver is on."""
        if self._solvers_way:
            yield self._solvers_way
        yield from self._numbering.after(item.node.steps)
        yield from filter(None, (each.node.solution for each in self.view.rows.values()))

    def _choose(self, item: NodeItem) -> None:
        self.chosen.emit(item.node.steps)

    def _go_to_next_solution(self) -> None:
        """Go to the solution with the next number, skipping those that differ only in order."""
        item, numbering = self.view.current_row, self._numbering
        here = item and numbering.of(item.node.steps)
        at = numbering.families.index(here.family) + 1 if here else 0
        self.chosen.emit(numbering.first_of(numbering.families[at % len(numbering.families)]).steps)

    def _search_again(self) -> None:
        self.view.setFocus()
        self._runner.retry(unlimited=True)

    def _fetch_more(self, item: NodeItem) -> None:
        item.show_notice(_("Looking for weighings…"))
        others = [other for other in self._missing.more_below if other is not item]
        self._missing.more_below = [*others, item]
        self._remark("")
        self._runner.refresh()

    def _expand_all(self) -> None:
        self._expand_below(self.view.rows[()])

    def _expand_below(self, item: NodeItem) -> None:
        if not item.is_leaf:
            self._missing.all_below = item.node
            self._remark("")
            self._runner.refresh()

    def _show_missing_rows(self, analysis: SaltAnalysis) -> None:
        """Raises `NotYetError` at the first answer that is not in, so that only one search runs at a time."""
        search, missing = self._search, self._missing
        assert search
        while missing.more_below:
            item = missing.more_below[-1]
            self._show_rows(analysis.in_tree(search.batch, item.node, item.first_missing_rank))
            missing.more_below.pop()
        if missing.all_below is not None:
            self._show_rows(analysis.in_tree(search.all_below, missing.all_below), expand=True)
            missing.all_below = None
        if missing.first_rows is not None:
            self._show_rows(analysis.in_tree(search.first_rows, missing.first_rows), expand=True)
            missing.first_rows = None
        if missing.game_row:
            self._show_rows(analysis.in_tree(search.follow, analysis.game.steps))
            missing.game_row = False

    def _show_rows(self, found: FoundRows, *, expand: bool = False) -> None:
        for batch in found.batches:
            self.view.show_batch(batch)
            if expand:
                self.view.open_quietly(self.view.rows[batch.parent.steps])
        self.view.fit_columns()
        if found.goal:
            self.view.choose(found.goal)
            if len(found.goal.steps) < len(self._followed or ()):
                widen = self.wide.isEnabled() and not self.wide.isChecked()
                more = _("Tick “Show every weighing” to see more.") if widen else ""
                self._remark(sentences(_("One of your moves is not in this tree."), more))
            else:
                self._game_row = found.goal.steps
        elif expand and (item := self.view.current_row):
            self.view.scrollToItem(item)
        if found.cut_short:
            self._remark(_("Only part of the tree is open. To see more, choose a row and press *."))
        uncounted = [item for item in self.view.rows.values() if not item.counted]
        if uncounted or self._levels_wanted:
            self._missing.counts = frozenset(Row(item.node, item.rank, True) for item in uncounted)

    def _show_missing_counts(self, analysis: SaltAnalysis) -> None:
        assert self._search
        if self._missing.counts is None:
            return
        counts = analysis.in_tree(self._search.count, self._missing.counts, self._levels_wanted)
        self._missing.counts = None
        for steps, count in counts.solutions.items():
            self.view.rows[steps].show_count(count)
        if self._levels_wanted:
            self.levels, self._levels_wanted = counts.levels, counts.cancelled
            self._show_note()
        self.view.fit_columns()

    def _give_up(self, reason: str) -> None:
        """After a search was stopped, say why, and let each row that waited for it offer to search again."""
        self._missing = _Missing()
        self._remark(reason)
        for item in self.view.rows.values():
            if item.total is None and not item.is_leaf and (item.notice or item.rows or not item.node.steps):
                item.show_notice(_("Not worked out yet. Search again"), can_fetch=True)
                self.view.open_quietly(item)
            elif item.notice:
                item.show_what_is_missing()

    def _remark(self, text: str) -> None:
        self.remark.setVisible(bool(text))
        self.remark.say(text)
