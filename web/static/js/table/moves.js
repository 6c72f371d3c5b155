// The game so far, newest first. Any move is a tap from being corrected.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openCorrection } from "./correction.js";
import { moveSummary } from "./move-summary.js";
import { askTable, redraw, send, session } from "./session.js";
import { toneOf } from "./verdict.js";

/** Moves from before those that the view carries. They hold only until the game changes. */
let earlier = { seq: null, moves: [] };

export function moveList(view) {
  const { game } = view;
  const fetched = earlier.seq === view.seq ? earlier.moves : [];
  const moves = [...fetched, ...game.moves];
  const rounds = [...new Set(moves.map((move) => move.round))].reverse();
  const roundList = (round) => [
    h("h3", { key: `heading ${round}`, class: "eyebrow" }, t("game.round", { round })),
    h(
      "ol",
      { key: round, class: "plain-list", reversed: true },
      moves
        .filter((move) => move.round === round)
        .reverse()
        .map((move) => moveRow(game, move)),
    ),
  ];
  const fetchEarlier = async () => {
    const answer = await askTable("/moves", { parameters: { before: moves[0].id } });
    if (answer) earlier = { seq: view.seq, moves: [...answer.moves, ...fetched] };
    redraw();
  };
  return h(
    "section",
    { key: "moves", class: "moves card" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, t("moves.heading")),
      session.controls &&
        button(
          t(game.undoes === "correction" ? "moves.undo-correction" : "moves.undo-last"),
          () => send({ type: "undo" }),
          {
            symbol: "undo",
            look: "quiet",
            disabled: !game.undoes,
          },
        ),
    ),
    h(
      "div",
      {
        class: "move-scroll",
        tabindex: session.controls ? null : 0,
        role: "group",
        "aria-label": t("moves.heading"),
      },
      moves.length
        ? rounds.map(roundList)
        : h("p", { class: "muted small" }, t(session.controls ? "moves.empty-control" : "moves.empty")),
      fetched.length < game.earlier_moves && button(t("moves.earlier"), fetchEarlier, { look: "quiet" }),
    ),
  );
}

export function moveRow(game, move) {
  const content = moveSummary(game, move);
  const attributes = { class: ["move", `tone-${toneOf(move)}`, move.undone && "undone"] };
  return h(
    "li",
    { key: move.id },
    session.controls
      ? h("button", { ...attributes, type: "button", onclick: () => openCorrection(move) }, content)
      : h("div", attributes, content),
  );
}
