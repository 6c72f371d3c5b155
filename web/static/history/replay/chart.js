// The scores after the move that is showing, and how they grew over the game.

import { h, svg } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { seatDot, sidesOf } from "../../js/table/players.js";
import { guessMark } from "../../js/table/scoreboard.js";
import { markSign } from "./transport.js";

const CHART = { width: 340, height: 132, left: 34, right: 318, top: 10, bottom: 112 };
const MOST_ROUND_LINES = 24;
const END_LABEL_GAP = 13;
const MARK_SHAPES = { foul: "m-3 -3l6 6m0 -6l-6 6", correction: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0" };

export function scoreCard(timeline, playhead) {
  const game = timeline.gameAt(playhead.index);
  const sides = sidesOf(game);
  const kinds = new Set(timeline.marks.map(({ kind }) => kind));
  const hasScores = timeline.moves.some((move) => move.scores.some(Boolean));
  return h(
    "section",
    { class: "score-card card stack", "aria-label": t("score.label") },
    h("ul", { class: "standings plain-list" }, sides.map(standingOf)),
    hasScores && chart(timeline, playhead, sides),
    kinds.size > 0 && h("p", { class: "row muted small" }, [...kinds].map((kind) => h("span", { class: "key" }, markSign(kind), t(`replay.${kind}`)))),
  );
}

function standingOf(side) {
  return h(
    "li",
    { class: side.hasWon && "has-won" },
    side.players.map(({ seat }) => seatDot(seat)),
    h("span", { class: "clipped" }, side.name),
    side.hasWon && [icon("trophy"), h("span", { class: "visually-hidden" }, t("score.winner"))],
    h("strong", {}, side.score, side.isGuessed && guessMark()),
  );
}

function chart(timeline, playhead, sides) {
  const { moves } = timeline;
  const { width, height, left, right, top, bottom } = CHART;
  const lowest = moves.reduce((low, move) => Math.min(low, ...move.scores), 0);
  const highest = moves.reduce((high, move) => Math.max(high, ...move.scores), 1);
  const x = (index) => (left + (right - left) * timeline.fractionAt(index)).toFixed(1);
  const y = (score) => bottom - ((bottom - top) * (score - lowest)) / (highest - lowest);
  const seats = sides.map((side) => side.players[0].seat);
  const scoreOf = (seat, index) => moves[index].scores[seat - 1];

  const level = (score) => [svg("path", { class: "rule", d: `M${left} ${y(score)}H${right}` }), svg("text", { x: left - 6, y: y(score) + 4, "text-anchor": "end" }, score)];
  const line = (seat) => {
    const rises = moves.map((_, index) => (index > 0 && scoreOf(seat, index) !== scoreOf(seat, index - 1) ? `H${x(index)}V${y(scoreOf(seat, index))}` : ""));
    return svg("path", { class: ["score-line", `seat-${seat}`], d: `M${left} ${y(scoreOf(seat, 0))}${rises.join("")}H${right}` });
  };
  const mark = ({ index, kind }) => svg("path", { class: ["chart-mark", kind], d: `M${x(index)} ${bottom + 11}${MARK_SHAPES[kind]}` });
  const seek = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const along = (((event.clientX - box.left) / box.width) * width - left) / (right - left);
    playhead.seek(Math.round(along * timeline.last));
  };
  const roundStarts = timeline.rounds.size <= MOST_ROUND_LINES ? [...timeline.rounds.values()].slice(1) : [];
  const ends = spreadOut(seats.map((seat) => ({ seat, at: y(scoreOf(seat, timeline.last)) })));
  return svg(
    "svg",
    { class: "score-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("replay.chart"), onclick: seek },
    [...new Set([lowest, Math.round((lowest + highest) / 2), highest])].map(level),
    roundStarts.map((index) => svg("path", { class: "rule round", d: `M${x(index)} ${top}V${bottom}` })),
    seats.map(line),
    ends.map(({ seat, at }) => svg("text", { class: ["line-end", `seat-${seat}`], x: right + 8, y: at + 4 }, seat)),
    timeline.marks.map(mark),
    svg("path", { class: "now", d: `M${x(playhead.index)} ${top - 4}V${bottom + 3}` }),
    seats.map((seat) => svg("circle", { class: ["now-dot", `seat-${seat}`], cx: x(playhead.index), cy: y(scoreOf(seat, playhead.index)), r: 4 })),
  );
}

/** Each line ends in its seat's number, so that colour is not needed. Close scores must not overprint. */
function spreadOut(labels) {
  let floor = -Infinity;
  return labels
    .sort((a, b) => a.at - b.at)
    .map(({ seat, at }, place) => {
      const ceiling = CHART.bottom + END_LABEL_GAP * (place + 1 - labels.length);
      floor = Math.max(Math.min(at, ceiling), floor + END_LABEL_GAP);
      return { seat, at: floor };
    });
}
