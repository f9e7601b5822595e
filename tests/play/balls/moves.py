"""Moves of a game of balls, written as people would type them."""

from balance_app.balls import parse_balls, parse_result
from balance_app.play.balls.moves import Load, Tag, Visit, Weigh


def load(left="", right="", advised=False):
    return Load(parse_balls(left), parse_balls(right), advised)


def weigh(result, advised=False):
    return Weigh.of(parse_result(result), advised=advised)


def visit(*results, then=None, advised=False):
    return Visit.of(tuple(map(parse_result, results)), then, advised=advised)


def tag(balls, mark=None):
    return Tag(parse_balls(balls), mark)
