// The video of one move: to show it again at the table, and to correct it by.

import { request } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openSheet } from "../sheet.js";
import { orToast, toast } from "../toast.js";
import { VideoPlayer } from "./player.js";

const SLOW_SPEED = 0.3;

/** A function that draws it, playing from the moment that it is first drawn. Null if it was not filmed. */
export async function moveVideo(game, move) {
  const video = await orToast(request(`/games/${game.id}/video`));
  const second = video?.moves[move.id];
  const player = new VideoPlayer(game.id, video?.clips ?? []);
  if (!player.has(second)) return null;
  const play = (speed) => {
    player.speed = speed;
    player.playMove(second);
  };
  play(1);
  return () =>
    h(
      "div",
      { key: "evidence", class: "evidence" },
      player.slot(),
      h(
        "div",
        { class: "row" },
        button(t("video.again"), () => play(1), { symbol: "repeat" }),
        button(t("video.slowly"), () => play(SLOW_SPEED), { symbol: "play" }),
      ),
    );
}

/** For a foul that still stands, or else the last tile. */
export function showAgainButton({ recording, game }) {
  const move = recording && (game.fouls.at(-1) ?? game.moves.findLast(({ kind }) => kind === "play"));
  const show = async () => {
    const video = await moveVideo(game, move);
    if (!video) return toast(t("video.not-filmed"));
    const sentence = game.working_hidden ? move.headline : move.message;
    return openSheet(() => ({ title: t("video.show-again"), body: [video(), h("p", {}, sentence)] }));
  };
  return move && button(t("video.show-again"), show, { key: "again", symbol: "repeat" });
}
