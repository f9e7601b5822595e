"""What the Balls tab has on screen, as figures to export. They tell no more than the window does."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from balance_app.drawing.balls.balance import Ball
from balance_app.export import Subject
from balance_app.export.balls.position import DecodingTable, Tableau, WeighingsTable
from balance_app.export.balls.subject import BallSubject
from balance_app.export.figures import ShownTree
from balance_app.gui.balance.instruments import SIDES
from balance_app.gui.balls.board.tokens import game_tokens
from balance_app.gui.balls.tab import BallsTab
from balance_app.gui.balls.tree.view import DrawnTree
from balance_app.play.analysis import NoAnswerError
from balance_app.text import _
from balance_app.text.balls.statement import puzzle_statement


def with_figures(trees: Sequence[Subject], tab: BallsTab) -> list[Subject]:
    """The likeliest first: a whole tree, unless the pane that is open has something else to give."""
    both, pane, table = _tableau(tab), _pane(tab), _weighings(tab)
    figures = [both, tab.chart.chart, *([] if isinstance(pane, WeighingsTable) else [table])]
    if pane is None:
        return [*trees, *figures]
    unfinished = tab.own_tree.isVisible() and not any(tree.name == pane.title for tree in trees)
    first = unfinished or isinstance(pane, WeighingsTable)
    return [pane, *trees, *figures] if first else [*trees, pane, *figures]


def in_view(tab: BallsTab) -> Subject:
    """The tree or the table if its pane is open, or else the balance."""
    return _pane(tab) or _tableau(tab)


def _pane(tab: BallsTab) -> Subject | None:
    analysis = tab.runner.analysis
    if tab.alternatives.isVisible():
        return _weighings(tab)
    if tab.decoding.isVisible() and analysis.plan_position and analysis.plan_position.plan.fixed:
        return DecodingTable(
            BallSubject(analysis.plan_position.plan, analysis.game.labels, analysis.game.start.groups)
        )
    panes: dict[str, DrawnTree[Any]] = {_("My tree"): tab.own_tree.tree, _("Plan"): tab.plan.tree}
    for name, tree in panes.items():
        if tree.isVisible() and tree.fold_state:
            entries = tree.fold_state.entries()
            for node, entry in entries.items():
                entry.more = bool(node.place.weighing and not entry.children)
            with analysis.worded():
                statement = puzzle_statement(analysis.game.puzzle)
            return ShownTree(name, statement, [entries[top] for top in tree.fold_state.tops])
    return None


def _tableau(tab: BallsTab) -> Tableau:
    analysis, sorting = tab.runner.analysis, None
    game, deductions = analysis.game, tab.preferences.deductions
    with game.worded():
        tokens = game_tokens(game, deductions=deductions)
    balls = [
        look._replace(side=SIDES[token.place]) for token in tokens if isinstance(look := token.look, Ball)
    ]
    with suppress(NoAnswerError):
        sorting = analysis.sorting(listing=deductions) if tab.preferences.bins else None
    return Tableau(game.puzzle, game.results, balls, game.tilt, sorting, groups=game.start.groups)


def _weighings(tab: BallsTab) -> WeighingsTable:
    analysis = tab.runner.analysis
    game = analysis.game
    return WeighingsTable(game.puzzle, game.results, analysis.weighings_left, groups=game.start.groups)
