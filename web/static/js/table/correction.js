// Putting a past move right: one tap on the move, and one on what it should have been.

import { request } from "../api.js";
import { button, choiceRow, section } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openSheet } from "../sheet.js";
import { tileCode } from "../tiles.js";
import { orToast } from "../toast.js";
import { moveVideo } from "../video/evidence.js";
import { claimSection, penaltyButton } from "./claims.js";
import { amend } from "./effects.js";
import { openHandSheet } from "./hands.js";
import { placeChooser } from "./places.js";
import { seatChoices } from "./players.js";
import { askTable, session } from "./session.js";
import { allTiles, tilePicker } from "./tile-picker.js";
import { toneIcon, toneOf } from "./verdict.js";

const RULED_KINDS = ["play", "draw", "pass"];

export async function openCorrection(move) {
  const { game } = session;
  const act = (type, changes = {}) => amend({ type, move: move.id, ...changes });
  const stands = !move.undone && !(move.legal && move.taken_back);
  const isPlay = move.kind === "play" && stands;
  const tone = toneOf(move);
  // Fetched first, so that the sheet does not grow under a finger.
  const [choice, video] = await Promise.all([isPlay && otherPlaces(game, move), moveVideo(game, move)]);
  const choosePlace =
    choice && placeChooser(game, choice, (place) => act("correct", { tile: choice.tile, place }));
  const body = () => [
    video?.(),
    h(
      "p",
      { class: ["notice", `tone-${tone}`] },
      toneIcon(tone),
      move.message,
    ),
    h(
      "div",
      { class: "row" },
      stands &&
        (move.seat_guessed || move.order_guessed) &&
        button(t("guess.confirm"), () => act("confirm-guess"), { symbol: "check", look: "primary" }),
      button(t(stands ? "correct.undo" : "correct.restore"), () => act("undo"), { symbol: "undo" }),
      stands &&
        RULED_KINDS.includes(move.kind) &&
        button(overruleLabel(move), () => act("overrule"), { symbol: "flag" }),
      stands &&
        move.kind === "shows" &&
        button(t("correct.hand"), () => openHandSheet(move.seat, move), { symbol: "edit" }),
      penaltyButton(game, move, act),
    ),
    claimSection(game, move, act),
    stands &&
      move.seat !== null &&
      section(
        t("correct.seat"),
        choiceRow(t("correct.seat"), seatChoices(game), move.seat, (seat) => act("correct", { seat })),
      ),
    isPlay &&
      section(
        t("correct.tile"),
        tilePicker(
          t("correct.tile"),
          allTiles(game),
          game.setup.marking,
          (tile) => act("correct", { tile }),
          (tile) => tile === move.tile,
        ),
      ),
    choosePlace && section(t("correct.place"), choosePlace()),
  ];
  openSheet(() => (session.game?.id === game.id ? { title: t("correct.title"), body: body() } : null));
}

export function overruleLabel(move) {
  if (move.overruled) return t("correct.restore-ruling");
  return t(move.legal ? "correct.call-foul" : "correct.allow");
}

/** The layout as it was before the move, and where else its tile could have gone; null for a lead. */
async function otherPlaces(game, move) {
  const tile = tileCode(move.faces);
  const tiles = (await tilesOfRound(game, move)).filter((each) => each.id < move.id && !each.foul);
  if (tiles.length === 0) return null;
  const answer = await askTable("/places", { parameters: { tile, move: move.id } });
  return answer && { tile, tiles, places: answer.places };
}

async function tilesOfRound(game, move) {
  if (move.round === game.round) return game.drawing.tiles;
  const replay = await orToast(request(`/games/${game.id}`));
  return (replay?.tiles ?? [])
    .filter((each) => replay.steps[each.first_step].move.round === move.round)
    .map((each) => each.tile);
}
