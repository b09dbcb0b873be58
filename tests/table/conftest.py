import shutil

import pytest

from tcgkit.table import limits
from tests.table.guests import BAZAAR, Host


@pytest.fixture(scope="module", autouse=True)
def tireless():
    """Tests click faster than any person."""
    with pytest.MonkeyPatch.context() as patch:
        for rate in ("PAGE_RATE", "MOVE_RATE", "NEW_GAME_RATE"):
            patch.setattr(limits, rate, (10**6, 0.0))
        yield


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(BAZAAR, out=tmp_path_factory.mktemp("games")) as host:
        yield host


@pytest.fixture
def folder(tmp_path):
    """A copy of the game to edit."""
    return shutil.copytree(BAZAAR, tmp_path / "bazaar")
