"""Balls, as the code that all games share sees it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import partial
from math import inf
from typing import Any, ClassVar

import msgspec

from balance_app.balls import BallSet, Method, Puzzle, PuzzleFile, parse_balls, solve
from balance_app.balls.formats.document import PLAN_FORMAT
from balance_app.balls.formats.puzzle_file import puzzle_from_table, puzzle_lines
from balance_app.balls.plans.own_tree import OwnTree, merged, tried_after
from balance_app.balls.presets import preset_name
from balance_app.balls.solvers.engines import engine_for
from balance_app.export.balls.exercise import BallParts
from balance_app.export.balls.textbook import PartsLesson
from balance_app.export.sheet import SheetSubject
from balance_app.files import PLAIN_TEXT, TOML
from balance_app.play.analysis import SearchCache
from balance_app.play.balls import files, marking
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import BallGame, BallHistory, ball_rule
from balance_app.play.balls.moves import Answer, BallMove, Follow, Graft, Prune, Source, Start, Visit, Weigh
from balance_app.play.kind import GameKind, Judge, Opener, Summary, Terms, TextValue
from balance_app.play.task import Task
from balance_app.search import Control, Need
from balance_app.text import _
from balance_app.text.balls.cases import about, case_phrase
from balance_app.text.balls.coach import ruling_sentence
from balance_app.text.balls.game import progress_phrase
from balance_app.text.balls.plans import PRESET_TITLES, weighing_heading, weighing_phrase
from balance_app.text.balls.statement import puzzle_statement, puzzle_title
from balance_app.text.common import abridged
from balance_app.text.instruments import outcome_name
from balance_app.text.wording import worded


class Balls(GameKind[Puzzle, BallMove, BallGame]):
    name = "balls"
    puzzle_type = Puzzle
    move_type = BallMove
    worksheet_parts = BallParts()
    toml_keys = ("group", *Puzzle.__struct_fields__)
    # Balls are written as people type them, so that a million stay short.
    text_values: ClassVar = {BallSet: TextValue(str, lambda text: parse_balls(msgspec.convert(text, str)))}
    has_noun = has_outcomes = True

    next_state = staticmethod(ball_rule)
    aids_of = staticmethod(marking.aids_of)
    own_strategy = staticmethod(marking.own_strategy)
    first_weighings = staticmethod(marking.first_weighings)
    objection_to = staticmethod(marking.objection_to)

    def first_opening(self) -> Start:
        return Start.dealt(Puzzle(), Source.HIDDEN)

    def analysis(self, game: BallGame, search_cache: SearchCache, method: str) -> BallAnalysis:
        return BallAnalysis(game, search_cache, method)

    def weighings_made(self, game: BallGame) -> int:
        return len(game.results)

    def summary(self, history: BallHistory) -> Summary:
        game = history.now
        best = marking.first_proved(history) or game
        progress = progress_phrase(best.knowledge, len(best.results), best.ruling)
        if (grown := tried_after(game.tree, ())) > len(best.results):
            progress = _("{progress}; {count:,} in My tree").format(progress=progress, count=grown)
        preset = preset_name(game.puzzle)
        title = game.start.title or (_(PRESET_TITLES[preset]) if preset else puzzle_title(game.puzzle))
        if game.start.post:
            title = _("A posted solution: {puzzle}").format(puzzle=title)
        with game.worded():
            return Summary(title, puzzle_statement(game.puzzle), progress)

    def carried_over(
        self, opening: BallMove, in_hand: BallHistory, kept: Iterable[tuple[datetime, BallHistory]]
    ) -> Start:
        assert isinstance(opening, Start)
        # A posted solution's tree is not the player's.
        same = in_hand if in_hand.now.puzzle == opening.puzzle and not in_hand.now.start.post else None
        others = ((changed, game) for changed, game in kept if game.now.puzzle == opening.puzzle)
        own_plan = same.now.own_plan if same else None
        return msgspec.structs.replace(opening, own_plan=own_plan, tree=_last_tree(same, others))

    def openers(self) -> Mapping[str, Opener]:
        return {
            TOML: files.open_puzzle,
            PLAIN_TEXT: files.open_typed_plan,
            PLAN_FORMAT.format: files.open_exported_plan,
        }

    def read_table(self, table: dict[str, Any]) -> Terms[Puzzle]:
        stated = puzzle_from_table(table)
        return Terms(stated.puzzle, groups=stated.groups)

    def table_lines(self, terms: Terms[Puzzle]) -> list[str]:
        return puzzle_lines(PuzzleFile(terms.puzzle, groups=terms.groups), "[[puzzle.possibility]]")

    def set_version(self, terms: Terms[Puzzle]) -> int:
        return 2 if terms.groups or terms.puzzle.uses_repeat_or_otherwise else 1

    def check(self, terms: Terms[Puzzle]) -> None:
        if terms.fixed:
            engine_for(terms.puzzle, Method.FIXED)

    def statement(self, terms: Terms[Puzzle]) -> str:
        with worded(noun=terms.noun), about(terms.puzzle, terms.groups):
            return puzzle_statement(terms.puzzle)

    def title(self, terms: Terms[Puzzle]) -> str:
        with worded(noun=terms.noun):
            return puzzle_title(terms.puzzle)

    def demand(self, terms: Terms[Puzzle]) -> str:
        if terms.asks_fewest and terms.weighings is None and not terms.fixed:
            with worded(noun=terms.noun):
                return _("Show it by finding the fake in as few weighings as you can.")
        return ""

    def opening(self, terms: Terms[Puzzle], task: Task | None) -> Start:
        """Against the adversary, so that luck wins nothing."""
        return Start(
            terms.puzzle, Source.ADVERSARY, task=task, weighings=terms.weighings, groups=terms.groups
        )

    def need(self, terms: Terms[Puzzle], control: Control) -> Need:
        plan = solve(terms.puzzle, Method.FIXED if terms.fixed else Method.OPTIMAL, control=control)
        least, most = plan.lower_bound, plan.weighings
        return Need(inf if least is None else least, inf if most is None else most)

    def ready_made_sheets(self) -> list[SheetSubject]:
        return [PartsLesson()]

    def judge(self, terms: Terms[Puzzle], control: Control) -> Judge[BallMove, BallGame]:
        return partial(marking.judge_fixed_plan, control) if terms.fixed else marking.BranchingJudge(control)

    def move_words(self, move: BallMove, game: BallGame) -> str:
        with game.worded():
            return _move_words(move, game)


def _move_words(move: BallMove, game: BallGame) -> str:
    match move:
        case Prune() | Visit():
            return _("Went to another branch")
        case Weigh():
            weighing = weighing_heading(len(game.results), move.pans, brief=True)
            return f"{weighing} → {outcome_name(move.result.outcome)}"
        case Answer(case) if game.ruling:
            given = _("Answer: {case}").format(case=case_phrase(case))
            return f"{given} → {ruling_sentence(game.ruling, game.knowledge, game.results)}"
        case Follow(plan) if plan and plan.weighings:
            listed = _("; ").join(weighing_phrase(each.pans, brief=True) for each in plan.weighings)
            return _("Wrote a plan: {weighings}").format(weighings=abridged(listed, 300))
        case Graft():
            return _("Added to the tree")
    return ""


def _last_tree(in_hand: BallHistory | None, kept: Iterable[tuple[datetime, BallHistory]]) -> OwnTree:
    """The player's tree, from the game in hand or else the last that was played of this puzzle.

    That game may have begun before another was last played, in a second window or before it was reopened.
    """
    base = in_hand
    for changed, other in kept:
        if base is None:
            base = other
        elif base.begun is None or changed > base.begun:
            return merged(base.now.tree, other.now.tree, in_front=False)
        else:
            break
    return base.now.tree if base else ()


BALLS = Balls()
