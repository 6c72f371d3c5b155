// The page at /tv: the game for a whole room, with next to nothing to press.

import { stayAwakeWhileShown } from "../awake.js";
import { Caller } from "../caller/caller.js";
import { namedTable, shownTable, waitingScreen, warnings } from "../connection.js";
import { h, render } from "../dom.js";
import { EventStream } from "../events.js";
import { fullScreenButton } from "../full-screen.js";
import { icon } from "../icons.js";
import { board } from "../table/board.js";
import { gameHeading, layoutFacts, noGameYet } from "../table/facts.js";
import { handList } from "../table/hand-list.js";
import { scoreSheet } from "../table/score-sheet.js";
import { scoreboard } from "../table/scoreboard.js";
import { openDoubleNotice, trainList } from "../table/trains.js";
import { verdictBanner } from "../table/verdict.js";
import { showAgainButton } from "../video/evidence.js";
import { recordingBadge } from "../video/recording.js";

const ROUNDS_ON_SCREEN = 9;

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
    recordingBadge(view.recording),
    game && stream.role === "control" && showAgainButton(view),
    caller.button(),
    fullScreenButton(),
  ];
  if (!game) return noGameYet(view, tools);
  return h(
    "div",
    { key: "game", class: "tv-game" },
    gameHeading(view, tools),
    scoreboard(game),
    h("div", { key: "stage", class: "tv-stage" }, stage(game)),
    view.questions
      .slice(0, 1)
      .map(({ sentence }) => h("p", { class: "notice tone-question" }, icon("question"), sentence)),
    verdictBanner(game),
  );
}

/** Between the rounds of a game that the lowest total wins, the score sheet takes the layout's place. */
function stage(game) {
  const sheet = game.setup.lowest_wins && game.result && scoreSheet(game, ROUNDS_ON_SCREEN);
  const isPlayed = game.phase === "playing" || game.phase === "proposed-end";
  return [
    sheet || h("div", { class: "table-top felt" }, openDoubleNotice(game), board(game), layoutFacts(game)),
    h("div", { class: "tv-aside" }, (isPlayed && trainList(game)) || handList(game)),
  ];
}

stayAwakeWhileShown();
stream.open();
