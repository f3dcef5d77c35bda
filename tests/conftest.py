import pytest
from hypothesis import settings

pytest_plugins = ["tests.browser", "tests.terminal"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--every-game", action="store_true", help="count each entry's keys and taps in every game")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the real data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("RANKANDFILE_HOME", str(folder))
    return folder
