// The page at /overlay: scores and the verdict on a transparent ground, for a stream.

import { namedTable, shownTable } from "../connection.js";
import { h, render } from "../dom.js";
import { EventStream } from "../events.js";
import { gameTerms, layoutFacts } from "../table/facts.js";
import { scoreboard } from "../table/scoreboard.js";
import { verdictBanner } from "../table/verdict.js";
import { recordingBadge } from "../video/recording.js";

const stream = new EventStream(draw, namedTable);

// Viewers get no error messages and no stale scores: without a game to show, the overlay is empty.
function draw() {
  const game = stream.connection === "open" && shownTable(stream)?.game;
  render(
    document.getElementById("app"),
    h(
      "main",
      {},
      game && [
        h(
          "div",
          { class: "score-bug" },
          h("h1", {}, game.setup.title, h("span", { class: "muted" }, gameTerms(game)), recordingBadge(shownTable(stream).recording)),
          scoreboard(game),
          layoutFacts(game),
        ),
        verdictBanner(game),
      ],
    ),
  );
}

stream.open();
