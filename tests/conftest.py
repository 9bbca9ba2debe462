import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home of its own for every test, so that none can reach the developer's progress."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SWOTUP_HOME", str(folder))
    return folder
