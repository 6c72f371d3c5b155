"""Cheap changes of colour, shape, sharpness and dirt, so that no crop is seen twice."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.drawing.paint import Array, any_colour, blend, disc, log_uniform, stroke

_LEVELS = np.arange(256) / 255
_SMUDGED_SHARE = 0.2
_SPECKED_SHARE = 0.4
_BENT_SHARE = 0.4
_FADED_SHARE = 0.08


def smudged(rng: Generator, crop: Array, half_pixels: float) -> Array:
    """Some crops get soft stains of about a pip's size, as thumbs, marbling and knots leave."""
    if rng.random() > _SMUDGED_SHARE:
        return crop
    stains, level = np.zeros(crop.shape[:2], np.float32), float(np.median(crop[::4, ::4]))
    for _ in range(rng.integers(1, 2 + crop.size // 2500)):
        rows, columns = (
            np.exp(-0.5 * ((np.arange(length) - rng.uniform(0, length)) / spread) ** 2)
            for length, spread in zip(stains.shape, rng.uniform(0.04, 0.11, 2) * half_pixels, strict=True)
        )
        stains = np.maximum(stains, np.outer(rows, columns) * rng.uniform(0.08, 0.32))
    depth = (level + 30) * (1 if level < 90 and rng.random() < 0.6 else -1) * rng.uniform(0.65, 1, 3)
    return np.clip(crop + stains[..., None] * depth, 0, 255).astype(np.uint8)


def specked(rng: Generator, crop: Array, half_pixels: float) -> Array:
    """Some crops get crumbs and scratches, stronger than the renderer's but far smaller than any dot."""
    if rng.random() > _SPECKED_SHARE:
        return crop
    for _ in range(rng.integers(1, 4)):
        mark, place = np.zeros(crop.shape[:2], np.uint8), rng.uniform(0.15, 0.85, 2) * crop.shape[1::-1]
        if rng.random() < 0.6:
            disc(mark, place, half_pixels * rng.uniform(0.012, 0.026), 255)
        else:
            steps = rng.normal(0, half_pixels * rng.uniform(0.05, 0.12), (3, 2))
            stroke(mark, place + np.cumsum(steps, axis=0), 255, 1)
        opacity = cv2.GaussianBlur(mark.astype(np.float32) / 255, (0, 0), rng.uniform(0.7, 1.3))
        blend(crop, any_colour(rng), opacity * rng.uniform(0.3, 0.85))
    return crop


def bent(rng: Generator, crop: Array) -> Array:
    """Some crops are gently warped, which makes of each typeface many."""
    if rng.random() > _BENT_SHARE:
        return crop
    rows, columns, _ = crop.shape
    moves = rng.normal(0, rows * rng.uniform(0.008, 0.022), (6, 6, 2)).astype(np.float32)
    places = cv2.resize(moves, (columns, rows), interpolation=cv2.INTER_CUBIC)
    places += np.indices((columns, rows), np.float32).T
    return cv2.remap(crop, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def faded(rng: Generator, crop: Array) -> Array:
    """Some crops lose most of their contrast in brightness, so that hue and noise count for more."""
    if rng.random() > _FADED_SHARE:
        return crop
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    noise = cv2.GaussianBlur(rng.standard_normal(grey.shape, np.float32), (0, 0), rng.uniform(0.5, 1.2))
    change = (np.median(grey) - grey) * rng.uniform(0.4, 0.85) + noise * log_uniform(rng, 3, 14)
    return np.clip(crop + change[..., None], 0, 255).astype(np.uint8)


def recoloured(rng: Generator, picture: Array, may_lose_colour: bool = True) -> Array:
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < 0.3 else np.eye(3)
    if may_lose_colour:
        saturation = 0 if rng.random() < 0.04 else rng.uniform(0.6, 1.3)
        mixing = saturation * mixing + (1 - saturation) * np.array([0.2, 0.5, 0.3])
    mixing = mixing * np.exp(rng.normal(0, 0.05, (3, 1)))
    picture = cv2.transform(picture, mixing)
    curve = _LEVELS ** log_uniform(rng, 0.7, 1.5)
    curve += rng.uniform(-0.04, 0.09) * np.sin((curve - 0.5) * 2 * np.pi)
    picture = cv2.LUT(picture, np.clip(curve * 255 * rng.uniform(0.85, 1.12), 0, 255).astype(np.uint8))
    return cv2.GaussianBlur(picture, (3, 3), rng.uniform(0.4, 0.8)) if rng.random() < 0.12 else picture
