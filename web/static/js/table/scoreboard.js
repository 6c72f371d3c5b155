// Scores, turn and tiles left, large enough to read across a room.

import { h, svg } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { seatDot, seatLabel, sidesOf } from "./players.js";
import { leadingSides } from "./score-sheet.js";

const MOST_SIDES_STYLED = 8;
const TALLY_BUNDLE = 5;
const MOST_TALLIES_DRAWN = 30;

export function scoreboard(game) {
  const sides = sidesOf(game);
  // Only where the smallest number is the best does it need pointing out.
  const leading = game.setup.lowest_wins && !game.result ? leadingSides(game, sides) : [];
  return h(
    "ul",
    {
      key: "scoreboard",
      class: ["scoreboard plain-list", `sides-${Math.min(sides.length, MOST_SIDES_STYLED)}`, game.setup.lowest_wins && "lowest-wins"],
      "aria-label": t("score.label"),
    },
    sides.map((side) => sideCard(game, side, leading.includes(side))),
  );
}

/** The number that a side is judged by: its score, or its tiles in a game with no points. */
function standing(game, side) {
  return game.setup.scoring === "none" ? tileCount(game, side.players[0].tiles_left) : String(side.score);
}

/** A count that untold draws may have put out is marked as rough. */
export function tileCount(game, count) {
  return `${game.counts_uncertain ? "≈" : ""}${Math.max(0, count)}`;
}

function sideCard(game, side, leads) {
  const { scoring, target } = game.setup;
  const [first] = side.players;
  const alone = side.players.length === 1;
  const figure = standing(game, side);
  return h(
    "li",
    { class: ["side", `seat-${first.seat}`, side.hasTurn && "has-turn", side.hasWon && "has-won"] },
    h(
      "div",
      { class: "side-name" },
      alone && seatDot(first.seat),
      h("span", { class: "clipped" }, side.name),
    ),
    h("div", { key: `figure ${figure}`, class: "side-score" }, figure, side.isGuessed && guessMark()),
    h(
      "div",
      { class: "side-detail" },
      side.hasWon && h("span", { class: "side-flag" }, icon("trophy"), t("score.winner")),
      leads && h("span", { class: "badge tone-scoring" }, t("sheet.leads")),
      game.missing_hands.some(({ seat }) => side.players.some((player) => player.seat === seat)) &&
        h("span", { class: "badge tone-question" }, t("score.hand-missing")),
      side.mayHaveWon && h("span", { class: "badge tone-question" }, t("score.maybe-winner")),
      alone && side.hasTurn && h("span", { class: "side-flag" }, icon("play"), t("score.turn")),
      alone ? handSize(game, first) : side.players.map((player) => partner(game, player)),
    ),
    scoring === "tallies" && tallyMarks(side.score),
    scoring !== "none" && target && progress(side.score / target),
  );
}

/** The question mark after a score that rests on a guess. */
export function guessMark() {
  const label = t("score.guessed");
  return h("span", { class: "guess-mark", role: "img", "aria-label": label, title: label }, "?");
}

function handSize(game, player) {
  const count = player.tiles_left;
  const code = game.setup.scoring === "none" ? "score.tiles-left" : "score.tiles";
  return h("span", { class: "side-tiles" }, t(code, { count, tiles: tileCount(game, count) }));
}

function partner(game, player) {
  const hasTurn = player.seat === game.turn;
  return h(
    "span",
    { class: ["partner", hasTurn && "side-flag"] },
    hasTurn && [icon("play"), h("span", { class: "visually-hidden" }, t("score.turn"))],
    seatLabel(game, player.seat),
    handSize(game, player),
  );
}

function progress(fraction) {
  const done = `${Math.round(100 * Math.max(0, Math.min(1, fraction)))}%`;
  return h("div", { class: "side-progress", style: { "--done": done } });
}

function tallyMarks(score) {
  const marks = Math.max(0, Math.min(score, MOST_TALLIES_DRAWN));
  const stroke = (_, index) => {
    const [left, place] = [40 * Math.floor(index / TALLY_BUNDLE), index % TALLY_BUNDLE];
    return place === TALLY_BUNDLE - 1 ? `M${left + 2} 18l29 -12` : `M${left + 6 + 7 * place} 2v20`;
  };
  return svg(
    "svg",
    { class: "tallies", viewBox: "0 0 240 24", preserveAspectRatio: "xMinYMid", "aria-hidden": true },
    svg("path", { d: Array.from({ length: marks }, stroke).join("") }),
  );
}
