// A round's matches, its byes and its clock.

import { countdown, secondsUntil } from "../js/countdown.js";
import { h, lazily } from "../js/dom.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { seatDot } from "../js/table/players.js";
import { followed } from "./following.js";
import { byeWorth, entrantNumbered, isDecided, playersOfTeam } from "./words.js";

const STATE_TONES = {
  playing: "legal",
  level: "foul",
  abandoned: "foul",
  offline: "foul",
  doubtful: "question",
};

function tableOf(match) {
  return followed.stream.hall.tables.find(({ key }) => key === match.table_key);
}

/** The result or, until there is one, what the match's table shows. Null for a match that has not begun. */
export function scoresOf(match) {
  if (isDecided(match)) return match.sides.map(({ points }) => points);
  const table = tableOf(match);
  const hasBegun = table?.game === match.game && (match.state !== "waiting" || table.scores.some(Boolean));
  return hasBegun ? table.scores.slice(0, 2) : null;
}

/** The match's own state, with what the hall knows of its table. */
export function stateOf(match) {
  if (isDecided(match)) return match.doubtful ? "doubtful" : match.state;
  if (match.table_key === null) return "on-paper";
  const table = tableOf(match);
  if (!table || table.availability === "offline") return "offline";
  return match.state === "waiting" && scoresOf(match) ? "playing" : match.state;
}

export function stateBadge(match) {
  const state = stateOf(match);
  return h("span", { class: ["badge", `tone-${STATE_TONES[state] ?? "quiet"}`] }, t(`match.${state}`));
}

/** Where its game can be followed on this server, if anywhere. */
export function tableAddress(match) {
  const table = tableOf(match);
  return table && !table.machine && table.game === match.game ? `/?table=${table.id}` : null;
}

/** Each player with their seat. */
export function seatsOf(side, index) {
  return side.players.map((name, place) =>
    h(
      "span",
      { class: "seated" },
      seatDot(2 * place + index + 1),
      h("span", { class: "visually-hidden" }, t("match.seat", { seat: 2 * place + index + 1 })),
      name,
    ),
  );
}

export function matchLines(match) {
  const scores = scoresOf(match);
  const line = (side, index) => {
    const hasWon = match.winner === index + 1;
    return h(
      "span",
      { class: ["match-side", hasWon && "has-won", !isDecided(match) && "is-open"] },
      h(
        "span",
        { class: "match-names" },
        playersOfTeam(side) && h("strong", {}, side.name),
        seatsOf(side, index),
      ),
      hasWon && [icon("trophy"), h("span", { class: "visually-hidden" }, t("score.winner"))],
      h("strong", { class: "match-score" }, scores?.[index]),
    );
  };
  return match.sides.map(line);
}

export function matchCard(match, onOpen) {
  return lazily("li", { key: match.number }, [match, scoresOf(match), stateOf(match)], () =>
    h(
      "button",
      { type: "button", class: "match card", onclick: () => onOpen(match) },
      h(
        "span",
        { class: "row spread" },
        h("strong", { class: "match-table" }, match.table),
        stateBadge(match),
      ),
      matchLines(match),
    ),
  );
}

export function byeLine(view, round) {
  const names = round.byes.map((number) => entrantNumbered(view, number).name);
  return (
    names.length > 0 &&
    h(
      "p",
      { key: "byes", class: "byes" },
      h("strong", {}, t("bye.who", { names: names.join(", ") })),
      " ",
      h("span", { class: "muted" }, byeWorth(view)),
    )
  );
}

/** While the latest round is being played: its time, and how long the absent are still waited for. */
export function roundClock(view) {
  const round = view.rounds.at(-1);
  if (view.stage !== "playing") return null;
  const clock = (key, label, ends) =>
    h(
      "p",
      { key, class: ["round-clock", key] },
      h("span", { class: "eyebrow" }, label),
      countdown(ends, label),
    );
  const isAwaited = round.matches.some((match) => ["waiting", "on-paper"].includes(stateOf(match)));
  const time = () =>
    secondsUntil(round.time_ends) > 0
      ? clock("time", t("clock.label"), round.time_ends)
      : h("p", { key: "up", class: "round-clock time is-up", role: "status" }, t("clock.up"));
  return h(
    "div",
    { key: "clocks", class: "round-clocks" },
    isAwaited &&
      secondsUntil(round.grace_ends) > 0 &&
      clock("grace", t("tournament.grace"), round.grace_ends),
    round.time_ends && time(),
  );
}

export function resultsIn(round) {
  return t("tournament.results-in", {
    count: round.matches.filter(isDecided).length,
    total: round.matches.length,
  });
}
