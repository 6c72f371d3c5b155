// The clock of a game with a time limit.

import { countdown } from "../countdown.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

export function gameClock(game) {
  if (game.time_is_up && game.phase !== "game-over") {
    return h("span", { key: "clock", class: "badge status tone-foul" }, t("clock.up"));
  }
  return game.time_ends && countdown(game.time_ends, t("clock.label"), "badge status tone-quiet");
}
