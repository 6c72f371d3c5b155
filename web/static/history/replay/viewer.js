// The replay itself. It asks the network for nothing, so the exported file runs the same code.

import { button } from "../../js/controls.js";
import { h, render } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { drawLayout } from "../../js/layout.js";
import { verdictBanner } from "../../js/table/verdict.js";
import { describeGame, stateBadge } from "../summary.js";
import { scoreCard } from "./chart.js";
import { handsCard } from "./hands.js";
import { keepMoveInSight, moveList } from "./move-list.js";
import { Playhead } from "./playhead.js";
import { Timeline } from "./timeline.js";
import { transport } from "./transport.js";

/**
 * `pictureUrl(id)` gives a photo's address, or nothing if this reader has no photos, and `hindsight` is as
 * `handsCard` takes it. `header` goes above the page, `tools(playhead)` beside its title, `notice` under that,
 * and `moveTools(move)` beside the verdict. The answer redraws the page, or gives it a video or a corrected game.
 */
export function showReplay(first, parts) {
  const { pictureUrl, hindsight, header, tools, notice, moveTools } = parts;
  let timeline = new Timeline(first);
  const playhead = timeline.last < 0 ? null : new Playhead(timeline, draw);

  function position() {
    const { index, video } = playhead;
    const hasPhotos = timeline.replay.steps.some(({ picture }) => picture !== null && pictureUrl(picture));
    const picture = video ? h("div", { key: "video", class: "move-photo" }, video.slot()) : hasPhotos && photo(timeline.pictureAt(index), pictureUrl);
    const actions = [video && button(t("video.watch"), () => playhead.repeatMove(), { key: "watch", symbol: "repeat" }), moveTools?.(timeline.moves[index])].filter(Boolean);
    return [
      h(
        "div",
        { class: "replay-table" },
        notice?.(),
        h("div", { key: "stage", class: ["stage", picture && "with-photo"] }, drawing(timeline, index), picture),
        transport(timeline, playhead),
        ruling(timeline, index, actions.length > 0 && actions),
        handsCard(timeline, index, hindsight, draw),
      ),
      h("div", { class: "replay-side" }, scoreCard(timeline, playhead), moveList(timeline, playhead)),
    ];
  }

  function draw() {
    render(
      document.getElementById("app"),
      header?.(),
      h(
        "main",
        { class: "replay" },
        heading(timeline.replay, tools?.(playhead)),
        playhead ? position() : h("div", { class: "empty card" }, icon("tile"), h("p", {}, t("replay.no-moves"))),
      ),
    );
    if (playhead) keepMoveInSight();
  }

  document.title = `${first.setup.title} · ${describeGame(first.game)} · dominoref`;
  draw();
  return {
    draw,
    pause: () => playhead?.seek(playhead.index),
    useVideo: (player) => playhead?.useVideo(player),
    useReplay: (replay) => playhead?.useTimeline((timeline = new Timeline(replay))),
  };
}

function heading({ game, setup }, tools) {
  return h(
    "div",
    { class: "replay-head" },
    h("div", { class: "row" }, h("h1", {}, setup.title), stateBadge(game)),
    h("p", { class: "muted" }, describeGame(game)),
    h("div", { class: "row replay-tools" }, tools),
  );
}

function drawing(timeline, index) {
  const move = timeline.moves[index];
  const markOf = (tile) => (tile.foul && "foul") || (tile.unsure && "unsure") || (tile.id === move.id && "latest") || null;
  const tiles = timeline.tilesAt(index).map((tile) => ({ ...tile, mark: markOf(tile) }));
  return h("div", { class: "table-top felt" }, h("div", { class: "board" }, drawLayout(tiles, { marking: timeline.replay.setup.marking })), ending(timeline, index));
}

function photo(picture, pictureUrl) {
  const src = picture !== null && pictureUrl(picture);
  return h("div", { class: "move-photo" }, src ? h("img", { src, alt: t("replay.photo") }) : h("div", { class: "empty" }, icon("camera-off"), h("p", {}, t("replay.no-photo"))));
}

/** The result goes along the table's edge, so that the move which brought it about keeps its own verdict. */
function ending(timeline, index) {
  const result = timeline.gameAt(index).result ?? timeline.moves[index].round_result;
  return h("div", { key: "ending", class: "ending", role: "status" }, result && h("p", {}, icon("trophy"), result.message));
}

function ruling(timeline, index, actions) {
  const game = timeline.gameAt(index);
  // At its own step a foul is still on the table, whatever became of it later.
  const verdict = { ...game.verdict, taken_back: false };
  return verdictBanner({ ...game, verdict, result: null, lead: t("game.round", { round: game.round }) }, actions);
}
