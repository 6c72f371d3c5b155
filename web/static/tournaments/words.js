// What is said of a tournament wherever it appears.

import { language, t } from "../js/i18n.js";

export const signed = new Intl.NumberFormat(language, { signDisplay: "exceptZero" }).format;

/** "Swiss · 9 pairs · Partners · Playing to 100" */
export function termsOf({ conditions, entrants, title, target }) {
  return [
    t(
      conditions.format === "knockout" && conditions.lives === 2
        ? "format.two-lives"
        : `format.${conditions.format}`,
    ),
    t(`entrants.${conditions.entering}`, { count: entrants }),
    title,
    target && t("game.target", { target }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function roundName({ rounds_planned: rounds }, round) {
  return t(rounds ? "tournament.round-of" : "tournament.round", { round, rounds });
}

export function entrantNumbered(view, number) {
  return view.standings.find(({ entrant }) => entrant === number);
}

/** Null where the entrant goes by its players' names. */
export function playersOfTeam({ name, players }) {
  const joined = players.join(" & ");
  return name === joined ? null : joined;
}

export function matchOf(round, entrant) {
  return round?.matches.find(({ sides }) => sides.some(({ entrants }) => entrants.includes(entrant)));
}

export function isDecided({ state }) {
  return state === "finished" || state === "forfeited";
}

export function byeWorth({ bye_points: points }) {
  return points === null ? t("bye.rest") : t(points ? "bye.points" : "bye.win", { points });
}

export function hallTableName({ id, name, machine }) {
  return `${name || t("hall.table", { id })}${machine && ` (${machine})`}`;
}
