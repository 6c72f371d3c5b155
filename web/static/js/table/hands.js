// The hands turned up at a round's end: shown so that people can check them, entered by taps or by photo.

import { button, choiceRow, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { openSheet } from "../sheet.js";
import { facesOf, tileIcon, tileName } from "../tiles.js";
import { amend, preview } from "./effects.js";
import { handList } from "./hand-list.js";
import { nameOf, seatChoices } from "./players.js";
import { askTable, change, redraw, sendAndClose, session, storedGame } from "./session.js";
import { allTiles, tilePicker, unplayedTiles } from "./tile-picker.js";

export function countedHands(game) {
  return [handList(game, (player) => session.controls && handButton(game, player)), missingHands(game)];
}

function handButton(game, { seat, shown }) {
  const name = nameOf(game, seat);
  if (shown === null) {
    const label = t("hand.count-of", { name });
    return button(t("hand.count"), () => openHandSheet(seat), { look: "primary", "aria-label": label });
  }
  const move = game.moves.findLast((each) => each.kind === "shows" && each.seat === seat && !each.undone);
  return move && iconButton(t("hand.change-of", { name }), "edit", () => openHandSheet(seat, move));
}

/** The hands that a score still lacks, of this round or an earlier one. */
function missingHands(game) {
  const row = (missing) => {
    const values = { name: nameOf(game, missing.seat), round: missing.round };
    return h(
      "li",
      { key: `${missing.round} ${missing.seat}`, class: "row spread" },
      h("span", {}, t(missing.seen.length ? "hand.seen-short" : "hand.never-shown", values)),
      session.controls &&
        button(t("hand.finish"), () => openHandSheet(missing.seat, null, missing), {
          "aria-label": t("hand.finish-of", values),
        }),
    );
  };
  return (
    game.missing_hands.length > 0 &&
    h(
      "section",
      { key: "missing hands", class: "missing-hands card stack tone-question" },
      h("h2", { class: "eyebrow" }, t("score.incomplete")),
      h("ul", { class: "plain-list stack" }, game.missing_hands.map(row)),
    )
  );
}

/** Enter a seat's hand, change the one that `move` showed, or finish one that is `missing`. */
export function openHandSheet(seat, move = null, missing = null) {
  const { id, round } = session.game;
  const hand = {
    seat,
    move,
    round: missing && missing.round !== round ? missing.round : null,
    tiles: [...(move?.tiles ?? missing?.seen ?? [])],
    reading: false,
    notes: [],
    objection: null,
  };
  openSheet(() => (session.game?.id === id ? handSheet(session.game, hand) : null));
}

function handSheet(game, hand) {
  const { marking } = game.setup;
  const chooseSeat = change((seat) => (hand.seat = seat));
  const pick = change((tile) => toggle(game, hand.tiles, tile));
  const offered = hand.move || hand.round ? allTiles(game) : unplayedTiles(game);
  const notes = [...hand.notes, standingObjection(hand)]
    .filter(Boolean)
    .map((note) => h("p", { class: "notice tone-question" }, icon("question"), note));
  const seats = choiceRow(t("pad.seat"), seatChoices(game), hand.seat, chooseSeat);
  return {
    title: t("hand.title", { name: nameOf(game, hand.seat) }),
    body: [
      h("div", { class: "row spread" }, seats, !storedGame && photoButton(hand)),
      tray(hand.tiles, marking),
      h("div", { key: "notes", class: "hand-notes stack", role: "status" }, notes),
      tilePicker(t("pad.all-tiles"), offered, marking, pick, (tile) => hand.tiles.includes(tile)),
      h("div", { key: "foot", class: "sheet-foot" }, total(hand.tiles), saveButton(game, hand)),
    ],
  };
}

function tray(tiles, marking) {
  const held = (tile, index) => {
    const label = t("hand.remove", { tile: tileName(facesOf(tile)) });
    const onclick = change(() => tiles.splice(index, 1));
    return h("button", { type: "button", "aria-label": label, onclick }, tileIcon(facesOf(tile), marking));
  };
  const content = tiles.length ? tiles.map(held) : h("p", {}, t("hand.empty"));
  return h("div", { key: "tray", class: "hand-tray felt" }, content);
}

function total(tiles) {
  const pips = tiles.flatMap((tile) => facesOf(tile) ?? []).reduce((sum, value) => sum + value, 0);
  return h("strong", { role: "status" }, t("hand.total", { count: tiles.length, pips }));
}

/** The referee's objection holds for as long as the same tiles are picked for the same seat. */
function standingObjection({ objection, seat, tiles }) {
  return objection?.to === String([seat, tiles]) ? objection.message : null;
}

/** A hand that would be refused stays on the sheet, to be put right or insisted on. */
function saveButton(game, hand) {
  const { seat, move, round, tiles } = hand;
  const isEmpty = tiles.length === 0;
  // Where draws go untold, the referee cannot count its way to an empty hand.
  if (isEmpty && !move && game.counts_uncertain) {
    return button(t("hand.out"), () => sendAndClose({ type: "out", seat }));
  }
  const command = { ...(move ? { type: "correct", move: move.id } : { type: "shows", round }), seat, tiles };
  if (standingObjection(hand)) {
    return button(t("hand.insist"), () =>
      move ? amend(command) : sendAndClose({ ...command, overruled: true }),
    );
  }
  const save = async () => {
    const ruled = (await preview(command))?.move;
    if (!ruled) return undefined;
    if (ruled.legal) return move ? amend(command) : sendAndClose(command);
    hand.objection = { to: String([seat, tiles]), message: ruled.message };
    return redraw();
  };
  return button(t("hand.save"), save, { look: "primary", symbol: "check", disabled: isEmpty });
}

/** A second tap takes a tile out again, unless the set has another like it. */
function toggle(game, tiles, tile) {
  const copies = (list) => list.filter((each) => each === tile).length;
  const most = game.setup.marking === "dots" ? Infinity : Math.max(1, copies(game.unplayed));
  if (copies(tiles) < most) tiles.push(tile);
  else tiles.splice(0, Infinity, ...tiles.filter((each) => each !== tile));
}

function photoButton(hand) {
  const read = async ({ target }) => {
    const [photo] = target.files;
    if (!photo) return;
    hand.reading = true;
    redraw();
    const found = await askTable("/hand-photo", { method: "POST", body: photo });
    target.value = "";
    hand.reading = false;
    if (found) {
      const unsure = found.tiles
        .filter((each) => each.unsure)
        .map((each) => t("hand.unsure", { tile: tileName(facesOf(each.tile)) }));
      hand.tiles = found.tiles.map((each) => each.tile);
      hand.notes = [...unsure, ...found.advice];
    }
    redraw();
  };
  return h(
    "label",
    { class: "button file-button", "aria-busy": hand.reading },
    icon("camera"),
    t(hand.reading ? "hand.reading" : "hand.photo"),
    h("input", { class: "visually-hidden", type: "file", accept: "image/*", onchange: read }),
  );
}
