// The clock of a game with a time limit.

import { apiUrl } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const TICK_MS = 500;
/** The Date header has whole seconds, so a smaller difference says nothing. */
const LEAST_SKEW_MS = 2000;

/** How far the server's clock is ahead of this device's. A referee with no network may be hours out. */
let skewMs = null;

export function gameClock(game) {
  if (game.time_is_up && game.phase !== "game-over") {
    return h("span", { key: "clock", class: "badge status tone-foul" }, t("clock.up"));
  }
  if (!game.time_ends) return null;
  if (skewMs === null) startTicking();
  return h(
    "span",
    {
      key: "clock",
      class: "badge status tone-quiet clock",
      role: "timer",
      "aria-label": t("clock.label"),
      "data-ends": game.time_ends,
    },
    timeLeft(game.time_ends),
  );
}

function timeLeft(ends) {
  const seconds = Math.max(0, Math.ceil(ends - (Date.now() + skewMs) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

async function startTicking() {
  skewMs = 0;
  setInterval(() => {
    for (const clock of document.querySelectorAll(".clock")) {
      clock.firstChild.data = timeLeft(Number(clock.dataset.ends));
    }
  }, TICK_MS);
  const answer = await fetch(apiUrl("/server"), { cache: "no-store" }).catch(() => null);
  const skew = Date.parse(answer?.headers.get("Date")) - Date.now();
  if (Math.abs(skew) > LEAST_SKEW_MS) skewMs = skew;
}
