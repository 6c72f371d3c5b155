import shutil
import subprocess
from typing import NamedTuple

import pytest
from hypothesis import settings

from dominoref.cli.app import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class Finished(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the games of the person who runs it."""
    monkeypatch.setenv("DOMINOREF_DATA_DIR", str(tmp_path_factory.mktemp("data")))


@pytest.fixture
def cli(capsys):
    """Run `dominoref` with these arguments, in this process."""

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as ended:
            status = ended.code or 0
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 1 MB."""
    command = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)
