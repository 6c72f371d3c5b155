// Tiles as SVG. A half is 100 units square; `faces` is [first, second], or null for the wild.

import { svg } from "./dom.js";
import { t } from "./i18n.js";

export const HALF_UNITS = 100;

const pipGrid = (columns, rows) => columns.flatMap((x) => rows.map((y) => [x, y]));
const PIP_CENTRE = [[0, 0]];
const PIP_DIAGONAL = [
  [-24, 24],
  [24, -24],
];
const PIP_THREE = [-24, 0, 24];
const PIP_FOUR = [-28.5, -9.5, 9.5, 28.5];
const PIP_CORNERS = pipGrid([-24, 24], [-24, 24]);
const PIP_SIX = pipGrid(PIP_THREE, [-24, 24]);
const PIP_TEN = [...pipGrid(PIP_FOUR, [-25, 25]), ...pipGrid([-28.5, 28.5], [0])];
const PIP_PATTERNS = [
  [],
  PIP_CENTRE,
  PIP_DIAGONAL,
  [...PIP_DIAGONAL, ...PIP_CENTRE],
  PIP_CORNERS,
  [...PIP_CORNERS, ...PIP_CENTRE],
  PIP_SIX,
  [...PIP_SIX, ...PIP_CENTRE],
  [...PIP_SIX, ...pipGrid([-24, 24], [0])],
  pipGrid(PIP_THREE, PIP_THREE),
  PIP_TEN,
  [...PIP_TEN, ...PIP_CENTRE],
  pipGrid(PIP_FOUR, [-25, 0, 25]),
];
const PIP_INKS = 6;
const GOLDEN_ANGLE_RADIANS = Math.PI * (3 - Math.sqrt(5));

/** "6-4" or "wild" as faces. */
export function facesOf(name) {
  return name === "wild" ? null : name.split("-").map(Number);
}

/** Faces as the API and the record write them. */
export function tileCode(faces) {
  return faces ? faces.join("-") : "wild";
}

/** Faces as people read them. */
export function tileName(faces) {
  return faces ? faces.join("-") : t("tile.wild");
}

/** A tile lying flat, sized by the CSS `font-size` around it (1em a half). */
export function tileIcon(faces, marking = "pips") {
  return svg(
    "svg",
    { class: "tile-icon", viewBox: "-100 -50 200 104", role: "img", "aria-label": tileName(faces) },
    tileShape(faces, marking),
  );
}

/** One half alone, as a picture: its value must be said by the element around it. */
export function halfIcon(value, marking = "pips") {
  return svg(
    "svg",
    { class: "half-icon", viewBox: "-50 -50 100 104", "aria-hidden": true },
    svg("rect", { class: "tile-edge", x: -48, y: -42, width: 96, height: 96, rx: 14 }),
    svg("rect", { class: "tile-face", x: -48, y: -48, width: 96, height: 96, rx: 14 }),
    halfMarks(value, marking, 0),
  );
}

/** A tile round the origin, its first half to the left before it is turned. Numerals stay upright. */
export function tileShape(faces, marking = "pips", degrees = 0) {
  const body = { x: -97, y: -47, width: 194, height: 94, rx: 13 };
  const half = (index) =>
    svg(
      "g",
      { transform: `translate(${(index - 0.5) * 96} 0)` },
      faces ? halfMarks(faces[index], marking, degrees) : wildMarks(index),
    );
  return [
    svg("rect", { ...body, class: "tile-edge", transform: `translate(0 6) rotate(${degrees})` }),
    svg(
      "g",
      { transform: `rotate(${degrees})` },
      svg("rect", { ...body, class: "tile-face" }),
      svg("path", { class: "tile-divider", d: "M0 -35V35" }),
      marking === "pips" && svg("circle", { class: "tile-rivet", r: 4.5 }),
      half(0),
      half(1),
    ),
  ];
}

function halfMarks(value, marking, degrees) {
  if (marking === "numerals" || value >= PIP_PATTERNS.length) {
    const text = value === 6 || value === 9 ? `${value}.` : value;
    return svg("text", { class: "tile-numeral", y: 19, transform: `rotate(${-degrees})` }, text);
  }
  if (marking === "dots") return scatteredDots(value);
  // Past six, a colour to a number saves counting.
  const ink = value > 6 ? value - 7 : null;
  return PIP_PATTERNS[value].map((at) => pip(at, value > 9 ? 7.6 : 9.4, ink));
}

function scatteredDots(count) {
  const spacing = Math.min(16, 36.5 / Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const distance = spacing * Math.sqrt(index + 0.5);
    const angle = count + index * GOLDEN_ANGLE_RADIANS;
    const at = [distance * Math.cos(angle), distance * Math.sin(angle)];
    return pip(at, Math.min(10.5, spacing * 0.72), (count + (index < count / 2 ? 0 : 1)) % PIP_INKS);
  });
}

function wildMarks(half) {
  return PIP_PATTERNS[9].map((at, index) => pip(at, 9.4, (index * 5 + half * 3) % PIP_INKS));
}

function pip([x, y], radius, ink) {
  const classes = ["pip", ink !== null && `ink-${ink}`];
  return svg("circle", { class: classes, cx: x.toFixed(1), cy: y.toFixed(1), r: radius.toFixed(1) });
}
