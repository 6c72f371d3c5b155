// What the parts of a player's page share.

import { language } from "../../js/i18n.js";

export const PROFILE_FILTERS = ["variant", "event", "since", "until"];

export const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 1 }).format;
export const percentage = new Intl.NumberFormat(language, { style: "percent" }).format;

/** For each game that has a score. Null if none has. */
export function average(figures, name) {
  return figures.scored ? figures[name] / figures.scored : null;
}

/** "84 – 71", or "–". */
export function averageScore(figures) {
  return figures.scored
    ? `${decimal(average(figures, "points_for"))} – ${decimal(average(figures, "points_against"))}`
    : "–";
}
