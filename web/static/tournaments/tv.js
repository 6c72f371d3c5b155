// The page at /tournaments/ID/tv: the clock, the pairings and the standings for a whole room.

import { stayAwakeWhileShown } from "../js/awake.js";
import { warnings } from "../js/connection.js";
import { h, render } from "../js/dom.js";
import { fullScreenButton } from "../js/full-screen.js";
import { t } from "../js/i18n.js";
import { absence, follow, followed } from "./following.js";
import { byeLine, resultsIn, roundClock, scoresOf } from "./matches.js";
import { rankingRules, standingsTable, winnerBanner } from "./standings.js";
import { isDecided, playersOfTeam, roundName, termsOf } from "./words.js";

const TURN_MS = 10_000;
const MOST_MATCHES_SHOWN = 8;
const MOST_STANDINGS_SHOWN = 10;
const MOST_ENTRANTS_SHOWN = 24;

let turns = 0;

function draw() {
  const { view, stream } = followed;
  if (view) document.title = `${view.name} · dominoref`;
  render(
    document.getElementById("app"),
    h("main", { class: stream.connection }, absence() || [warnings(stream, []), screen(view)]),
  );
}

function screen(view) {
  const round = view.rounds.at(-1);
  return h(
    "div",
    { key: "tournament", class: "tv-tournament" },
    h(
      "header",
      {},
      h("div", {}, h("h1", { class: "clipped" }, view.name), h("p", { class: "muted" }, termsOf(view))),
      roundClock(view),
      fullScreenButton(),
    ),
    round ? [pairings(view, round), standings(view)] : entrants(view),
  );
}

/** The part of a long list whose turn it is, and "2 / 3" if there are others. */
function pageOf(items, most) {
  const pages = Math.max(Math.ceil(items.length / most), 1);
  const [size, page] = [Math.ceil(items.length / pages), turns % pages];
  return [
    items.slice(page * size, (page + 1) * size),
    pages > 1 && h("span", { class: "badge" }, `${page + 1} / ${pages}`),
  ];
}

function panel(key, title, aside, ...content) {
  return h(
    "section",
    { key, class: ["tv-panel card", key] },
    h("div", { class: "row" }, h("h2", {}, title), aside),
    content,
  );
}

/** Partners get a line each, so that a long name cannot push the other out. */
function names(side) {
  if (playersOfTeam(side) || side.players.length < 2) return side.name;
  return side.players.map((name) => h("span", { class: "clipped" }, name));
}

function pairings(view, round) {
  const isOver = view.stage === "finished";
  const [matches, page] = pageOf(round.matches, isOver ? MOST_MATCHES_SHOWN - 2 : MOST_MATCHES_SHOWN);
  const line = (match) => {
    const scores = scoresOf(match);
    const side = (index) =>
      h("span", { class: ["tv-side", match.winner === index + 1 && "has-won"] }, names(match.sides[index]));
    return h(
      "li",
      { key: match.number },
      h("strong", { class: "tv-table" }, match.table),
      side(0),
      h(
        "strong",
        { class: ["tv-score", !isDecided(match) && "muted"] },
        scores?.join(" – ") ?? t("match.versus"),
        match.state === "forfeited" && h("small", {}, t("match.forfeited")),
      ),
      side(1),
    );
  };
  return h(
    "div",
    { key: "pairings", class: "tv-column" },
    winnerBanner(view),
    panel(
      "pairings",
      roundName(view, round.number),
      [h("span", { class: "muted" }, resultsIn(round)), page],
      h("ul", { class: "tv-matches plain-list" }, matches.map(line)),
      byeLine(view, round),
    ),
  );
}

function standings(view) {
  const [rows, page] = pageOf(view.standings, MOST_STANDINGS_SHOWN);
  return panel(
    "ranking",
    t(view.stage === "finished" ? "standings.final" : "standings.title"),
    page,
    standingsTable(view, { rows }),
    rankingRules(view),
  );
}

function entrants(view) {
  const [rows, page] = pageOf(view.standings, MOST_ENTRANTS_SHOWN);
  const entries = rows.map((row) => h("li", { key: row.entrant, class: "tv-side" }, names(row)));
  return panel(
    "entering",
    t("tournament.entrants"),
    page,
    entries.length > 0
      ? h("ul", { class: "plain-list" }, entries)
      : h("p", { class: "empty" }, t("tournament.nobody")),
  );
}

setInterval(() => {
  turns++;
  draw();
}, TURN_MS);
stayAwakeWhileShown();
follow(draw);
