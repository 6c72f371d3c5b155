// The page at /tv: the game for a whole room, with nothing to press but the sound.

import { stayAwakeWhileShown } from "../awake.js";
import { Caller } from "../caller/caller.js";
import { namedTable, shownTable, waitingScreen, warnings } from "../connection.js";
import { iconButton } from "../controls.js";
import { h, render } from "../dom.js";
import { EventStream } from "../events.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { board } from "../table/board.js";
import { gameHeading, layoutFacts, noGameYet } from "../table/facts.js";
import { handList } from "../table/hand-list.js";
import { scoreSheet } from "../table/score-sheet.js";
import { scoreboard } from "../table/scoreboard.js";
import { openDoubleNotice, trainList } from "../table/trains.js";
import { verdictBanner } from "../table/verdict.js";
import "../strings/game.js";

const ROUNDS_ON_SCREEN = 10;

const stream = new EventStream(draw, namedTable);
const caller = new Caller(draw);

function draw() {
  const view = shownTable(stream);
  if (view) {
    caller.hear(view);
    document.title = `${view.name} · dominoref`;
  }
  render(
    document.getElementById("app"),
    h(
      "main",
      { class: stream.connection },
      view ? [warnings(stream, [view]), screen(view)] : waitingScreen(stream),
    ),
  );
}

function screen(view) {
  const { game } = view;
  const tools = [
    caller.button(),
    document.fullscreenEnabled && iconButton(t("tv.full-screen"), "tv", toggleFullScreen),
  ];
  if (!game) return noGameYet(view, tools);
  return h(
    "div",
    { key: "game", class: "tv-game" },
    gameHeading(view, tools),
    scoreboard(game),
    h(
      "div",
      { key: "stage", class: "tv-stage" },
      h("div", { class: "table-top felt" }, board(game), layoutFacts(game)),
      h("div", { class: "tv-aside" }, aside(game)),
    ),
    view.questions
      .slice(0, 1)
      .map(({ sentence }) => h("p", { class: "notice tone-question" }, icon("question"), sentence)),
    verdictBanner(game),
  );
}

/** The trains while they are played on, and the counting and the score sheet otherwise. */
function aside(game) {
  const isCounted = game.phase !== "playing" && game.phase !== "proposed-end";
  if (game.trains.length > 0 && !isCounted) return [openDoubleNotice(game), trainList(game)];
  const sheet = game.setup.lowest_wins && game.phase !== "counting" && scoreSheet(game, ROUNDS_ON_SCREEN);
  return [openDoubleNotice(game), sheet || handList(game)];
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

stayAwakeWhileShown();
stream.open();
