import numpy as np
import pytest

from vision.reader.nets import MODELS, net

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

from training.shipped import restore  # noqa: E402
from training.train import LESSONS  # noqa: E402
from vision.reader.quads import CROP_SIZE  # noqa: E402

SIZES = {"finder": (64, 64), "tiles": CROP_SIZE[::-1], "spots": (64, 64), "numerals": (48, 48)}


@pytest.mark.parametrize("name", SIZES)
def test_a_restored_net_answers_as_the_shipped_one_does(name):
    pictures = np.random.default_rng(0).uniform(0, 255, (8, *SIZES[name], 3)).astype(np.float32)
    restored = LESSONS[name][0]()
    restore(restored, MODELS / f"{name}.onnx", torch.from_numpy(pictures))
    answers = restored.eval()(torch.from_numpy(pictures))
    for answer, shipped in zip(answers, net(name)(pictures), strict=True):
        np.testing.assert_allclose(answer.detach(), shipped, atol=2e-3)
