// What game this is, what the referee is doing, and how the layout stands.

import { namedTable } from "../connection.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { halfIcon } from "../tiles.js";
import { gameClock } from "./clock.js";
import { tileCount } from "./scoreboard.js";

const STATUS_LOOKS = {
  "no-camera": ["tile", "quiet"],
  watching: ["eye", "legal"],
  hand: ["hand", "question"],
  "check-table": ["warning", "scoring"],
  "camera-lost": ["camera-off", "foul"],
};

export function statusBadge(view) {
  const [symbol, tone] = STATUS_LOOKS[view.status];
  return h("span", { class: ["badge status", `tone-${tone}`] }, icon(symbol), t(`status.${view.status}`));
}

/** "Round 2 · Playing to 20 · Multiples of 4", after any others that are given. */
export function gameTerms({ setup, round }, ...others) {
  const terms = [
    ...others,
    setup.scoring !== "none" &&
      t(setup.rounds ? "game.round-of" : "game.round", { round, rounds: setup.rounds }),
    setup.lowest_wins && t("game.lowest"),
    setup.target && t(setup.lowest_wins ? "game.ceiling" : "game.target", { target: setup.target }),
    setup.options.base && t("game.base", { base: setup.options.base }),
  ];
  return terms.filter(Boolean).join(" · ");
}

export function gameHeading(view, ...tools) {
  return h(
    "div",
    { key: "heading", class: "game-heading" },
    h(
      "div",
      { class: "game-title" },
      h("h1", {}, view.game.setup.title),
      h("p", { class: "muted" }, gameTerms(view.game, view.game.setup.event, namedTable && view.name)),
    ),
    gameClock(view.game),
    statusBadge(view),
    tools,
  );
}

/** Trains show their own tips, and a layout with many ends shows each value once. */
function openEndValues(game) {
  if (game.trains.length > 0) return [];
  const values = game.open_ends.flatMap(({ value, also }) => (also === null ? value : [value, also]));
  return ["branches", "feet"].includes(game.setup.layout)
    ? [...new Set(values)].sort((a, b) => a - b)
    : values;
}

export function layoutFacts(game) {
  const fact = (name, ...value) =>
    h(
      "div",
      { key: name, class: `fact fact-${name}` },
      h("dt", { class: "eyebrow" }, t(`fact.${name}`)),
      h("dd", {}, value),
    );
  const end = (value) =>
    h("span", { role: "img", "aria-label": String(value) }, halfIcon(value, game.setup.marking));
  const ends = openEndValues(game);
  const facts = [
    ends.length > 0 && fact("ends", ends.map(end)),
    ends.length > 0 && (game.count !== null || game.asks === "sum") && fact("count", game.count ?? "?"),
    game.stock > 0 && fact("stock", tileCount(game, game.stock)),
  ].filter(Boolean);
  return facts.length > 0 && h("dl", { key: "facts", class: "facts" }, facts);
}

/** What somebody who cannot start a game sees until there is one. */
export function noGameYet(view, tools = null) {
  return h(
    "div",
    { key: "no game", class: "empty waiting" },
    icon("tile"),
    h("h1", {}, view.name),
    h("p", {}, t("game.none")),
    h("div", { class: "row" }, tools),
  );
}
