from dataclasses import replace

import numpy as np

from tests.vision.reader.tables import block, stage
from training.mine import with_hard_tiles_marked
from training.scenes import Kind, shoot
from vision.drawing.stage import Posture


def test_only_the_tile_that_the_nets_get_wrong_is_marked_hard_and_no_truth_is_lost():
    first, second, third = block([(6, 4), (1, 5), (3, 2)], gap=0.4)
    laid = [first, second, replace(third, posture=Posture.FACE_DOWN)]
    scene = shoot(np.random.default_rng(0), stage(), laid, harshness=0)
    plain, relabelled, back = scene.truths
    scene = replace(scene, truths=[back, plain, replace(relabelled, faces=(2, 5))])
    assert {(truth.faces, truth.kind, truth.hard) for truth in with_hard_tiles_marked(scene).truths} == {
        ((6, 4), Kind.TILE, False),
        ((2, 5), Kind.TILE, True),
        ((3, 2), Kind.NOT_A_TILE, False),
    }
