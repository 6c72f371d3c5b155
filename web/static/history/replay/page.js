// The page at /history/{game}: a replay, with the ways to correct it, link to it, export it and delete it.

import { ApiError, apiUrl, request } from "../../js/api.js";
import { button, field } from "../../js/controls.js";
import { h, render } from "../../js/dom.js";
import { pageHeader } from "../../js/header.js";
import { CSV_SEPARATOR, language, t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { openSheet, refreshSheet } from "../../js/sheet.js";
import { openCorrection } from "../../js/table/correction.js";
import { session, startSession } from "../../js/table/session.js";
import { orToast, toast } from "../../js/toast.js";
import { askToDelete } from "../removal.js";
import { filmChoices, forgetFilms } from "./film.js";
import { GameVideo } from "./game-video.js";
import { showReplay } from "./viewer.js";

const EXPORT_FORMATS = ["html", "dom", "csv", "json"];
const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;
const gamePath = `/games/${location.pathname.split("/").filter(Boolean).at(-1)}`;

function tools(game, controls, playhead, video) {
  const tool = (code, symbol, onclick) => button(h("span", { class: "wide-only" }, t(code)), onclick, { symbol, title: t(code) });
  return [
    playhead && tool("link.title", "copy", () => openLink(playhead.link, controls)),
    controls && tool("correct.open", "edit", () => location.assign(`/?${new URLSearchParams({ game: game.id, language })}`)),
    tool("export.title", "download", () => openExport(controls && playhead)),
    controls && tool("delete.open", "trash", () => askToDelete(game, () => location.assign("/history"), video.exists && (() => video.load()))),
  ];
}

/** On the server's own machine the page's address is one that no other device can open. */
async function forOtherDevices(here, controls) {
  if (!(controls && OWN_MACHINE.test(location.hostname))) return { link: here };
  const watch = (await orToast(request("/access")))?.links.find(({ role }) => role === "watch");
  if (!watch) return { link: here, reach: "local" };
  const { pathname, hash } = new URL(here);
  return { link: Object.assign(new URL(watch.url), { pathname, hash }).href, reach: "watchers" };
}

/** The address is shown as well as copied, because only HTTPS and loopback pages have a clipboard. */
async function openLink(here, controls) {
  const { link, reach } = await forOtherDevices(here, controls);
  let copied = false;
  openSheet(() => ({
    title: t("link.title"),
    body: [
      field(t("link.address"), h("input", { readonly: true, autofocus: true, value: link, onfocus: (event) => event.target.select() })),
      h("p", { class: "muted small", role: "status" }, t(copied ? "link.copied" : "link.help")),
      reach && h("p", { class: "notice tone-question" }, icon("share"), t(`link.${reach}`)),
    ],
  }));
  copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  refreshSheet();
}

function openExport(offersFilms) {
  const choice = (format) =>
    h(
      "a",
      { class: "button export-choice", href: apiUrl(`${gamePath}/export`, { format, separator: CSV_SEPARATOR }), download: true },
      icon("download"),
      h("span", {}, t(`export.${format}`), h("span", { class: "muted small" }, t(`export.${format}.help`))),
      h("code", {}, `.${format}`),
    );
  openSheet(() => ({ title: t("export.title"), body: h("div", { class: "stack form-section" }, offersFilms && filmChoices(gamePath), EXPORT_FORMATS.map(choice)) }));
}

function showRefusal(error) {
  render(
    document.getElementById("app"),
    pageHeader("history"),
    h(
      "main",
      { class: "empty waiting" },
      icon("warning"),
      h("h1", {}, t("history.unopened")),
      h("p", {}, error.message),
      h("a", { class: "button", href: "/history" }, t("history.all-games")),
    ),
  );
}

function open(replay, controls) {
  const rounds = new Map();
  const video = new GameVideo(replay.game.id, () => {
    viewer.useVideo(video.player);
    viewer.draw();
  });
  const hindsight = (round) => {
    const keep = (answer) => viewer.draw(rounds.set(round, answer));
    const refuse = (error) => keep(error.code === "not-found" ? t("hands.not-over") : error.message);
    if (!rounds.has(round)) {
      rounds.set(round, null);
      request(`${gamePath}/rounds/${round}`).then(keep, refuse);
    }
    return rounds.get(round);
  };
  let shownSeq = null;
  const onGameChanged = async () => {
    refreshSheet();
    if (session.view?.seq === shownSeq || !session.view) return;
    shownSeq = session.view.seq;
    const corrected = await orToast(request(gamePath));
    if (!corrected) return;
    rounds.clear();
    forgetFilms();
    viewer.useReplay(corrected);
  };
  const correct = async (move) => {
    viewer.pause();
    await startSession(onGameChanged);
    if (session.game) openCorrection(move);
    else toast(session.stream.refusal);
  };
  const viewer = showReplay(replay, {
    pictureUrl: (id) => controls && apiUrl(`${gamePath}/pictures/${id}`),
    hindsight,
    header: () => pageHeader("history"),
    tools: (playhead) => tools(replay.game, controls, playhead, video),
    notice: () => video.notice(),
    moveTools: (move) => controls && button(t("replay.correct"), () => correct(move), { key: "correct", symbol: "edit" }),
  });
  if (controls) video.load();
}

try {
  const [replay, { role }] = await Promise.all([request(gamePath), request("/server")]);
  open(replay, role === "control");
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  showRefusal(error);
}
