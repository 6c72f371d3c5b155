import numpy as np
import pytest

from tests.vision.reader.tables import block, stage
from training.scenes import shoot
from vision.reader.nets import net

torch = pytest.importorskip("torch", reason="needs training/requirements.txt")

from training import finding, reading, spotting  # noqa: E402


@pytest.mark.parametrize(("name", "lesson"), [("finder", finding), ("tiles", reading), ("spots", spotting)])
def test_the_targets_are_mirrored_with_their_pictures(name, lesson):
    rng = np.random.default_rng(0)
    scene = shoot(rng, stage(), block([(6, 1), (2, 5), (3, 0)], gap=0.4), harshness=0)
    samples = [sample for _ in range(30) for sample in lesson.samples(rng, scene)]
    batch = [torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True)]

    def losses(pictures, *targets):
        outputs = net(name, 1)(np.ascontiguousarray(pictures))
        return np.array(list(lesson.losses(tuple(map(torch.from_numpy, outputs)), *targets).values()))

    worst = np.max([losses(*lesson.mirrored(rng, *batch)) for _ in range(8)], axis=0)
    np.testing.assert_array_less(worst, 1.5 * losses(*batch) + 0.05)
