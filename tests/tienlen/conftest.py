import shutil

import pytest

from tests.servers import Server

_FILL = """
from tournaments.sessions.recording import record_line
from tournaments.sessions.setup import start_session
session = start_session(players=["An", "Bình"], rules="classic", stake="1", author="lan")
record_line(session=session, text="Result Bình, An", author="lan")
"""


@pytest.fixture(scope="session")
def _first_club(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("first"))
    token = server.token()
    server.python(_FILL)
    return server.data, token


@pytest.fixture
def folder(_first_club, tmp_path):
    """A data folder with one session, of one game. A copy, since migrating takes a while."""
    return shutil.copytree(_first_club[0], tmp_path / "club")


@pytest.fixture
def token(_first_club):
    """For the club in `folder`."""
    return _first_club[1]


@pytest.fixture
def data_dir(settings, tmp_path):
    """A data folder of its own, for a test that runs in this process."""
    settings.DATA_DIR = tmp_path
    return tmp_path
