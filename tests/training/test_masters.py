import numpy as np
import pytest

from vision.reader.nets import Net

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

from training.masters import restore  # noqa: E402
from training.render import MASTERS  # noqa: E402
from training.train import LESSONS  # noqa: E402
from vision.reader.quads import CROP_SIZE  # noqa: E402

SIZES = {"finder": (64, 64), "tiles": CROP_SIZE[::-1], "spots": (64, 64), "numerals": (48, 48)}
SIZES |= {f"{name}-large": SIZES[name] for name in ("spots", "numerals")} | {"tiles-dots": SIZES["tiles"]}


@pytest.mark.parametrize("name", SIZES)
def test_a_restored_net_answers_as_its_master_does(name):
    pictures = np.random.default_rng(0).integers(256, size=(8, *SIZES[name], 3), dtype=np.uint8)
    restored = LESSONS[name][0]()
    restore(restored, MASTERS / f"{name}.onnx", torch.from_numpy(pictures))
    answers = restored.eval()(torch.from_numpy(pictures))
    for answer, master in zip(answers, Net(MASTERS / f"{name}.onnx", 1)(pictures), strict=True):
        np.testing.assert_allclose(answer.detach(), master, atol=2e-3)
