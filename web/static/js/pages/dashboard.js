// The page at /: set a game up, then follow it and steer it.

import { request } from "../api.js";
import { stayAwakeWhileShown } from "../awake.js";
import { Caller } from "../caller/caller.js";
import { waitingScreen, warnings } from "../connection.js";
import { iconButton } from "../controls.js";
import { h, render } from "../dom.js";
import { ignoreDoubleTaps } from "../double-tap.js";
import { pageHeader } from "../header.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { isSettingUp, openSetup, setupScreen } from "../setup/setup.js";
import { shareButton } from "../share.js";
import { refreshSheet } from "../sheet.js";
import { board } from "../table/board.js";
import { cameraAdvice, cameraPanel } from "../table/camera.js";
import { gameHeading, layoutFacts, noGameYet } from "../table/facts.js";
import { unconfirmedWinCard } from "../table/guesses.js";
import { countedHands } from "../table/hands.js";
import { openGameMenu } from "../table/menu.js";
import { moveList } from "../table/moves.js";
import { playPad } from "../table/pad.js";
import { nameOf } from "../table/players.js";
import { questionCard } from "../table/questions.js";
import { scoreSheet } from "../table/score-sheet.js";
import { scoreboard } from "../table/scoreboard.js";
import { redraw, send, session, startSession, storedGame } from "../table/session.js";
import { openDoubleNotice, trainList } from "../table/trains.js";
import { verdictActions } from "../table/verdict-actions.js";
import { verdictBanner } from "../table/verdict.js";
import { virtualDisplay } from "../table/virtual-display.js";
import { showAgainButton } from "../video/evidence.js";
import { recordingBadge } from "../video/recording.js";

const caller = new Caller(redraw);
const tallScreen = matchMedia("(min-width: 62rem) and (min-height: 50rem)");
let isDemo = false;

function draw() {
  const { view, stream, controls } = session;
  if (view) {
    if (!storedGame) caller.hear(view);
    document.title = `${storedGame ? t("stored.title") : view.name} · dominoref`;
  }
  render(
    document.getElementById("app"),
    storedGame
      ? pageHeader("history")
      : pageHeader("table", recordingBadge(view?.recording), caller.button(), view && controls && shareButton({ table: view.id })),
    h(
      "main",
      { class: stream.connection },
      storedGame && storedGameNotice(stream.refusal),
      view ? [warnings(stream, [view]), screen(view)] : !stream.refusal && waitingScreen(stream),
    ),
  );
  refreshSheet();
}

function storedGameNotice(refusal) {
  return h(
    "p",
    { key: "stored", class: ["stored-notice notice", refusal ? "tone-foul" : "tone-quiet"] },
    icon(refusal ? "warning" : "edit"),
    h("span", {}, refusal ?? t("stored.help")),
    h("a", { href: `/history/${encodeURIComponent(storedGame)}` }, t("stored.back")),
  );
}

function screen(view) {
  if (session.controls && isSettingUp(view)) return setupScreen(view);
  return view.game ? tableScreen(view) : noGameYet(view);
}

function tableScreen(view) {
  const { game } = view;
  const { controls } = session;
  const showsCamera = controls && !storedGame && view.status !== "no-camera";
  const takesMoves = controls && (game.phase === "playing" || game.phase === "proposed-end");
  const displayUnderCamera = showsCamera && tallScreen.matches;
  return h(
    "div",
    { key: "table", class: "dashboard" },
    h(
      "div",
      { class: "dashboard-main" },
      gameHeading(
        view,
        iconButton(t("menu.open"), "menu", () => openGameMenu(openSetup), { look: null }),
      ),
      scoreboard(game),
      verdictBanner(game, controls && actions(view)),
      openDoubleNotice(game),
      trainList(game),
      h(
        "div",
        { key: "stage", class: ["stage", showsCamera && "with-camera"] },
        h("div", { class: "table-top felt" }, board(game), layoutFacts(game)),
        showsCamera && lens(view, displayUnderCamera && virtualDisplay(view)),
      ),
    ),
    h(
      "div",
      { class: "dashboard-side" },
      view.questions.map((question) => questionCard(view, question)),
      unconfirmedWinCard(game),
      countedHands(game),
      takesMoves && playPad(view),
      game.setup.lowest_wins && scoreSheet(game),
      moveList(view),
      !displayUnderCamera && !storedGame && virtualDisplay(view),
    ),
  );
}

function actions(view) {
  const buttons = [verdictActions(view, openSetup), !storedGame && showAgainButton(view)].filter(Boolean);
  return buttons.length > 0 && buttons;
}

function lens(view, below) {
  const { game } = view;
  const seats = {
    names: game.players.map(({ seat }) => nameOf(game, seat)),
    points: game.players.map((player) => player.point),
    onMove: (points) => send({ type: "place-seats", points }, null),
  };
  const note = isDemo && h("p", { class: "muted small demo-note" }, t("camera.demo"));
  return h("div", { key: "lens", class: "lens" }, cameraPanel(view, seats), cameraAdvice(view), note, below);
}

tallScreen.addEventListener("change", redraw);
ignoreDoubleTaps();
stayAwakeWhileShown();
startSession(draw);
// The note that explains the demo is a courtesy: the page works without it.
isDemo = (await request("/server").catch(() => null))?.demo;
redraw();
