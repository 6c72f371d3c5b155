// Playing by taps: who, which tile, and draw or pass.

import { button, choiceRow } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { closeSheet, openSheet } from "../sheet.js";
import { facesOf, tileName } from "../tiles.js";
import { openHandSheet } from "./hands.js";
import { placeChooser } from "./places.js";
import { nameOf, seatChoices } from "./players.js";
import { askTable, change, send, sendAndClose, session } from "./session.js";
import { allTiles, tilePicker, unplayedTiles } from "./tile-picker.js";

/** A seat picked by hand holds for one move. */
let picked = { seq: null, seat: null };

export function playPad(view) {
  const { game } = view;
  const seat = actingSeat();
  const pickSeat = change((chosen) => (picked = { seq: view.seq, seat: chosen }));
  const byTaps = view.status === "no-camera" || view.status === "camera-lost";
  const seats =
    game.engines.length > 0 ? [[null, t("pad.kept-out")], ...seatChoices(game)] : seatChoices(game);
  const passes = game.turn_is_optional && seat === game.turn ? "pad.stop" : "pad.pass";
  return h(
    "section",
    { key: "pad", class: "pad card stack", "aria-label": t("pad.label") },
    byTaps && h("h2", { class: "pad-prompt" }, prompt(game, seat)),
    !game.lead_from_stock && choiceRow(t("pad.seat"), seats, seat, pickSeat),
    byTaps && tilePicker(t("pad.tiles"), likelyTiles(game, seat), game.setup.marking, playTile),
    h(
      "div",
      { class: "pad-actions" },
      button(t(byTaps ? "pad.other-tile" : "pad.tile"), openAnyTileSheet, { key: "tile", symbol: "tile" }),
      game.can_draw &&
        seat !== null &&
        button(t("pad.draw"), () => send({ type: "draw", seat }), { key: "draw", symbol: "draw" }),
      seat !== null && button(t(passes), () => send({ type: "pass", seat }), { key: "pass", symbol: "pass" }),
      seat !== null && button(t("pad.show"), () => openHandSheet(seat), { key: "show", symbol: "hand" }),
    ),
  );
}

function prompt(game, seat) {
  if (game.lead_from_stock) return t("pad.from-stock");
  if (game.engines.length > 0) return t("pad.engine");
  return t(game.turn === null ? "pad.who-leads" : "pad.which-tile", { name: nameOf(game, seat) });
}

/** Null for an engine that was kept out of the deal. */
function actingSeat() {
  const { game, seq } = session.view;
  if (picked.seq === seq) return picked.seat;
  return game.engines.length > 0 ? null : (game.turn ?? game.leader ?? 1);
}

/** The tiles that match an end which the seat may use. The rest, which would be fouls, are a tap further off. */
function likelyTiles(game, seat) {
  if (game.engines.length > 0) return game.engines;
  const halves = game.open_ends.filter((end) => end.seats.includes(seat)).flatMap((end) => end.takes);
  const matches = (tile) => facesOf(tile)?.some((value) => halves.includes(value)) ?? true;
  return unplayedTiles(game).filter(
    (tile) => halves.length === 0 || matches(tile) || game.fit_anywhere.includes(tile),
  );
}

function openAnyTileSheet() {
  openSheet(() => {
    const { game } = session;
    if (!game) return null;
    const title = game.lead_from_stock
      ? t("pad.from-stock")
      : t("pad.which-tile", { name: nameOf(game, actingSeat()) });
    return { title, body: tilePicker(t("pad.all-tiles"), allTiles(game), game.setup.marking, playTile) };
  });
}

async function playTile(tile) {
  const { game, seq } = session.view;
  const seat = game.lead_from_stock ? null : actingSeat();
  const play = (place) => sendAndClose({ type: "play", tile, seat, place, from_stock: seat === null }, seq);
  const tiles = game.drawing.tiles.filter((each) => !each.foul);
  if (tiles.length === 0) return play(null);
  const places = (await askTable("/places", { parameters: { tile, seat } }))?.places;
  if (!places) return closeSheet();
  const legal = places.filter((each) => each.legal);
  const mustAsk = game.setup.layout === "grid" || (legal.length !== 1 && places.length > 1);
  if (!mustAsk) return play((legal[0] ?? places[0])?.place);
  const choose = placeChooser(game, { tile, tiles, places }, play);
  const title = t("place.title", { tile: tileName(facesOf(tile)) });
  return openSheet(() => (session.view?.seq === seq ? { title, body: choose() } : null));
}
