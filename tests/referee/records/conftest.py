import pytest

from referee.records.archive import Archive


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path / "games here") as opened:
        yield opened
