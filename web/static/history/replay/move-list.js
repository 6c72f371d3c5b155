// The moves of the round that is showing.

import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { moveSummary } from "../../js/table/move-summary.js";
import { toneOf } from "../../js/table/verdict.js";

/** A record can hold a round of any length, and the list is drawn again at every step. */
const MOST_ROWS = 120;

export function moveList(timeline, playhead) {
  const game = timeline.gameAt(playhead.index);
  const [roundStart, roundEnd] = timeline.roundAround(playhead.index);
  const first = Math.max(roundStart, Math.min(playhead.index - MOST_ROWS / 2, roundEnd - MOST_ROWS));
  const choose = (index) => {
    playhead.seek(index);
    // On a phone the list is a screen below the drawing and the video.
    document.querySelector(".replay .stage").scrollIntoView({ block: "nearest" });
  };
  const row = (move, place) =>
    h(
      "li",
      { key: move.id },
      h(
        "button",
        {
          type: "button",
          class: ["move", `tone-${toneOf(move)}`, move.undone && "undone"],
          "aria-current": first + place === playhead.index ? "step" : null,
          onclick: () => choose(first + place),
        },
        h("span", { class: "move-number muted small" }, first + place + 1),
        moveSummary(game, move),
        timeline.timeAt(first + place) && h("span", { class: "move-time muted small" }, timeline.timeAt(first + place)),
      ),
    );
  return h(
    "section",
    { class: "replay-moves card" },
    h("div", { class: "row spread" }, h("h2", {}, t("replay.moves")), timeline.rounds.size > 1 && roundChoice(timeline, playhead, game.round)),
    h("ol", { class: "plain-list" }, timeline.moves.slice(first, Math.min(roundEnd, first + MOST_ROWS)).map(row)),
  );
}

/** Not `scrollIntoView`, which on a phone would also scroll the drawing off the screen. */
export function keepMoveInSight() {
  const row = document.querySelector(".replay-moves [aria-current]");
  const list = row.closest("ol");
  const [rowBox, listBox] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  if (rowBox.top < listBox.top || rowBox.bottom > listBox.bottom) list.scrollTop += rowBox.top - listBox.top - (listBox.height - rowBox.height) / 2;
}

function roundChoice(timeline, playhead, shown) {
  return h(
    "select",
    { "aria-label": t("replay.round"), value: String(shown), onchange: (event) => playhead.seek(timeline.rounds.get(Number(event.target.value))) },
    [...timeline.rounds.keys()].map((round) => h("option", { value: String(round) }, t("game.round", { round }))),
  );
}
