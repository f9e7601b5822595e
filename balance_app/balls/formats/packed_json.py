"""The JSON of a packed tree, byte for byte as msgspec writes the tree itself.

The text is a long row of *words* from a short vocabulary, such as `,"balanced":` or `,17`. Array arithmetic
works out which word goes where, so no Python runs for a single node.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from balance_app.balls.model.packed_tree import PackedTree
from balance_app.search import Control

_WORDS_A_PIECE = 1 << 14

# The words before each branch and after the last, those that end an answer by its sign, and no branch.
_MARKS = (
    *(b'],"left_heavy":', b',"balanced":', b',"right_heavy":', b"}"),
    *(b'],"is":"light"}', b'],"is":null}', b'],"is":"heavy"}'),
    b"null",
)
_END_OF_FORK, _END_OF_OPEN_ANSWER, _NULL = 3, 5, 7
# Then four words for each ball, by what stands before it.
_BALL_WORDS = b",%d", b'{"left":[%d', b'],"right":[%d', b'{"fake":[%d'
_OPENS_LEFT, _OPENS_RIGHT, _OPENS_ANSWER = 1, 2, 3

_Counts = NDArray[np.int32]


def tree_json(tree: PackedTree, control: Control) -> Iterator[bytes]:
    balls = range(tree.highest_ball + 1)
    vocabulary = np.array([*_MARKS, *(word % ball for ball in balls for word in _BALL_WORDS)], object)
    words = _words(tree, control)
    for first in range(0, len(words), _WORDS_A_PIECE):
        control.tick()
        yield b"".join(vocabulary.take(words[first : first + _WORDS_A_PIECE]).tolist())


def _words(tree: PackedTree, control: Control) -> NDArray[np.int16]:
    """The number of each word of the text, in order.

    Arrays with an entry for each node hold the forks and then the answers backwards, so links index them.
    """
    levels = [np.zeros(1, np.int32)]
    while len(following := (links := tree.links[levels[-1]])[links > 0]):
        levels.append(following)
    lengths = _lengths(tree, levels)
    total, lengths[0] = lengths[0], 1  # From here on, link 0 is a null.
    words = np.full(total, _NULL, np.int16)
    starts = np.zeros_like(lengths)
    for forks in levels:
        control.tick()
        place = starts[forks] + 2 * tree.sizes[forks]
        for mark, links in enumerate(tree.links[forks].T):
            words[place] = mark
            starts[links] = place + 1
            place += 1 + lengths[links]
        words[place] = _END_OF_FORK
    starts[0] = 0
    _put_pans(words, tree, starts[: len(tree.links)])
    _put_answers(words, tree, starts[: len(tree.links) - 1 : -1])
    return words


def _lengths(tree: PackedTree, levels: list[_Counts]) -> _Counts:
    """The number of words in each node, with all that is below it."""
    lengths = np.full(len(tree.links) + len(tree.fakes), tree.fakes.shape[1] + 1, np.int32)
    lengths[0] = 1
    for forks in reversed(levels):
        lengths[forks] = 2 * tree.sizes[forks] + 4 + sum(lengths[links] for links in tree.links[forks].T)
    return lengths


def _put_pans(words: NDArray[np.int16], tree: PackedTree, starts: _Counts) -> None:
    for pan, firsts, opening in zip(
        tree.pans, (starts, starts + tree.sizes), (_OPENS_LEFT, _OPENS_RIGHT), strict=True
    ):
        places = np.repeat(firsts - tree.starts, tree.sizes)
        places += np.arange(len(pan))
        words[places] = _word_of(pan)
        words[firsts] += opening


def _put_answers(words: NDArray[np.int16], tree: PackedTree, starts: _Counts) -> None:
    for column, balls in enumerate(tree.fakes.T):
        words[starts + column] = _word_of(balls) + (_OPENS_ANSWER if column == 0 else 0)
    words[starts + tree.fakes.shape[1]] = _END_OF_OPEN_ANSWER + tree.signs


def _word_of(balls: NDArray[np.int16]) -> NDArray[np.int16]:
    return len(_MARKS) + len(_BALL_WORDS) * balls
