// What the camera sees, with the tiles that were recognised, a foul marked, and the seats round it.

import { h, svg } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { markBadge } from "../layout.js";
import { tileName } from "../tiles.js";
import { livePicture } from "./picture.js";
import { seatMarkers } from "./seats.js";

/** Marks are drawn for a picture this wide, and scaled to the real one. */
const NOMINAL_WIDTH_PIXELS = 1000;
const CLOSE_UP_HALVES = 12;
const MOST_ZOOM = 2.5;

/** `seats` is `{ names, points, onMove }`. */
export function cameraPanel(view, seats) {
  const { camera } = view;
  if (view.status === "camera-lost") {
    return h(
      "div",
      { key: "camera", class: "camera" },
      h("div", { class: "empty" }, icon("camera-off"), h("p", {}, t("camera.lost"))),
    );
  }
  const { zoom, style } = framing(camera);
  return h(
    "div",
    { key: "camera", class: ["camera", view.status] },
    h(
      "div",
      { key: "frame", class: "camera-frame", style },
      livePicture(view.id, t("camera.picture")),
      camera && marks(camera, seats, zoom),
    ),
    h(
      "p",
      { class: "camera-caption badge" },
      icon("camera"),
      t(zoom > 1 ? "camera.close-up" : "camera.live"),
    ),
  );
}

/** The whole picture, or a close-up of a foul for as long as it lies there. */
function framing(camera) {
  if (!camera) return { zoom: 1 };
  const [width, height] = camera.size;
  const style = { "--aspect": width / height };
  const foul = camera.outlines.findLast((outline) => outline.foul);
  if (!foul) return { zoom: 1, style };
  const { middle, halfPixels } = measure(foul);
  const zoom = Math.max(1, Math.min(MOST_ZOOM, width / (CLOSE_UP_HALVES * halfPixels)));
  const reach = (zoom - 1) / 2;
  const shift = (at, axis) => Math.max(-reach, Math.min(reach, zoom * (0.5 - at / camera.size[axis])));
  const translate = middle.map((at, axis) => `${100 * shift(at, axis)}%`).join(" ");
  return { zoom, style: { ...style, scale: zoom, translate } };
}

function measure({ centres: [[x1, y1], [x2, y2]] }) {
  return { middle: [(x1 + x2) / 2, (y1 + y2) / 2], halfPixels: Math.hypot(x2 - x1, y2 - y1) };
}

export function cameraAdvice(view) {
  const advice = view.camera?.advice ?? [];
  return advice.map((sentence) => h("p", { class: "notice tone-question small" }, icon("camera"), sentence));
}

function marks({ size, outlines }, seats, zoom) {
  const scale = size[0] / NOMINAL_WIDTH_PIXELS / zoom;
  const foulsLast = outlines.toSorted((a, b) => a.foul - b.foul);
  return svg(
    "svg",
    {
      class: "camera-marks",
      viewBox: `0 0 ${size.join(" ")}`,
      role: "group",
      "aria-label": t("camera.tiles", { count: outlines.length }),
    },
    foulsLast.map((outline) => tileMark(outline, outlines, scale)),
    zoom === 1 && seatMarkers(seats, size, scale, outlines.map(measure)),
  );
}

/** Beside the tile, so that its pips can be checked against it: wherever other tiles leave the most room. */
function labelPlace(outline, outlines, [halfWidth, halfHeight]) {
  const { middle, halfPixels } = measure(outline);
  const [[x1, y1], [x2, y2]] = outline.centres;
  const [dx, dy] = [(x2 - x1) / halfPixels, (y2 - y1) / halfPixels];
  const beyond = (halves, x, y) => {
    const reach = halves * halfPixels + Math.abs(x) * halfWidth + Math.abs(y) * halfHeight;
    return [middle[0] + reach * x, middle[1] + reach * y];
  };
  const places = [beyond(0.55, dy, -dx), beyond(0.55, -dy, dx), beyond(1.05, dx, dy), beyond(1.05, -dx, -dy)];
  const others = outlines.filter((each) => each !== outline).flatMap((each) => each.centres);
  const room = ([x, y]) => Math.min(1.2 * halfPixels, ...others.map(([a, b]) => Math.hypot(a - x, b - y)));
  return places.reduce((best, place) => (room(place) > room(best) ? place : best));
}

function tileMark(outline, outlines, scale) {
  const { faces, corners, unsure, foul, move } = outline;
  const mark = (foul && "foul") || (unsure && "unsure");
  const { halfPixels } = measure(outline);
  const name = move === null ? t("camera.unplayed") : tileName(faces);
  const labelScale = Math.min(scale, halfPixels / 60);
  const top = corners.reduce((highest, corner) =>
    corner[1] - corner[0] < highest[1] - highest[0] ? corner : highest,
  );
  const width = 14 + 11 * name.length;
  const label = labelPlace(outline, outlines, [(labelScale * width) / 2, labelScale * 12]);
  return svg(
    "g",
    {
      class: ["seen", mark],
      style: { "--unit": `${scale}px` },
      role: "img",
      "aria-label": mark ? t(`layout.${mark}`, { tile: name }) : name,
    },
    svg("polygon", { points: corners.join(" ") }),
    move !== null &&
      svg(
        "g",
        { class: "seen-name", transform: `translate(${label}) scale(${labelScale})` },
        svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: 12 }),
        svg("text", { y: 6.5 }, name),
      ),
    mark && svg("g", { transform: `translate(${top}) scale(${0.8 * scale})` }, markBadge(mark)),
  );
}
