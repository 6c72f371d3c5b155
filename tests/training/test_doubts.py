from dataclasses import replace

import cv2
import numpy as np

from tests.vision.reader.tables import block, stage
from training.doubts import with_only_doubts
from training.scenes import shoot
from vision.photos import encode_jpeg


def test_a_blurred_tile_is_kept_and_a_plain_one_is_not_even_with_a_wrong_label():
    scene = shoot(np.random.default_rng(0), stage(), block([(12, 11), (1, 2)], gap=0.6), harshness=0)
    crowded, plain = scene.truths
    picture, (left, top, width, height) = scene.picture(), cv2.boundingRect(crowded.quad)
    place = np.s_[top : top + height, left : left + width]
    picture[place] = cv2.GaussianBlur(picture[place], (0, 0), 0.095 * scene.half_pixels)
    scene = replace(scene, jpeg=encode_jpeg(picture, 90), truths=[crowded, replace(plain, faces=(5, 5))])
    assert [truth.faces for truth in with_only_doubts(np.random.default_rng(0), scene).truths] == [(12, 11)]
