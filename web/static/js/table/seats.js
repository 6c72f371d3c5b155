// Seats on the camera's picture, dragged (or moved with the arrow keys) to where people sit.

import { svg } from "../dom.js";
import { t } from "../i18n.js";
import { redraw } from "./session.js";

const SEAT_RADIUS_UNITS = 24;
const FARTHEST_ASIDE_RADII = 12;
const ARROW_MOVES = {
  ArrowLeft: [-0.05, 0],
  ArrowRight: [0.05, 0],
  ArrowUp: [0, -0.05],
  ArrowDown: [0, 0.05],
};

/** The seat being moved, which is drawn where the finger is until the server has been told. */
let held = null;

/** Evenly clockwise round the picture's edge, with seat 1 at the bottom. */
export function evenSeats(count) {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const [x, y] = [-Math.sin(angle), Math.cos(angle)];
    const reach = 2 * Math.max(Math.abs(x), Math.abs(y));
    return [0.5 + x / reach, 0.5 + y / reach];
  });
}

/** The nearest place at which a marker hides no tile, since hands are shown just where people sit. */
function clearOfTiles([x, y], tiles, radius, inPicture) {
  const isClear = ([a, b]) =>
    tiles.every(
      ({ middle, halfPixels }) => Math.hypot(middle[0] - a, middle[1] - b) > radius + 1.15 * halfPixels,
    );
  for (let aside = 0; aside <= FARTHEST_ASIDE_RADII * radius; aside += radius) {
    const clear = Object.values(ARROW_MOVES)
      .map(([dx, dy]) => inPicture([x + Math.sign(dx) * aside, y + Math.sign(dy) * aside]))
      .find(isClear);
    if (clear) return clear;
  }
  return [x, y];
}

/** `points` run from 0 to 1 across the picture, and `onMove` gets them all when one is let go. */
export function seatMarkers({ names, points, onMove }, size, scale, tiles) {
  const inset = (SEAT_RADIUS_UNITS + 6) * scale;
  const hold = (index, point) => {
    held = { index, point: point.map((value) => Math.max(0, Math.min(1, value))) };
    redraw();
  };
  const release = async () => {
    const released = held;
    if (!released) return;
    await onMove(points.with(released.index, released.point));
    if (held === released) held = null;
    redraw();
  };
  return points.map((resting, index) => {
    const point = held?.index === index ? held.point : resting;
    const inPicture = (at) => at.map((value, axis) => Math.max(inset, Math.min(size[axis] - inset, value)));
    const wanted = inPicture(point.map((value, axis) => value * size[axis]));
    const at = held?.index === index ? wanted : clearOfTiles(wanted, tiles, inset, inPicture);
    const onpointermove = ({ currentTarget, pointerId, clientX, clientY }) => {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        currentTarget.ownerSVGElement.getScreenCTM().inverse(),
      );
      hold(index, [x / size[0], y / size[1]]);
    };
    const onkeydown = (event) => {
      const step = ARROW_MOVES[event.key];
      if (!step) return;
      event.preventDefault();
      hold(index, [point[0] + step[0], point[1] + step[1]]);
    };
    const label = t("camera.seat", { name: names[index] });
    return svg(
      "g",
      {
        key: `seat ${index + 1}`,
        class: ["seat-marker", `seat-${index + 1}`],
        transform: `translate(${at}) scale(${scale})`,
        role: "button",
        tabindex: 0,
        "aria-label": label,
        onpointerdown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
        // Not every browser heeds touch-action inside an SVG, and the page would scroll under the finger.
        ontouchstart: (event) => event.preventDefault(),
        onpointermove,
        onlostpointercapture: release,
        onkeydown,
        onkeyup: release,
      },
      svg("title", {}, label),
      svg("circle", { class: "seat-reach", r: 2.5 * SEAT_RADIUS_UNITS }),
      svg("circle", { r: SEAT_RADIUS_UNITS }),
      svg("text", { y: 9 }, index + 1),
    );
  });
}
