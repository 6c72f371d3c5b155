// What is said of a stored game wherever it appears.

import { h } from "../js/dom.js";
import { language, listOf, t } from "../js/i18n.js";

/** The page's language as the reader's country writes its dates. */
export const region = navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language;
const dayFormat = new Intl.DateTimeFormat(region, { dateStyle: "full" });
const timeFormat = new Intl.DateTimeFormat(region, { timeStyle: "short" });

/** By the clock at the table, whatever the reader's time zone. */
export function startOf(game) {
  const [day, time = "12:00:00"] = game.started.split("T");
  return new Date(`${day}T${time.slice(0, "00:00:00".length)}`);
}

export function dayOf(game) {
  return dayFormat.format(startOf(game));
}

/** Null for a game whose record gave only the day. */
export function timeOf(game) {
  return game.started.includes("T") ? timeFormat.format(startOf(game)) : null;
}

/** The days that a filter covers, either of which may be empty. */
export function periodAsked(since, until) {
  const [first, last] = [since, until].map((started) => started && dayOf({ started }));
  if (first === last) return first;
  return [first && t("filter.from-day", { day: first }), last && t("filter.to-day", { day: last })].filter(Boolean).join(" · ");
}

export function namesOf(game) {
  return game.players.map((name, index) => name || t("seat.name", { seat: index + 1 }));
}

export function describeGame(game) {
  return [listOf(namesOf(game)), dayOf(game), timeOf(game)].filter(Boolean).join(" · ");
}

export function stateBadge(game) {
  if (game.incomplete) return h("span", { class: "badge tone-question" }, t("score.incomplete"));
  const tone = game.state === "playing" ? "tone-legal" : "tone-quiet";
  return game.state !== "finished" && h("span", { class: ["badge", tone] }, t(`stored.${game.state}`));
}
