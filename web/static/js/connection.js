// What a page says when it has no table to show, or cannot vouch for the one that it shows.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

/** The table that the address names, if any. */
export const namedTable = new URLSearchParams(location.search).get("table");

/** The view that a one-table page shows: the named table's, or else the first's. */
export function shownTable(stream) {
  return isCutOff(stream) ? undefined : stream.tables[0];
}

export function isCutOff(stream) {
  return stream.connection === "refused" || stream.connection === "missing";
}

/** A whole page in place of a table. */
export function waitingScreen(stream) {
  const state = stream.connection === "open" ? "connecting" : stream.connection;
  return h(
    "div",
    { class: ["empty", "waiting", state], role: "status" },
    icon(isCutOff(stream) ? "warning" : "tile"),
    h("h1", {}, t(`connection.${state}`)),
    state !== "connecting" && h("p", {}, t(`connection.${state}.help`)),
    state === "missing" && h("a", { class: "button", href: "/tables" }, t("connection.see-tables")),
  );
}

/** In place of what could not be fetched. */
export function problemCard(sentence, ...ways) {
  return h("div", { class: "empty card", role: "alert" }, icon("warning"), h("p", {}, sentence), ways);
}

/** The warnings over a table: that the page is out of touch, or that the game or its video is not being saved. */
export function warnings(stream, views) {
  const sentences = new Set([
    stream.connection === "reconnecting" && t("connection.lost"),
    ...views.flatMap((view) => [view.warning, view.recording_failure]),
  ]);
  return h(
    "div",
    { key: "warnings", class: "warnings", role: "alert" },
    [...sentences]
      .filter(Boolean)
      .map((sentence) => h("p", { class: "notice tone-foul" }, icon("warning"), sentence)),
  );
}
