"""Salt games, written briefly."""

from fractions import Fraction

from msgspec import structs

from balance_app.play.salt.game import Author, Standing, WeighSalt, new_history
from balance_app.salt import Action, Rules, SaltPuzzle

CLASSIC = SaltPuzzle(140, [2, 7], [50, 90], unit="g")
CLASSIC_SPLIT = SaltPuzzle(140, [2, 7], [50, 90], Rules.SPLIT)
BAG = SaltPuzzle(None, [1], [15])


def load(text):
    """`w2 9` is the weight of 2 and the heap of 9."""
    things = text.split()
    weights = tuple(Fraction(thing[1:]) for thing in things if thing.startswith("w"))
    return Standing(weights, tuple(Fraction(thing) for thing in things if not thing.startswith("w")))


def split(take, left="", right=""):
    return WeighSalt(Action.SPLIT, tuple(map(Fraction, take.split())), load(left), load(right), Author.PLAYER)


def weigh_out(take, left="", right=""):
    return WeighSalt(
        Action.WEIGH_OUT, tuple(map(Fraction, take.split())), load(left), load(right), Author.PLAYER
    )


def asking(move):
    return structs.replace(move, ask=True)


def played(puzzle, *moves, most=None):
    history = new_history(puzzle, most)
    for move in moves:
        history = history.play(move)
    return history
