import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from firmware_bridge.flashing import FIRMWARE

ROOT = Path(__file__).parents[2]
SHIPPED = json.loads(FIRMWARE.with_suffix(".json").read_text())
OUT_OF_DATE = "The shipped firmware is out of date: run `make -C hardware release`."


def make(target, folder):
    made = subprocess.run(
        ["make", "-C", ROOT / "hardware", target, f"BUILD={folder}"], capture_output=True, text=True
    )
    assert made.returncode == 0, made.stderr
    return made


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    assert shutil.which("avr-gcc"), "These tests need: apt install gcc-avr avr-libc make"
    folder = tmp_path_factory.mktemp("firmware")
    return folder, make("firmware", folder).stderr


def test_the_shipped_firmware_was_built_from_this_source(build):
    folder, warnings = build
    built = json.loads((folder / "display.json").read_text())
    assert SHIPPED["source_sha256"] == built["source_sha256"], OUT_OF_DATE
    assert SHIPPED["hex_sha256"] == hashlib.sha256(FIRMWARE.read_text().encode()).hexdigest(), OUT_OF_DATE
    # Another compiler makes other bytes from the same source.
    if SHIPPED["toolchain"] == built["toolchain"]:
        assert FIRMWARE.read_text() == (folder / "display.hex").read_text(), OUT_OF_DATE
        assert warnings == ""


def test_the_firmware_has_no_heap(build):
    symbols = subprocess.check_output(["avr-nm", build[0] / "display.elf"], text=True).split()
    assert "main" in symbols
    assert not {"malloc", "calloc", "realloc"} & set(symbols)


def test_the_manual_gives_the_shipped_size():
    page = (ROOT / "docs" / "contributing" / "firmware.md").read_text("utf-8")
    assert f"{SHIPPED['flash_bytes']:,} bytes" in page
    assert f"{SHIPPED['static_ram_bytes']:,} bytes" in page


@pytest.mark.skipif(not shutil.which("openscad"), reason="needs openscad")
@pytest.mark.parametrize(("part", "height"), [("box", 32), ("lid", 5)])
def test_each_part_of_the_case_renders_flat_on_the_bed(tmp_path, part, height):
    model = tmp_path / f"{part}.stl"
    make(model, tmp_path)
    heights = [float(line.split()[3]) for line in model.read_text().splitlines() if "vertex" in line]
    assert (min(heights), max(heights)) == pytest.approx((0, height))
