"""Tiles that do not lie on the table: in a fist near the lens, or on a rack."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from referee.values import Faces
from vision.drawing.blocks import Block
from vision.drawing.paint import Array, any_colour, blend, cloud, fill, hsv, lit, pick, shade, stroke
from vision.drawing.stage import Laid, Stage

_WHOLE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _row(
    stage: Stage, hand: Sequence[Faces], middle: Array, facing: Array, up: Array, gap: float
) -> list[Block]:
    """Side by side, each with its length along `up`."""
    facing = facing / np.linalg.norm(facing)
    along = up - facing * (up @ facing)
    along /= np.linalg.norm(along)
    across, style = np.cross(facing, along), stage.style
    return [
        replace(
            stage.block(Laid(faces, ((0, 0), (1, 0)), seed=n)),
            origin=middle + across * (n - (len(hand) - 1) / 2) * (style.width + gap),
            along=along,
            across=across * style.width / 2,
            depth=-facing * style.thickness,
        )
        for n, faces in enumerate(hand)
    ]


def _draw(stage: Stage, picture: Array, blocks: Sequence[Block], covered: Array) -> None:
    for block in blocks:
        block.draw_sides(picture, stage.camera, stage.lamp.direction, stage.lamp.side_brightness)
        fill(covered, block.silhouette(stage.camera), 255)
    for block in blocks:
        block.draw_face(picture, stage.camera, stage.lamp.direction, stage.lamp.side_brightness)


def fist(rng: Generator, stage: Stage, picture: Array, hand: Sequence[Faces], covered: Array) -> list[Block]:
    """Draw the tiles held toward the lens, and add what they and the hand hide to `covered`."""
    camera, angle = stage.camera, rng.uniform(0, np.pi)
    reach = min(camera.size) / camera.half_pixels * rng.uniform(0.2, 0.33)
    beyond = np.array([np.cos(angle) * reach, np.sin(angle) * reach, 0])
    middle = camera.position + (beyond - camera.position) / rng.uniform(1.3, 2.3)
    toward = (camera.position - middle) / np.linalg.norm(camera.position - middle)
    up = np.array([rng.normal(0, 0.5), -1, 1])
    blocks = _row(stage, hand, middle, toward + rng.normal(0, 0.22, 3), up, rng.uniform(0, 0.08))
    row = replace(blocks[0], origin=middle, across=blocks[0].across * len(hand))
    half = float(np.linalg.norm(np.diff(camera.project(row.at(np.array([(0, 0), (1, 0)]))), axis=0)))
    skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))

    def limbs(paths: Sequence[Sequence[tuple[float, float]]], width: float) -> None:
        painted, mask = np.zeros_like(picture), np.zeros_like(covered)
        painted[:] = shade(skin, 0.6)
        for path in paths:
            seen = camera.project(row.at(np.array(path)))
            stroke(mask, seen, 255, width * half)
            stroke(painted, seen, shade(skin, 0.6), width * half)
            stroke(painted, seen, skin, width * half * 0.75)
        painted = lit(
            cv2.blur(painted, (int(half / 5) + 1,) * 2), 1 + 0.08 * cloud(rng, mask.shape, half / 2)
        )
        blend(picture, painted, mask.astype(np.float32) / 255)
        np.maximum(covered, mask, out=covered)

    side, step = pick(rng, [-1, 1]), 2 / len(hand)
    limbs([[(-1.2, 0), (-7, side * step * 2)]], 2.4)
    limbs(
        [[(x - 0.5, -side * 0.5), (x, side * (1 + step * rng.uniform(0.2, 0.8)))] for x in (-0.9, -0.2, 0.5)],
        0.75,
    )
    _draw(stage, picture, blocks, covered)
    limbs([[(-2, -side * (1 + step * 0.8)), (rng.uniform(-0.7, 0.3), -side * (1 + step * 0.3))]], 0.8)
    return blocks


def rack(rng: Generator, stage: Stage, picture: Array, hand: Sequence[Faces], covered: Array) -> list[Block]:
    """Draw the tiles leaning back on a rack at the near side of the table, as their owner sees them."""
    camera, lean, turn = stage.camera, np.radians(rng.uniform(10, 30)), rng.normal(0, 0.2)
    facing = np.array([np.sin(turn) * np.cos(lean), np.cos(turn) * np.cos(lean), np.sin(lean)])
    middle = np.array([rng.uniform(-1, 1), min(camera.size) / camera.half_pixels * 0.4, 1.3])
    blocks = _row(stage, hand, middle, facing, np.array([0, 0, 1.0]), rng.uniform(0.02, 0.3))
    board = replace(
        blocks[0], origin=middle + blocks[0].depth, across=blocks[0].across * (len(hand) * 1.3 + 1)
    )
    colour = pick(rng, [hsv(0.08, rng.uniform(0.3, 0.7), rng.uniform(0.4, 0.9)), any_colour(rng)])
    for (top, bottom), gain in (((rng.uniform(0, 0.8), -1.1), 0.8), ((-1.1, -1.5), 1)):
        outline = camera.project(board.at(np.column_stack([(bottom, top, top, bottom), _WHOLE[:, 1]])))
        fill(picture, outline, shade(colour, gain))
        fill(covered, outline, 255)
    _draw(stage, picture, blocks, covered)
    return blocks
