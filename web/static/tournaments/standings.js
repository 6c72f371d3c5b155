// The standings, with what decided each close place.

import { h, lazily } from "../js/dom.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { playersOfTeam, signed } from "./words.js";

const COLUMNS = [
  ["won", (row) => row.won],
  ["lost", (row) => row.lost],
  ["efectividad", (row) => signed(row.efectividad)],
  ["for", (row) => row.points_for],
  ["against", (row) => row.points_against],
];
/** The tie-breaks that a glance at the wins and the efectividad does not show. */
const MARKED_CRITERIA = ["points-for", "head-to-head", "lot"];

/** `rows` are some of the standings. With `onOpen`, each name is a button. */
export function standingsTable(view, { rows = view.standings, marked = null, onOpen = null } = {}) {
  const heading = ([name]) =>
    h(
      "th",
      { scope: "col", title: t(`standings.${name}`) },
      h("span", { class: "long" }, t(`standings.${name}`)),
      h("span", { class: "short", "aria-hidden": true }, t(`standings.${name}.short`)),
    );
  const cells = (row) => [
    h("td", { class: "rank" }, row.rank),
    h(
      "th",
      { scope: "row" },
      onOpen
        ? h("button", { type: "button", class: "entrant-name", onclick: () => onOpen(row.entrant) }, row.name)
        : h("span", { class: "entrant-name" }, row.name),
      h("span", { class: "entrant-notes" }, notesOn(view, row).join(" · ")),
    ),
    COLUMNS.map(([name, figure]) => h("td", { class: name }, figure(row))),
  ];
  const line = (row) => {
    const looks = [row.entrant === marked && "is-marked", (row.withdrawn || row.out_in) && "is-out"];
    return lazily("tr", { key: row.entrant, class: looks }, row, () => cells(row));
  };
  return h(
    "table",
    { class: "data-table standings-table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col", class: "rank" }, t("standings.rank")),
        h("th", { scope: "col" }, t(`standings.${view.conditions.entering}`)),
        COLUMNS.map(heading),
      ),
    ),
    h("tbody", {}, rows.map(line)),
  );
}

function notesOn(view, row) {
  // Until it has a result, an entrant's place is only its lot.
  const isTieBroken = MARKED_CRITERIA.includes(row.ahead_by) && row.won + row.lost > 0;
  return [
    playersOfTeam(row),
    row.withdrawn && t("standings.withdrawn"),
    row.out_in && !row.withdrawn && t("standings.out", { round: row.out_in }),
    row.byes > 0 && view.bye_points !== null && t("standings.byes", { count: row.byes }),
    isTieBroken && t(`ahead.${row.ahead_by}`),
  ].filter(Boolean);
}

export function rankingRules(view) {
  const order = view.criteria.map((name) => t(`criterion.${name}`)).join(", ");
  const efectividad =
    view.conditions.cap && view.target
      ? t("standings.capped", { target: view.target })
      : t("standings.uncapped");
  return h("p", { class: "muted small" }, `${t("standings.order", { order })} ${efectividad}`);
}

export function penaltyLine({ penalties }) {
  const list = penalties.map(({ player, penalties: count }) => `${player} (${count})`).join(", ");
  return list && h("p", { class: "small" }, t("standings.penalties", { list }));
}

export function winnerBanner(view) {
  const [first] = view.standings;
  return (
    view.stage === "finished" &&
    h(
      "div",
      { key: "winner", class: "champion felt" },
      icon("trophy"),
      h(
        "p",
        {},
        h("span", { class: "eyebrow" }, t("tournament.first")),
        h("strong", {}, first.name),
        playersOfTeam(first),
      ),
    )
  );
}
