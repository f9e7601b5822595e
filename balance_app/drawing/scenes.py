"""The balance or the digital scale on paper, with things on it and in the tray."""

from collections.abc import Sequence

from balance_app.drawing import instruments
from balance_app.drawing.seats import FULL_SIZE, seats
from balance_app.drawing.shapes import Drawing, Inset

Placed = tuple[Drawing, int]
"""A thing, and its side: -1 on the left pan or the platter, 1 on the right pan, and 0 in the tray."""

_ABOVE_BALANCE = 18


def scene(
    *groups: Sequence[Placed], degrees: float = 0, reading: str | None = None, abreast: int = 1
) -> Drawing:
    """The balance, turned by `degrees`, or with a `reading` the scale. Each group gets its own `seats`."""
    if reading is None:
        parts = instruments.balance_parts(degrees)
        origins, room = {side: instruments.pan_floor(side, degrees) for side in (-1, 1)}, instruments.PAN_ROOM
    else:
        parts = [instruments.scale_body(instruments.scale_display(reading))]
        origins, room = {-1: instruments.PLATTER}, instruments.PLATTER_ROOM
    origins[0] = instruments.TRAY.centre
    for things in groups:
        seated = seats([side for _thing, side in things], room, abreast=abreast)
        for (thing, side), ((across, down), size) in zip(things, seated, strict=True):
            (x, y), scale = origins[side], size / FULL_SIZE
            left, top = x + across - thing.width * scale / 2, y + down + size / 2 - thing.height * scale
            parts.append(Inset(thing, left, top, scale))
    return Drawing(instruments.WIDTH, instruments.HEIGHT, [instruments.tray(), *parts])


def empty_balance(width: float) -> Drawing:
    """That of the window, level."""
    top = _ABOVE_BALANCE
    whole = Drawing(instruments.WIDTH, instruments.GROUND, instruments.balance_parts(0))
    return Drawing(whole.width, whole.height - top, [Inset(whole, 0, -top)]).scaled(width / whole.width)
