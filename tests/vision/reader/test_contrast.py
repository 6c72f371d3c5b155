import numpy as np
import pytest

from referee.values import Marking
from vision.drawing.stage import Laid, Stage
from vision.reader.nets import net
from vision.reader.numerals import MOSTLY_ALIKE, spell
from vision.reader.pyramid import Pyramid
from vision.reader.spots import find_spots

QUAD = np.array([(100, 125), (200, 125), (200, 175), (100, 175)], float)


def nets_used(marking, faces, contrast):
    drawn = Stage.plain((300, 300), 50, marking).draw([Laid(faces, ((-0.5, 0), (0.5, 0)))])
    pyramid, used = Pyramid((100 + contrast * (drawn - 100.0)).astype(np.uint8)), set()

    def nets(name):
        used.add(name)
        return net(name, threads=1)

    if marking is Marking.NUMERALS:
        spell(nets, pyramid, [QUAD], MOSTLY_ALIKE)
    else:
        find_spots(nets, pyramid, [QUAD])
    return used


@pytest.mark.parametrize(
    ("marking", "faces", "name"), [(Marking.NUMERALS, (12, 45), "numerals"), (Marking.PIPS, (2, 0), "spots")]
)
def test_a_faint_tile_goes_to_the_large_net_however_sure_the_small_one_is(marking, faces, name):
    assert nets_used(marking, faces, 1) == {name}
    assert nets_used(marking, faces, 0.25) == {name, f"{name}-large"}
