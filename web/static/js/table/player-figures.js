// Each player's fouls and scoring moves, for a teacher.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { seatLabel } from "./players.js";

export function playerFigures(game) {
  const row = (player) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", { class: "hand-name" }, seatLabel(game, player.seat))),
      h("td", {}, player.scoring_moves),
      h("td", {}, player.fouls),
    );
  return h(
    "table",
    { class: "data-table player-figures" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["player", game.setup.layout === "grid" ? "extra-turns" : "scoring", "fouls"].map((column) => h("th", { scope: "col" }, t(`figures.${column}`))),
      ),
    ),
    h("tbody", {}, game.players.map(row)),
  );
}
