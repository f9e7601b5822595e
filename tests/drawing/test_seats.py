from itertools import combinations
from math import dist

import pytest

from balance_app.drawing.instruments import PAN_ROOM, TRAY
from balance_app.drawing.seats import seats


@pytest.mark.parametrize("count", [1, 2, 5, 6, 13, 60, 200, 400])
@pytest.mark.parametrize(
    ("side", "width", "top", "bottom"),
    [(-1, PAN_ROOM[0], -PAN_ROOM[1], 0), (0, TRAY.width, -TRAY.height / 2, TRAY.height / 2)],
)
def test_seats_never_overlap_or_spill(count, side, width, top, bottom):
    seated = seats([side] * count, PAN_ROOM)
    centres, radius = [seat.offset for seat in seated], seated[0].size / 2 - 1e-6
    assert len(centres) == count
    assert all(dist(a, b) >= 2 * radius for a, b in combinations(centres, 2))
    assert all(abs(x) <= width / 2 - radius and top + radius <= y <= bottom - radius for x, y in centres)
