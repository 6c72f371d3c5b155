// Time left, by the server's clock.

import { apiUrl } from "./api.js";
import { h } from "./dom.js";

const TICK_MS = 500;
/** The Date header has whole seconds, so a smaller difference says nothing. */
const LEAST_SKEW_MS = 2000;

/** How far the server's clock is ahead of this device's. A referee with no network may be hours out. */
let skewMs = null;

/** Minutes and seconds until `ends`, in seconds since 1970. It ticks by itself. */
export function countdown(ends, label, look) {
  return h(
    "span",
    { key: "clock", class: [look, "clock"], role: "timer", "aria-label": label, "data-ends": ends },
    timeLeft(ends),
  );
}

export function secondsUntil(ends) {
  if (skewMs === null) startTicking();
  return Math.max(0, Math.ceil(ends - (Date.now() + skewMs) / 1000));
}

function timeLeft(ends) {
  const seconds = secondsUntil(ends);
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
