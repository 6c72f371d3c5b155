// The page at /history: the stored games, and each player's figures.

import { asProblem, request } from "../../js/api.js";
import { problemCard } from "../../js/connection.js";
import { button, choiceRow } from "../../js/controls.js";
import { h, render } from "../../js/dom.js";
import { pageHeader } from "../../js/header.js";
import { language, t } from "../../js/i18n.js";
import { askToDelete } from "../removal.js";
import { openBackups } from "./backups.js";
import { filters, gameFilters } from "./filters.js";
import { GAMES_A_PAGE, gameList } from "./games.js";
import { importButton, importOutcomes } from "./importing.js";
import { playerTable } from "./players.js";
import { addressWith, asked } from "./query.js";
import { openRenaming } from "./renaming.js";
import { openStorage } from "./storage.js";
import { loadUploads } from "./uploads.js";

/** What the filters offer, and what the reader may do. The list of games waits for none of it. */
const known = { names: [], events: [], titles: new Map(), controls: false };
let answer = {};
let latestAsking = null;

function showsPlayers() {
  return asked("view") === "players";
}

function ask(changes) {
  history["view" in changes || "offset" in changes ? "pushState" : "replaceState"](null, "", addressWith(changes));
  if ("offset" in changes) scrollTo(0, 0);
  load();
}

async function fetchGames(offset) {
  const list = await request("/games", { parameters: { ...filters(), offset, limit: GAMES_A_PAGE } });
  const isPastTheEnd = list.games.length === 0 && list.total > 0 && offset >= list.total;
  return isPastTheEnd ? fetchGames(GAMES_A_PAGE * Math.floor((list.total - 1) / GAMES_A_PAGE)) : { ...list, offset };
}

async function load() {
  const asking = showsPlayers() ? request("/players", { parameters: filters() }) : fetchGames(Math.max(0, Number.parseInt(asked("offset"), 10) || 0));
  latestAsking = asking;
  const arrived = await asking.catch(asProblem);
  if (asking !== latestAsking) return;
  answer = arrived;
  draw();
}

function loadEverything() {
  // If one of these fails so does `load`, which says why.
  const learn = (path, take) => request(path).then(take).then(draw, asProblem);
  load();
  learn("/server", ({ role }) => (known.controls = role === "control") && loadUploads(draw, loadEverything));
  learn("/variants", ({ variants }) => (known.titles = new Map(variants.map(({ name, title }) => [name, title]))));
  learn("/event-names", ({ events }) => (known.events = events));
  learn("/players", ({ players }) => (known.names = players.map(({ name }) => name).sort(new Intl.Collator(language).compare)));
}

function results() {
  if (answer.problem) return problemCard(answer.problem, button(t("history.retry"), loadEverything, { symbol: "repeat" }));
  if (answer.players) return playerTable(answer, ask, known.controls && ((name) => openRenaming(name, known.names, loadEverything)));
  return answer.games && gameList(answer, known, ask, known.controls && ((game) => askToDelete(game, loadEverything)));
}

function draw() {
  const views = [["", t("history.games")], ["players", t("history.players")]];
  render(
    document.getElementById("app"),
    pageHeader("history"),
    h(
      "main",
      { class: "page history stack" },
      h(
        "div",
        { key: "title", class: "row spread" },
        h("h1", {}, t("nav.history")),
        known.controls && h("div", { class: "row" }, importButton(draw, loadEverything), button(t("storage.open"), openStorage, { symbol: "camera" }), button(t("backup.open"), () => openBackups(loadEverything), { symbol: "download" })),
      ),
      importOutcomes(draw, loadEverything),
      choiceRow(t("history.view"), views, showsPlayers() ? "players" : "", (view) => ask({ view })),
      gameFilters(known, ask),
      h("div", { key: "results", class: "results stack" }, results()),
    ),
  );
}

document.title = `${t("nav.history")} · dominoref`;
addEventListener("popstate", load);
// Also on coming back from a replay, where the game may have been deleted.
addEventListener("pageshow", loadEverything);
draw();
