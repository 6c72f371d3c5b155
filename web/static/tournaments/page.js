// The page at /tournaments/ID: the desk for whoever controls, and the players' view for whoever watches.

import { pageAddress } from "../history/list/query.js";
import { warnings } from "../js/connection.js";
import { button, choiceRow, iconButton, linkButton } from "../js/controls.js";
import { h, render } from "../js/dom.js";
import { ignoreDoubleTaps } from "../js/double-tap.js";
import { pageHeader } from "../js/header.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { shareButton } from "../js/share.js";
import { refreshSheet } from "../js/sheet.js";
import { change } from "../js/table/session.js";
import { openEntries } from "./desk/entries.js";
import { openDeskMenu } from "./desk/menu.js";
import { hallOverview, openNextRound } from "./desk/rounds.js";
import { openEntrant, ownCard, ownEntrant } from "./entrant.js";
import { absence, follow, followed, tournamentId, tournamentPath } from "./following.js";
import { openMatch } from "./match-sheet.js";
import { byeLine, matchCard, resultsIn, roundClock } from "./matches.js";
import { openPrinting, openSpreadsheets, slips } from "./paper.js";
import { penaltyLine, rankingRules, standingsTable, winnerBanner } from "./standings.js";
import { playersOfTeam, roundName, termsOf } from "./words.js";

/** An earlier round that was asked for. It is shown until another round starts. */
let lookingBack = { round: 0, of: 0 };
/** A narrow screen shows one part at a time. */
let chosenPart = null;

function draw() {
  const { view, stream, controls } = followed;
  const missing = absence();
  const round = view?.rounds.at(lookingBack.of === view.rounds.length ? lookingBack.round - 1 : -1);
  document.title = `${view?.name ?? t("nav.tournaments")} · dominoref`;
  render(
    document.getElementById("app"),
    pageHeader("tournaments", !missing && controls && shareButton({ tournament: tournamentId })),
    h(
      "main",
      { class: stream.connection },
      missing
        ? h("div", { class: "page" }, missing)
        : [warnings(stream, []), slips(view, round), tournament(view, round)],
    ),
  );
  refreshSheet();
}

function tournament(view, round) {
  const { controls, stream } = followed;
  return h(
    "div",
    { key: "tournament", class: "page tournament stack" },
    h(
      "div",
      { key: "title", class: "tournament-head" },
      h("div", {}, h("h1", {}, view.name), h("p", { class: "muted" }, termsOf(view))),
      tools(view, round),
    ),
    controls &&
      stream.hall.connected === false &&
      h(
        "p",
        { key: "broker", class: "notice tone-foul screen-only", role: "alert" },
        icon("warning"),
        t("hall.cut-off"),
      ),
    winnerBanner(view),
    progress(view),
    ownCard(view),
    round ? roundAndStandings(view, round) : entrantList(view),
    controls && hallOverview(),
  );
}

function tools(view, round) {
  const wide = (code) => h("span", { class: "wide-only" }, t(code));
  return h(
    "div",
    { class: "row screen-only" },
    linkButton(wide("tournament.tv"), `${tournamentPath}/tv`, { symbol: "tv" }),
    button(wide("print.open"), () => openPrinting(round), { symbol: "print" }),
    button(wide("export.as-csv"), openSpreadsheets, { symbol: "download" }),
    round &&
      linkButton(wide("history.games"), pageAddress("/history", { event: view.name }), { symbol: "history" }),
    followed.controls && iconButton(t("desk.menu"), "menu", openDeskMenu, { key: "menu", look: null }),
  );
}

/** Where the tournament stands and, for the desk, the next thing to do. */
function progress(view) {
  const { stage, rounds } = view;
  if (stage === "finished") return null;
  const isEntering = stage === "entering";
  return h(
    "div",
    { key: "progress", class: "progress card screen-only" },
    h(
      "p",
      { role: "status" },
      h("strong", {}, isEntering ? t("stage.entering") : roundName(view, rounds.length)),
      h(
        "span",
        { class: "muted" },
        stage === "playing" ? resultsIn(rounds.at(-1)) : t(`stage.${stage}.help`),
      ),
    ),
    roundClock(view),
    followed.controls &&
      stage !== "playing" &&
      h(
        "div",
        { key: "next", class: "row" },
        isEntering && button(t("entries.add"), openEntries, { key: "add", symbol: "plus" }),
        button(t("start.round", { round: rounds.length + 1 }), openNextRound, {
          key: "start",
          symbol: "play",
          look: "primary large",
        }),
      ),
  );
}

function entrantList(view) {
  const entry = (row) =>
    h(
      "li",
      { key: row.entrant },
      h("span", { class: "muted" }, row.rank),
      h(
        "span",
        {},
        h(
          "button",
          { type: "button", class: "entrant-name", onclick: () => openEntrant(row.entrant) },
          row.name,
        ),
        h("span", { class: "entrant-notes" }, playersOfTeam(row)),
      ),
    );
  if (view.entrants === 0)
    return h(
      "div",
      { key: "nobody", class: "empty card" },
      icon("people"),
      h("p", {}, t("tournament.nobody")),
    );
  return h(
    "ol",
    { key: "entrants", class: "entrants plain-list card", "aria-label": t("tournament.entrants") },
    view.standings.map(entry),
  );
}

function roundAndStandings(view, round) {
  const part = chosenPart ?? (view.stage === "playing" ? "pairings" : "standings");
  const title = t(view.stage === "finished" ? "standings.final" : "standings.title");
  const parts = [
    ["pairings", t("tournament.pairings")],
    ["standings", title],
  ];
  const lookAt = change((number) => (lookingBack = { round: number, of: view.rounds.length }));
  const rounds = view.rounds.map(({ number }) => [
    number,
    [h("span", { class: "visually-hidden" }, `${t("entrant.round")} `), number],
  ]);
  return h(
    "div",
    { key: "parts", class: ["tournament-parts", `shows-${part}`] },
    h(
      "div",
      { class: "part-choice screen-only" },
      choiceRow(
        t("history.view"),
        parts,
        part,
        change((chosen) => (chosenPart = chosen)),
      ),
    ),
    h(
      "section",
      { key: "pairings", class: "pairings stack", "aria-label": t("tournament.pairings") },
      h(
        "div",
        { class: "part-head" },
        h("h2", {}, t("tournament.round", { round: round.number })),
        rounds.length > 1 &&
          h("div", { class: "screen-only" }, choiceRow(t("new.rounds"), rounds, round.number, lookAt)),
      ),
      h(
        "ul",
        { key: round.number, class: "matches plain-list" },
        round.matches.map((match) => matchCard(match, () => openMatch(round.number, match))),
      ),
      byeLine(view, round),
    ),
    h(
      "section",
      { key: "standings", class: "ranking stack", "aria-label": t("standings.title") },
      h("div", { class: "part-head" }, h("h2", {}, title)),
      h("div", { class: "card" }, standingsTable(view, { marked: ownEntrant(), onOpen: openEntrant })),
      rankingRules(view),
      penaltyLine(view),
    ),
  );
}

ignoreDoubleTaps();
follow(draw);
