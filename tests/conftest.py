import os

import pytest
from hypothesis import HealthCheck, settings

from balance_app.system_libraries import point_to_fonts
from balance_app.text.wording import Wording, set_wording

os.environ["QT_QPA_PLATFORM"] = "offscreen"
point_to_fonts()
os.environ["LANGUAGE"] = "en"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the app does. Its arrays are too small to gain by more.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    set_wording(**vars(Wording()))
