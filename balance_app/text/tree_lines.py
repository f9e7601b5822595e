"""A tree as lines of plain text, with its branches drawn in the margin."""

from collections.abc import Iterable, Iterator

from balance_app.text.language import _


def after_branch(branch: str, node: str) -> str:
    """A node's words after those of the branch that leads to it, such as "balanced: 9 against 10"."""
    return _("{branch}: {node}").format(branch=branch, node=node) if branch else node


def tree_lines(rows: Iterable[tuple[int, str, bool]]) -> Iterator[str]:
    """Each row, in reading order, is a node's level, its words, and whether it is its parent's last child."""
    margins = [""]  # What the children of each ancestor have to their left.
    for level, words, last in rows:
        if not level:
            yield words
            continue
        margin = margins[level - 1]
        margins[level:] = [margin + ("   " if last else "│  ")]
        yield margin + ("└─ " if last else "├─ ") + words
