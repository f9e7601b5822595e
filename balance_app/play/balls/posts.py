"""Entering a posted solution into My tree: what to ask next, and the verdict on the tree so far."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

import msgspec

from balance_app.balls import BallSet, Outcome, Result
from balance_app.balls.coach.survey import OwnBranch, PostVerdict, judge_post
from balance_app.balls.plans.own_tree import OwnTree, Variation, line, merged
from balance_app.errors import InputError
from balance_app.play.analysis import NoAnswerError
from balance_app.play.balls.analysis import BallAnalysis
from balance_app.play.balls.game import ball_rule
from balance_app.play.balls.moves import EndBranch, Graft, Visit
from balance_app.text import N_, error_sentence

Entry = TypeVar("Entry", Graft, EndBranch)


class Standing(NamedTuple):
    """`verdict` is `None` until the tree is whole, or one of its branches fails."""

    here: OwnBranch
    verdict: PostVerdict | None
    to_ask: list[OwnBranch]


def standing(analysis: BallAnalysis) -> Standing:
    root, game = analysis.survey(), analysis.game
    verdict = analysis.search_cache.ask(
        N_("Checking the cases"), judge_post, root, game.ended, analysis.allowed
    )
    return Standing(analysis.way()[-1], verdict, _to_ask(analysis))


def _to_ask(analysis: BallAnalysis) -> list[OwnBranch]:
    """The open ends that still have a weighing to spend."""
    ends = analysis.survey().open_ends
    return [end for end in ends if not end.has_failed(analysis.game.ended, analysis.allowed)]


def entering(analysis: BallAnalysis, *, everywhere: bool) -> Graft:
    """Take the pans as the text's weighing here, and perhaps on every open branch that is as long."""
    game = analysis.game
    if game.obstacle:
        raise NoAnswerError(game.obstacle)
    places = [game.results]
    if everywhere:
        places += [end.results for end in _to_ask(analysis) if len(end.results) == len(game.results)]
    tree: OwnTree = ()
    for results in places:
        tree = merged(tree, line(results, (Variation(game.pans.left, game.pans.right),)), in_front=False)
    return and_onward(analysis, Graft(tree))


def and_onward(analysis: BallAnalysis, entry: Entry) -> Entry:
    """`entry`, going on to the next question in the same move, so that one Undo takes back both."""
    try:
        after = replace(analysis, game=ball_rule(analysis.game, entry))
    except InputError as error:
        raise NoAnswerError(error_sentence(error)) from error
    return msgspec.structs.replace(entry, then=_onward(after, analysis.game.results))


def first_question(analysis: BallAnalysis) -> Visit:
    return _onward(analysis, ())


def _onward(analysis: BallAnalysis, last: tuple[Result, ...]) -> Visit:
    """To a branch that has just failed, or else the nearest question. Most texts take “balanced” first."""
    to_ask = _to_ask(analysis)
    failed = [end for end in analysis.survey().open_ends if end not in to_ask]
    fresh = [end for end in failed if end.results[: len(last)] == last and not end.knows_the_fakes]

    def nearness(end: OwnBranch) -> tuple[int, list[bool]]:
        shared = max(made for made in range(len(last) + 1) if end.results[:made] == last[:made])
        return -shared, [outcome is not Outcome.BALANCED for outcome in end.path]

    ends = fresh or to_ask or failed
    return Visit.of(min(ends, key=nearness).results if ends else ())


def weighed_balls(tree: OwnTree) -> BallSet:
    balls = BallSet()
    for each in tree:
        balls |= each.left | each.right | weighed_balls(each.then)
    return balls
