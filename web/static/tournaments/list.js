// The page at /tournaments: every tournament, the newest first.

import { dayOf } from "../history/summary.js";
import { asProblem, request } from "../js/api.js";
import { isCutOff, problemCard, waitingScreen } from "../js/connection.js";
import { button, linkButton } from "../js/controls.js";
import { h, render } from "../js/dom.js";
import { EventStream } from "../js/events.js";
import { pageHeader } from "../js/header.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { roundName, termsOf } from "./words.js";

const stream = new EventStream(heard, null, "tournaments");
let changesFetched = 0;
let answer = null;

function heard() {
  if (changesFetched !== stream.deskChanges) load();
  draw();
}

async function load() {
  const changes = (changesFetched = stream.deskChanges);
  const arrived = await request("/tournaments").catch(asProblem);
  if (changes === changesFetched) answer = arrived;
  draw();
}

function draw() {
  render(
    document.getElementById("app"),
    pageHeader("tournaments"),
    h(
      "main",
      { class: "page tournaments stack" },
      h(
        "div",
        { key: "title", class: "row spread" },
        h("h1", {}, t("nav.tournaments")),
        stream.role === "control" &&
          linkButton(t("new.title"), "/tournaments/new", { symbol: "plus", look: "primary" }),
      ),
      content(),
    ),
  );
}

function content() {
  if (isCutOff(stream) || !answer) return waitingScreen(stream);
  if (answer.problem)
    return problemCard(answer.problem, button(t("history.retry"), load, { symbol: "repeat" }));
  if (answer.tournaments.length > 0)
    return h("ul", { class: "plain-list stack" }, answer.tournaments.map(entry));
  return h(
    "div",
    { class: "empty card" },
    icon("trophy"),
    h("h2", {}, t("tournament.none")),
    h("p", {}, t("tournament.none.help")),
  );
}

function entry(summary) {
  return h(
    "li",
    { key: summary.id },
    h(
      "a",
      { class: "card", href: `/tournaments/${summary.id}` },
      h(
        "span",
        { class: "row" },
        h("strong", {}, summary.name),
        h(
          "span",
          { class: "badge" },
          summary.round ? roundName(summary, summary.round) : t("stage.entering"),
        ),
      ),
      h("span", { class: "muted" }, termsOf(summary)),
      h("span", { class: "muted small" }, dayOf({ started: summary.created })),
    ),
  );
}

document.title = `${t("nav.tournaments")} · dominoref`;
stream.open();
