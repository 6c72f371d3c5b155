"""Solid things with a painted face, such as tiles and dice, drawn in perspective."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.drawing.camera import Camera
from vision.drawing.faces import Face
from vision.drawing.paint import Array, Colour, fill, rounded_box, shade

CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


@dataclass(frozen=True)
class Block:
    """A slab whose face has its middle at `origin` and spans `along` and `across` each way."""

    origin: Array
    along: Array
    across: Array
    depth: Array
    """From the face to the back."""
    corner: float
    side: Colour
    face: Face
    flanks: tuple["Block", ...] = ()
    """Painted sides, such as a die has."""

    def at(self, places: Array) -> Array:
        """Points of the face, given from -1 to 1 each way."""
        return np.asarray(self.origin + places[:, :1] * self.along + places[:, 1:] * self.across)

    @cached_property
    def rim(self) -> Array:
        reach = float(np.linalg.norm(self.along)), float(np.linalg.norm(self.across))
        return self.at(rounded_box(*reach, self.corner) / reach)

    def silhouette(self, camera: Camera) -> Array:
        return _hull(camera.project(np.vstack([self.rim, self.rim + self.depth])))

    def shadow(self, camera: Camera, light: Array) -> Array:
        solid = np.vstack([self.rim, self.rim + self.depth])
        return _hull(camera.project(solid - light * solid[:, 2:] / light[2]))

    def draw_sides(self, canvas: Array, camera: Camera, light: Array, brightness: float) -> None:
        front, rear = camera.project(self.rim), camera.project(self.rim + self.depth)
        following = np.roll(np.arange(len(front)), -1)
        outward = (self.rim + self.rim[following]) / 2 - self.origin
        edges = self.rim[following] - self.rim
        edges /= np.linalg.norm(edges, axis=1, keepdims=True) + 1e-9
        outward -= edges * (outward * edges).sum(axis=1, keepdims=True)
        outward /= np.linalg.norm(outward, axis=1, keepdims=True) + 1e-9
        gains = _lighting(outward, light, brightness)
        for n in np.flatnonzero((outward * (camera.position - self.rim)).sum(axis=1) > 0):
            quad = np.array([front[n], front[following[n]], rear[following[n]], rear[n]])
            fill(canvas, quad, shade(self.side, gains[n]))
        for flank in self.flanks:
            if flank.depth @ (camera.position - flank.origin) < 0:
                flank.draw_face(canvas, camera, light, brightness)

    def draw_face(self, canvas: Array, camera: Camera, light: Array, brightness: float) -> None:
        quad = camera.project(self.at(CORNERS)).astype(np.float32)
        left, top = np.maximum(np.floor(quad.min(axis=0)) - 1, 0).astype(int)
        right, bottom = np.minimum(np.ceil(quad.max(axis=0)) + 2, canvas.shape[1::-1]).astype(int)
        if left >= right or top >= bottom:
            return
        painted = (CORNERS + 1) / 2 * np.array(self.face.opacity.shape[::-1], np.float32) - 0.5
        warp = cv2.getPerspectiveTransform(painted, quad - np.array([left, top], np.float32))
        size = (int(right - left), int(bottom - top))
        colour = cv2.warpPerspective(self.face.colour, warp, size, borderMode=cv2.BORDER_REPLICATE)
        if self.depth[2] == 0:
            facing = -self.depth / np.linalg.norm(self.depth)
            colour = cv2.convertScaleAbs(colour, alpha=float(_lighting(facing[None], light, brightness)[0]))
        opacity = cv2.warpPerspective(self.face.opacity, warp, size)
        under = canvas[top:bottom, left:right]
        under[:] = cv2.blendLinear(colour, under, opacity, 1 - opacity)


def _lighting(normals: Array, light: Array, side_brightness: float) -> Array:
    """What faces up is fully lit; what faces sideways is dimmer, and more so away from the lamp."""
    sideways = side_brightness * (1 + 0.3 * normals @ light)
    return np.asarray(sideways + (1.05 - sideways) * np.maximum(normals[:, 2], 0))


def _hull(points: Array) -> Array:
    return cv2.convexHull(points.astype(np.float32))[:, 0]
