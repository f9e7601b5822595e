"""How a ball looks in the window, whatever its place."""

from dataclasses import dataclass

from balance_app.balls import Mark
from balance_app.balls.model.groups import Colour
from balance_app.drawing.balls.balance import Ball
from balance_app.drawing.shapes import Drawing


@dataclass(frozen=True)
class BallLook:
    """The fields of a `Ball` but its side, so that a ball that moves is not drawn again."""

    label: str
    mark: Mark | None
    note: str = ""
    starred: bool = False
    uses: int | None = None
    band: Colour | None = None

    def drawing(self) -> Drawing:
        return Ball(self.label, 0, self.mark, self.note, self.starred, self.uses, self.band).drawing()
