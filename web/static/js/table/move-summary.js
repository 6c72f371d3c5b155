// One move in a line: who, what, and how it was ruled.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { facesOf, tileIcon } from "../tiles.js";
import { nameOf, seatDot } from "./players.js";
import { amendments, toneIcon, toneOf } from "./verdict.js";

/** What goes inside a `.move`. */
export function moveSummary(game, move) {
  const notes = [move.kind !== "play" && t(`move.${move.kind}`), move.note, ...amendments(move)];
  const isNobodys = move.seat === null && move.kind !== "play";
  return [
    move.seat === null ? h("span", { class: "seat-dot", "aria-hidden": true }, "·") : seatDot(move.seat),
    h(
      "span",
      { class: "move-words" },
      !isNobodys &&
        h("span", { class: "move-name clipped" }, nameOf(game, move.seat), move.seat_guessed && "?"),
      h("span", { class: "muted small clipped" }, notes.filter(Boolean).join(" · ")),
    ),
    move.tile && tileIcon(facesOf(move.tile), game.setup.marking),
    h(
      "span",
      { class: "move-result" },
      move.legal && move.points ? signed(move.points) : rulingMark(toneOf(move)),
    ),
  ];
}

function signed(points) {
  return points > 0 ? `+${points}` : `−${-points}`;
}

function rulingMark(tone) {
  return tone !== "quiet" && [toneIcon(tone), h("span", { class: "visually-hidden" }, t(`verdict.${tone}`))];
}
