// The clean drawing of a layout. Points are in half-tile widths, x right and y down.

import { svg } from "./dom.js";
import { t } from "./i18n.js";
import { HALF_UNITS, tileName, tileShape } from "./tiles.js";

const LAYOUT_MARGIN_HALVES = 0.9;
const LAYOUT_LEAST_HALVES = [8, 4];
const TRAIN_BADGE_HALVES = 1.4;
const LAYOUT_BADGES = {
  foul: "M-11 -11L11 11M11 -11L-11 11",
  unsure: "M-9 -8C-9 -20 10 -20 10 -8C10 -1 0 -2 0 6M0 16v.1",
};

/**
 * `tiles` are `{ id, faces, centres: [[x, y], [x, y]], mark }`. A mark is "latest", "foul" or "unsure":
 * the last two carry a badge and a broken outline, so that neither rests on colour.
 * A tile with a `link` is joined by a line from that point, and if it has a `train` it is that train's first.
 * `extras` are `{ at: [x, y], node }`: SVG nodes drawn round the origin, which the drawing makes room for.
 */
export function drawLayout(tiles, { marking = "pips", extras = [] } = {}) {
  const points = [...tiles.flatMap((tile) => tile.centres), ...extras.map((extra) => extra.at)];
  const marked = (tile) => Number(Boolean(tile.mark));
  return svg(
    "svg",
    {
      class: "layout",
      viewBox: layoutBox(points),
      role: "group",
      "aria-label": t("layout.label", { count: tiles.length }),
    },
    tiles.filter((tile) => tile.link).map(linkTo),
    [...tiles].sort((a, b) => marked(a) - marked(b)).map((tile) => laidTile(tile, marking)),
    extras.map(({ at, node }) => svg("g", { key: `at ${at}`, transform: moveTo(at) }, node)),
  );
}

/** The round badge of a foul or an unsure tile, 26 units in radius. */
export function markBadge(mark) {
  return svg(
    "g",
    { class: ["mark-badge", mark] },
    svg("circle", { r: 26 }),
    svg("path", { d: LAYOUT_BADGES[mark] }),
  );
}

function linkTo({ id, link, train, centres: [[x, y], [farX]] }) {
  const [fromX, fromY, toX, toY] = [...link, x, y].map((value) => Math.round(value * HALF_UNITS));
  const isOwned = Number.isInteger(train);
  return svg(
    "g",
    { key: `link ${id}`, "aria-hidden": true },
    svg("path", { class: "tile-link", d: `M${fromX} ${fromY}${train || farX !== x ? `V${toY}H${toX}` : `H${toX}V${toY}`}` }),
    train &&
      svg(
        "g",
        { class: ["train-badge", isOwned && `seat-${train}`], transform: moveTo([x - TRAIN_BADGE_HALVES, y]) },
        svg("circle", { r: 55 }),
        svg("text", { y: 23 }, isOwned ? train : t("layout.mexican")),
      ),
  );
}

function laidTile({ id, faces, centres: [[x1, y1], [x2, y2]], mark }, marking) {
  const degrees = Math.round((Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI);
  const badged = mark in LAYOUT_BADGES;
  const label = badged ? t(`layout.${mark}`, { tile: tileName(faces) }) : tileName(faces);
  // Beside the divider, a badge hides no pip.
  const badgeAt = Math.abs(x2 - x1) > Math.abs(y2 - y1) ? [0, -0.6] : [0.6, 0];
  return svg(
    "g",
    {
      key: id,
      class: ["laid", mark],
      transform: moveTo([(x1 + x2) / 2, (y1 + y2) / 2]),
      role: "img",
      "aria-label": label,
    },
    svg(
      "g",
      { class: "laid-body" },
      tileShape(faces, marking, degrees),
      mark &&
        svg("rect", {
          class: "laid-ring",
          x: -103,
          y: -53,
          width: 206,
          height: 106,
          rx: 18,
          transform: `rotate(${degrees})`,
        }),
      badged && svg("g", { transform: moveTo(badgeAt) }, markBadge(mark)),
    ),
  );
}

function moveTo([x, y]) {
  return `translate(${Math.round(x * HALF_UNITS)} ${Math.round(y * HALF_UNITS)})`;
}

function layoutBox(points) {
  const [[left, width], [top, height]] = LAYOUT_LEAST_HALVES.map((least, axis) => {
    const values = points.length ? points.map((point) => point[axis]) : [0];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(least, high - low + 2 * LAYOUT_MARGIN_HALVES);
    return [(low + high - size) / 2, size];
  });
  return [left, top, width, height].map((value) => Math.round(value * HALF_UNITS)).join(" ");
}
