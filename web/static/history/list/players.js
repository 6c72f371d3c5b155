// Wins, averages and fouls by player.

import { csvUrl } from "../../js/api.js";
import { iconButton, linkButton } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { language, t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { FILTERS, filters } from "./filters.js";
import { asked, playerAddress } from "./query.js";

const plainNumber = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });
const percentage = new Intl.NumberFormat(language, { style: "percent" });

/** A figure is null for a player who has not finished a game. */
const COLUMNS = [
  { name: "games", figure: (player) => player.games },
  { name: "wins", figure: (player) => player.wins },
  { name: "win-rate", figure: (player) => (player.finished ? player.wins / player.finished : null), format: percentage },
  { name: "average", figure: (player) => (player.scored ? player.average_score : null) },
  { name: "scoring", figure: (player) => player.scoring_moves },
  { name: "fouls", figure: (player) => player.fouls },
];

export function playerTable({ players }, ask, onRename) {
  const none = FILTERS.some(asked) ? "history.no-match" : "players.none";
  if (players.length === 0) return h("div", { class: "empty card" }, icon("people"), h("h2", {}, t(none)), h("p", {}, t(`${none}.help`)));
  const sort = asked("sort") || "wins";
  const figure = COLUMNS.find(({ name }) => name === sort)?.figure ?? (() => 0);
  const sorted = [...players].sort((a, b) => (figure(b) ?? -Infinity) - (figure(a) ?? -Infinity) || a.name.localeCompare(b.name, language));
  const heading = (name) =>
    h(
      "th",
      { scope: "col", "aria-sort": name === sort ? (name === "name" ? "ascending" : "descending") : null },
      h("button", { type: "button", onclick: () => ask({ sort: name }) }, t(`players.${name}`)),
    );
  return [
    h(
      "div",
      { class: "player-table card" },
      h("table", { class: "data-table" }, h("thead", {}, h("tr", {}, heading("name"), COLUMNS.map(({ name }) => heading(name)))), h("tbody", {}, sorted.map((player) => playerRow(player, onRename)))),
    ),
    h("div", { class: "row spread" }, h("p", { class: "muted small" }, t("players.help")), linkButton(t("export.as-csv"), csvUrl("/players/export", filters()), { symbol: "download" })),
  ];
}

function playerRow(player, onRename) {
  const cell = ({ figure, format = plainNumber }) => h("td", {}, figure(player) === null ? "–" : format.format(figure(player)));
  const page = playerAddress(player.name, { ...filters(), player: "" });
  return h("tr", { key: player.name }, h("th", { scope: "row" }, h("span", { class: "player-name" }, h("a", { href: page }, player.name), onRename && iconButton(t("merge.title", { name: player.name }), "edit", () => onRename(player.name)))), COLUMNS.map(cell));
}
