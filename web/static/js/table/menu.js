// What is needed seldom: a new game, a score put right, the teacher's figures, stopping early.

import { button, choiceRow, field, section } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { cameraChoice, loadCameras } from "../setup/cameras.js";
import { loadVariants, rulesInShort, variantNamed } from "../setup/variants.js";
import { closeSheet, openSheet } from "../sheet.js";
import { playerFigures } from "./player-figures.js";
import { seatChoices } from "./players.js";
import { scoreSheet } from "./score-sheet.js";
import { openRenaming } from "./renaming.js";
import { change, sendAndClose, session, storedGame } from "./session.js";

const MOST_NOTE_CHARACTERS = 200;

export function openGameMenu(openSetup) {
  loadVariants();
  if (session.controls) loadCameras();
  const link = (code, symbol, href) => h("a", { class: "button", href }, icon(symbol), t(code));
  openSheet(() => {
    const { game, view, controls } = session;
    if (!game) return null;
    const variant = variantNamed(game.setup.variant);
    const newGame = () => {
      closeSheet();
      openSetup();
    };
    return {
      title: game.setup.title,
      body: [
        h(
          "div",
          { class: "menu-grid" },
          controls && !storedGame && button(t("menu.new-game"), newGame, { symbol: "plus" }),
          controls &&
            game.setup.scoring !== "none" &&
            button(t("adjust.title"), openAdjustment, { symbol: "edit" }),
          controls && game.phase !== "game-over" && button(t("end.title"), openEnding, { symbol: "flag" }),
          controls &&
            game.time_ends &&
            button(t("clock.call"), () => sendAndClose({ type: "time-up" }), { symbol: "history" }),
          controls && button(t("rename.title"), openRenaming, { symbol: "people" }),
          link("menu.replay", "play", `/history/${game.id}`),
          !storedGame && link("menu.tv", "tv", `/tv?table=${view.id}`),
          !storedGame && link("menu.overlay", "camera", `/overlay?table=${view.id}`),
        ),
        scoreSheet(game),
        section(t("figures.heading"), playerFigures(game)),
        variant && section(t("setup.rules"), rulesInShort(variant)),
        controls && !storedGame && section(t("setup.camera"), cameraChoice(view)),
      ],
    };
  });
}

function openAdjustment() {
  const adjustment = { seat: session.game.turn ?? 1, sign: 1 };
  const onsubmit = (event) => {
    event.preventDefault();
    const { points, note } = event.currentTarget.elements;
    sendAndClose({
      type: "adjust",
      seat: adjustment.seat,
      points: adjustment.sign * points.valueAsNumber,
      note: note.value.trim(),
    });
  };
  const signs = [
    [1, t("adjust.add")],
    [-1, t("adjust.take")],
  ];
  openSheet(
    () =>
      session.game && {
        title: t("adjust.title"),
        body: h(
          "form",
          { class: "stack", onsubmit },
          choiceRow(
            t("pad.seat"),
            seatChoices(session.game),
            adjustment.seat,
            change((seat) => (adjustment.seat = seat)),
          ),
          choiceRow(
            t("adjust.direction"),
            signs,
            adjustment.sign,
            change((sign) => (adjustment.sign = sign)),
          ),
          field(
            t("adjust.points"),
            h("input", { name: "points", type: "number", inputmode: "numeric", min: 1, required: true }),
          ),
          field(
            t("adjust.note"),
            h("input", { name: "note", maxlength: MOST_NOTE_CHARACTERS, autocomplete: "off" }),
          ),
          h("button", { class: "button primary" }, t("adjust.save")),
        ),
      },
  );
}

function openEnding() {
  const end = (abandon) => () => sendAndClose({ type: "end-game", abandon });
  openSheet(() => ({
    title: t("end.title"),
    body: [
      h("p", {}, t("end.help")),
      h(
        "div",
        { class: "row" },
        button(t("end.finish"), end(false), { look: "primary" }),
        button(t("end.abandon"), end(true), { look: "danger" }),
        button(t("round.play-on"), closeSheet),
      ),
    ],
  }));
}
