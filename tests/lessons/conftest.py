import pytest

from balance_app.lessons.progress_store import Binder


@pytest.fixture
def binder(tmp_path):
    return Binder(tmp_path / "work")
