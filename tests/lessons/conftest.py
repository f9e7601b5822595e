import pytest

from balance_app.lessons.progress_store import ProgressStore


@pytest.fixture
def progress_store(tmp_path):
    return ProgressStore(tmp_path / "work")
