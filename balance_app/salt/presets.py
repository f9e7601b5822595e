"""Well-known puzzles, ready to solve."""

from functools import cache

import msgspec

from balance_app.assets import RESOURCES
from balance_app.salt.formats.notation import parse_puzzle
from balance_app.salt.model.puzzle import SaltPuzzle


class Preset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A puzzle's fields, as a user would type them."""

    total: str
    targets: str
    weights: str = ""
    most_weighings: int | None = None

    @property
    def puzzle(self) -> SaltPuzzle:
        return parse_puzzle(self.total, self.weights, self.targets)


@cache
def load_presets() -> dict[str, Preset]:
    """The presets by name, the classic first."""
    return msgspec.toml.decode((RESOURCES / "presets" / "salt.toml").read_bytes(), type=dict[str, Preset])
