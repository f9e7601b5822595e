"""From a game of balls to the view's tokens: one for each ball, or for a set where there are too many."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple

from balance_app.balls import BallSet, Goal, Knowledge, Mark, Puzzle, Weighing
from balance_app.balls.model.descriptions import is_sorting, masses_in_order
from balance_app.drawing.balls.balance import Ball
from balance_app.gui.balance import Token, place_name
from balance_app.play.balls.game import BallGame
from balance_app.play.place import Place
from balance_app.text import _, ngettext
from balance_app.text.balls.groups import group_name
from balance_app.text.balls.plans import mark_name
from balance_app.text.balls.statement import instrument_of
from balance_app.text.common import abridged

MOST_SINGLE_BALLS = 400

_MOST_CASES_READ = 1_000


class SmallPrint(NamedTuple):
    """Small print on a ball, and what a screen reader says for it."""

    shown: str
    spoken: str


_NO_PRINT = SmallPrint("", "")


def is_grouped(puzzle: Puzzle) -> bool:
    """Whether there are too many balls to show singly."""
    return puzzle.balls + puzzle.genuine > MOST_SINGLE_BALLS


def game_tokens(game: BallGame, *, deductions: bool) -> list[Token]:
    marks = game.knowledge.marks() if deductions else game.tags
    revealed = game.ruling.revealed if game.ruling else None
    if is_sorting(game.puzzle):  # It has no fakes to mark or to star.
        marks, revealed = {Mark.GENUINE: game.puzzle.all_balls - game.puzzle.suspects}, None
    names = game.names

    def note(ball: int) -> SmallPrint:
        known = _deduced(game.knowledge, ball) if deductions and ball not in marks[Mark.GENUINE] else None
        if group := game.group_of(ball):
            name = group_name(group)
            return SmallPrint(name, _(", ").join([name, known.spoken]) if known else name)
        if known:
            return known
        own_name = game.labels.get(ball, str(ball))
        return _NO_PRINT if names or own_name == str(ball) else SmallPrint(own_name, own_name)

    starred = BallSet(revealed.fakes if revealed else ())
    tokens = ball_tokens(
        game.puzzle,
        game.pans,
        marks,
        starred,
        lambda ball: names.get(ball, str(ball)),
        note,
        game.knowledge.uses_left,
    )
    return [_with_band(token, game) for token in tokens] if game.start.groups else tokens


def _with_band(token: Token, game: BallGame) -> Token:
    """The token with its named group's colour, if all the balls that it stands for are of one group."""
    balls, look = token.key, token.look
    assert isinstance(balls, BallSet)
    assert isinstance(look, Ball)
    group = game.group_of(balls.lowest)
    if group is None or balls - group.members:
        return token
    return replace(token, look=look._replace(band=group.colour))


def _deduced(knowledge: Knowledge, ball: int) -> SmallPrint | None:
    """Small print for a suspect: its place in the order, how much it may differ, or its chance."""
    puzzle = knowledge.puzzle
    if puzzle.goal is Goal.EXACT and puzzle.has_amounts and knowledge.case_count <= _MOST_CASES_READ:
        least, most = _spans(knowledge)[ball]
        if is_sorting(puzzle):
            return _places(*(masses_in_order(puzzle).index(mass) + 1 for mass in (least, most)))
        span = f"{least:+d}" if least == most else f"{least:+d}…{most:+d}"
        return SmallPrint(span, _("differs by {span}").format(span=span))
    if puzzle.most_fakes > 1 and puzzle.fake_counts[0] < puzzle.balls:
        chance = _percent(knowledge.chance(ball))
        return SmallPrint(chance, _("{chance} chance of being fake").format(chance=chance))
    return None


def _places(first: int, last: int) -> SmallPrint:
    span = str(first) if first == last else f"{first}–{last}"
    return SmallPrint(
        _("#{span}").format(span=span), _("place {span}, counting from the lightest").format(span=span)
    )


@lru_cache(maxsize=4)
def _spans(knowledge: Knowledge) -> dict[int, tuple[int, int]]:
    """For each suspect, the least and the most by which it may differ from a genuine ball."""
    cases = [case.by_ball for case in knowledge.cases()]
    possible = {ball: {case.get(ball, 0) for case in cases} for ball in set().union(*cases)}
    return {ball: (min(differences), max(differences)) for ball, differences in possible.items()}


def ball_tokens(
    puzzle: Puzzle,
    pans: Weighing,
    marks: Mapping[Mark, BallSet],
    starred: BallSet,
    label: Callable[[int], str] = str,
    note: Callable[[int], SmallPrint] = lambda _ball: _NO_PRINT,
    uses: Callable[[int], int | None] = lambda _ball: None,
) -> list[Token]:
    """Each token's key is the set of balls that it stands for."""

    def single(ball: int, place: Place, mark: Mark | None) -> Token:
        (shown, spoken), left = note(ball), uses(ball)
        worn = (
            "" if left is None else ngettext("{count} use left", "{count} uses left", left).format(count=left)
        )
        name = _name(_("Ball {ball}").format(ball=label(ball)), mark, spoken, worn, where(place))
        look = Ball(label(ball), 0, mark, shown, ball in starred, left)
        return Token(BallSet([ball]), place, look, name, is_round=True)

    def where(place: Place) -> str:
        return place_name(place, instrument_of(puzzle))

    tray = puzzle.all_balls - pans.left - pans.right
    unmarked = reduce(BallSet.__sub__, marks.values(), puzzle.all_balls)
    groups = [
        (balls, place, mark)
        for place, placed in ((Place.TRAY, tray), (Place.LEFT, pans.left), (Place.RIGHT, pans.right))
        for mark, marked in (*marks.items(), (None, unmarked))
        if (balls := placed & marked)
    ]
    if is_grouped(puzzle):
        return [
            _group(balls, place, mark, where(place)) if len(balls) > 1 else single(balls.lowest, place, mark)
            for balls, place, mark in groups
        ]
    situations = {ball: (place, mark) for balls, place, mark in groups for ball in balls}
    return [single(ball, *situations[ball]) for ball in puzzle.all_balls]


def _name(what: str, mark: Mark | None, *notes: str) -> str:
    return _(", ").join(filter(None, (what, mark_name(mark) if mark else "", *notes)))


def _group(balls: BallSet, place: Place, mark: Mark | None, where: str) -> Token:
    template = ngettext("{count:,} ball ({balls})", "{count:,} balls ({balls})", len(balls))
    name = _name(template.format(count=len(balls), balls=abridged(str(balls))), mark, where)
    return Token(balls, place, Ball(f"×{len(balls):,}", 0, mark, _("balls")), name, is_round=True)


def _percent(chance: float) -> str:
    """A chance in whole percents, but never rounded to 0% or 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
