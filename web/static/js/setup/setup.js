// Setting a game up: what to play, who plays, and what watches.

import { button, checkbox, section } from "../controls.js";
import { h } from "../dom.js";
import { listOf, t } from "../i18n.js";
import { icon } from "../icons.js";
import { closeSheet, openSheet } from "../sheet.js";
import { cameraAdvice, cameraPanel } from "../table/camera.js";
import { nameOf } from "../table/players.js";
import { evenSeats } from "../table/seats.js";
import { change, redraw, send, sendAndClose, session } from "../table/session.js";
import { baseField } from "./base.js";
import { cameraChoice, loadCameras } from "./cameras.js";
import { houseRulesChoice, houseRulesSaver, loadHouseRules } from "./house-rules.js";
import { changedOptions, optionFields } from "./options.js";
import { seatedNames, seatingFields } from "./seating.js";
import {
  catalogue,
  catalogueState,
  loadRecent,
  loadVariants,
  rulesInShort,
  variantCards,
  variantNamed,
  withOptions,
} from "./variants.js";

/** The form's contents. It replaces the game `after`, and is dropped when anybody starts another. */
let draft = null;

export function isSettingUp(view) {
  if (draft && draft.after !== view.game?.id) draft = null;
  if (!draft && !view.game) beginDraft(null);
  return draft !== null;
}

export function openSetup() {
  beginDraft(session.game);
  redraw();
  scrollTo(0, 0);
  document.querySelector(".setup h1")?.focus();
}

function beginDraft(game) {
  draft = {
    after: game?.id,
    variant: game?.setup.variant,
    names: [...(game?.setup.given_names ?? [])],
    count: game?.players.length ?? 0,
    teams: [...(game?.setup.team_names ?? [])],
    options: null,
    classroom: game?.setup.classroom ?? false,
    points: game?.players.map((player) => player.point) ?? [],
    moved: false,
  };
  loadVariants();
  loadRecent();
  loadHouseRules();
  loadCameras();
}

export function setupScreen(view) {
  const variant = variantNamed(draft.variant) ?? catalogue.variants?.[0];
  const back = change(() => (draft = null));
  return h(
    "div",
    { key: "setup", class: "page setup stack" },
    h(
      "div",
      { class: "row spread" },
      h("h1", { tabindex: -1 }, t("setup.title")),
      view.game && button(t("setup.back"), back, { symbol: "back", look: "quiet" }),
    ),
    view.game && sameAgain(view.game),
    variant ? setupForm(view, variant) : catalogueState(),
  );
}

function sameAgain(game) {
  const players = listOf(game.players.map(({ seat }) => nameOf(game, seat)));
  return h(
    "div",
    { key: "same again", class: "same-again card" },
    h(
      "div",
      {},
      h("p", { class: "eyebrow" }, t("setup.last-game")),
      h("p", {}, h("strong", {}, game.setup.title), ` · ${players}`),
    ),
    button(t("setup.same-again"), () => startTheSame(game), { symbol: "repeat" }),
  );
}

/** A game that is under way is given up only once somebody has said so. */
function startTheSame(game) {
  const start = () => sendAndClose({ type: "same-again" }, null);
  if (game.phase === "game-over" || game.moves.length === 0) return start();
  return openSheet(() => ({
    title: t("setup.abandon.title"),
    body: [
      h("p", {}, t("setup.abandon.help")),
      h(
        "div",
        { class: "row" },
        button(t("setup.abandon.yes"), start, { look: "danger" }),
        button(t("setup.abandon.no"), closeSheet, { autofocus: true }),
      ),
    ],
  }));
}

function setupForm(view, listed) {
  draft.options ??= changedOptions(listed, listed.name === draft.variant ? view.game.setup.options : {});
  const variant = withOptions(listed, draft.options);
  const chooseVariant = change((chosen) =>
    Object.assign(draft, { variant: chosen.name, options: {}, rulesName: "" }),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    start(variant);
  };
  const camera = h(
    "div",
    { class: "setup-camera" },
    section(
      t("setup.camera"),
      cameraChoice(view),
      view.status !== "no-camera" && cameraPreview(view, variant),
    ),
  );
  return h(
    "form",
    { class: "setup-form", onsubmit },
    h(
      "div",
      { class: "setup-column" },
      h(
        "div",
        { onclick: showDetails },
        section(t("setup.game"), houseRulesChoice(draft), variantCards(listed, chooseVariant)),
      ),
      camera,
    ),
    h("div", { class: "setup-column" }, detailsCard(variant), startButton(view.game)),
  );
}

/** On a phone the players are two screens below the games. Arrow keys only browse, so they scroll nothing. */
function showDetails(event) {
  if (event.detail === 0 || !event.target.closest(".variant, button")) return;
  requestAnimationFrame(() => document.querySelector(".setup-details")?.scrollIntoView({ block: "nearest" }));
}

function detailsCard(variant) {
  const setOption = change((name, value) => (draft.options[name] = value));
  const base = variant.options.find((option) => option.name === "base");
  return h(
    "div",
    { class: "setup-details card stack" },
    h(
      "div",
      { class: "stack form-section", "aria-live": "polite" },
      h("h2", {}, variant.title),
      rulesInShort(variant),
    ),
    section(t("setup.players"), seatingFields(draft, variant)),
    base && baseField(base, draft.options, setOption),
    optionFields(variant, draft.options, setOption, houseRulesSaver(draft, variant)),
    checkbox(
      t("setup.classroom"),
      draft.classroom,
      change((checked) => (draft.classroom = checked)),
    ),
  );
}

function startButton(game) {
  return h(
    "div",
    { class: "setup-start" },
    game && game.phase !== "game-over" && h("p", { class: "muted small" }, t("setup.abandons")),
    h("button", { class: "button primary large" }, icon("play"), t("setup.start")),
  );
}

function cameraPreview(view, variant) {
  const names = seatedNames(draft, variant).map((name, index) => name || t("seat.name", { seat: index + 1 }));
  const points = draft.points.length === names.length ? draft.points : evenSeats(names.length);
  const onMove = (moved) => Object.assign(draft, { points: moved, moved: true });
  return h(
    "div",
    { key: "lens", class: "lens" },
    cameraPanel(view, { names, points, onMove }),
    h("p", { class: "muted small" }, t("setup.drag-seats")),
    cameraAdvice(view),
  );
}

async function start(variant) {
  const { options, classroom, points, moved } = draft;
  const players = seatedNames(draft, variant).map((name) => name.trim());
  const teams =
    variant.teams && draft.teams.some(Boolean) ? [0, 1].map((team) => draft.teams[team]?.trim() ?? "") : [];
  const started = await send(
    { type: "new-game", variant: variant.name, players, teams, options, classroom },
    null,
  );
  if (!started) return;
  scrollTo(0, 0);
  if (moved && points.length === players.length) await send({ type: "place-seats", points }, null);
}
