// The page at /tables: every table at once, for a classroom or a club.

import { request } from "../api.js";
import { isCutOff, waitingScreen, warnings } from "../connection.js";
import { button, field, iconButton } from "../controls.js";
import { h, render } from "../dom.js";
import { ignoreDoubleTaps } from "../double-tap.js";
import { EventStream } from "../events.js";
import { pageHeader } from "../header.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { shareButton } from "../share.js";
import { closeSheet, openSheet } from "../sheet.js";
import { board } from "../table/board.js";
import { gameTerms, statusBadge } from "../table/facts.js";
import { playerFigures } from "../table/player-figures.js";
import { scoreboard } from "../table/scoreboard.js";
import { verdictBanner } from "../table/verdict.js";
import { orToast } from "../toast.js";
import { recordingBadge } from "../video/recording.js";

const MOST_NAME_CHARACTERS = 40;
const stream = new EventStream(draw);

function draw() {
  const views = isCutOff(stream) ? [] : stream.tables;
  const controls = views.length > 0 && stream.role === "control";
  render(
    document.getElementById("app"),
    pageHeader("tables", controls && shareButton()),
    h(
      "main",
      { class: stream.connection },
      views.length === 0
        ? waitingScreen(stream)
        : [
            warnings(stream, views),
            h(
              "div",
              { class: "page hall stack" },
              h(
                "div",
                { class: "row spread" },
                h("h1", {}, t("nav.tables")),
                controls && button(t("tables.add"), openNewTable, { symbol: "plus" }),
              ),
              h(
                "div",
                { class: "table-cards" },
                views.map((view) => tableCard(view, controls && views.length > 1)),
              ),
            ),
          ],
    ),
  );
}

function tableCard(view, removable) {
  const { game, name } = view;
  return h(
    "article",
    { key: view.id, class: "table-card card stack", "aria-label": name },
    h(
      "div",
      { class: "table-card-head" },
      h("h2", { class: "clipped" }, h("a", { href: `/?table=${view.id}` }, name)),
      recordingBadge(view.recording),
      statusBadge(view),
      h(
        "a",
        {
          class: "button quiet",
          href: `/tv?table=${view.id}`,
          "aria-label": t("tables.tv", { name }),
          title: t("menu.tv"),
        },
        icon("tv"),
      ),
      removable &&
        view.status === "no-camera" &&
        iconButton(t("tables.remove", { name }), "trash", () => openRemoval(view)),
    ),
    game
      ? [
          h("p", { class: "muted small" }, gameTerms(game, game.setup.title)),
          scoreboard(game),
          h("div", { class: "table-top felt" }, board(game)),
          view.questions.map(({ sentence }) =>
            h("p", { class: "notice tone-question small" }, icon("question"), sentence),
          ),
          verdictBanner(game),
          h(
            "details",
            { open: game.setup.classroom },
            h("summary", { class: "muted small" }, t("figures.heading")),
            playerFigures(game),
          ),
        ]
      : h(
          "div",
          { class: "empty" },
          icon("tile"),
          h("p", {}, t("game.none")),
          stream.role === "control" &&
            h("a", { class: "button primary", href: `/?table=${view.id}` }, t("tables.set-up")),
        ),
  );
}

function openNewTable() {
  const onsubmit = async (event) => {
    event.preventDefault();
    const body = { name: event.currentTarget.elements.name.value };
    if (await orToast(request("/tables", { method: "POST", body }))) closeSheet();
  };
  openSheet(() => ({
    title: t("tables.add"),
    body: h(
      "form",
      { class: "stack", onsubmit },
      field(
        t("tables.name"),
        h("input", { name: "name", maxlength: MOST_NAME_CHARACTERS, autocomplete: "off", autofocus: true }),
      ),
      h("button", { class: "button primary" }, t("tables.create")),
    ),
  }));
}

function openRemoval(view) {
  const remove = async () => {
    if ((await orToast(request(`/tables/${view.id}`, { method: "DELETE" }))) !== undefined) closeSheet();
  };
  openSheet(() => ({
    title: t("tables.remove", { name: view.name }),
    body: [
      h("p", {}, t("tables.remove.help")),
      h(
        "div",
        { class: "row" },
        button(t("tables.remove.yes"), remove, { look: "danger", symbol: "trash" }),
        button(t("tables.remove.no"), closeSheet),
      ),
    ],
  }));
}

document.title = `${t("nav.tables")} · dominoref`;
ignoreDoubleTaps();
stream.open();
