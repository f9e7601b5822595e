from random import Random

import psutil
import pytest

from tests.gui.soak import Soak, live_widgets


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_soak_keeps_every_view_in_step_and_leaks_nothing(preferences, tmp_path, seed):
    widgets, children = len(live_widgets()), psutil.Process().children()
    soak = Soak(preferences, tmp_path, Random(seed))
    try:
        for _ in range(300):
            soak.act()
    finally:
        soak.close()
    assert len(live_widgets()) <= widgets
    assert psutil.Process().children() == children
