"""A rule that the product does not have, added as a developer would add it: a field and a row."""

from balance_app.balls import Puzzle
from balance_app.text.balls import rules as table


class StickyPuzzle(Puzzle, frozen=True):
    glue: int = 0


def add_rule(monkeypatch, module):
    """Have `module` see the wider puzzle and the longer table."""
    row = table.Rule(
        "glue", range(3), "Glue", "Up to L balls stick to a pan.", "L", topic=table.Topic.INSTRUMENT
    )
    monkeypatch.setattr(module, "rules", lambda *fakes: [*table.rules(*fakes), row], raising=False)
    monkeypatch.setattr(module, "Puzzle", StickyPuzzle, raising=False)
    monkeypatch.setattr(table, "Puzzle", StickyPuzzle)
