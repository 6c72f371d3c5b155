// The page at /class/report: each pupil's sums, fouls and missed facts, for the teacher to print.

import { filters, gameFilters } from "../history/list/filters.js";
import { addressWith, asked } from "../history/list/query.js";
import { dayOf, periodAsked } from "../history/summary.js";
import { asProblem, csvUrl, request } from "../js/api.js";
import { problemCard } from "../js/connection.js";
import { button, linkButton } from "../js/controls.js";
import { h, render } from "../js/dom.js";
import { pageHeader } from "../js/header.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";

const REPORT_FILTERS = ["event", "since", "until"];
const COLUMNS = ["games", "sums_right", "sums_wrong", "sums_untried", "scoring_moves", "fouls"];

let classes = [];
let report = null;
let latestAsking = null;

function ask(changes) {
  history.replaceState(null, "", addressWith(changes));
  load();
}

async function load() {
  const asking = (latestAsking = request("/class/report", { parameters: filters(REPORT_FILTERS) }).catch(
    asProblem,
  ));
  const arrived = await asking;
  if (asking === latestAsking) report = arrived;
  draw();
}

function draw() {
  const hasPupils = report?.pupils?.length > 0;
  const title = [t("report.title"), asked("event")].filter(Boolean).join(" · ");
  document.title = `${title} · dominoref`;
  render(
    document.getElementById("app"),
    pageHeader("class"),
    h(
      "main",
      { class: "page report stack" },
      h(
        "div",
        { key: "title", class: "row spread" },
        h("div", {}, h("h1", {}, title), hasPupils && h("p", { class: "muted" }, extent())),
        h(
          "div",
          { class: "row screen-only" },
          linkButton(t("nav.class"), "/class", { symbol: "back", look: "quiet" }),
          hasPupils && [
            linkButton(t("export.as-csv"), csvUrl("/class/export", filters(REPORT_FILTERS)), {
              symbol: "download",
              download: true,
            }),
            button(t("print.open"), () => print(), { symbol: "print", look: "primary" }),
          ],
        ),
      ),
      report?.code !== "forbidden" && gameFilters({ classes }, ask),
      report && content(),
    ),
  );
}

function extent() {
  return [
    t("report.pupils", { count: report.pupils.length }),
    t("history.count", { count: report.games }),
    periodAsked(asked("since"), asked("until")),
  ]
    .filter(Boolean)
    .join(" · ");
}

function content() {
  if (report.code === "forbidden") return problemCard(t("connection.control-only"));
  if (report.problem)
    return problemCard(report.problem, button(t("history.retry"), load, { symbol: "repeat" }));
  if (report.pupils.length === 0)
    return h(
      "div",
      { class: "empty card" },
      icon("school"),
      h("h2", {}, t("report.none")),
      h("p", {}, t("report.none.help")),
    );
  const heading = (name) => h("th", { scope: "col" }, t(`report.${name}`));
  return [
    report.missed.length > 0 &&
      h(
        "section",
        { key: "class facts", class: "class-facts card stack" },
        h("h2", {}, t("report.class-facts")),
        factList(report.missed),
      ),
    h(
      "div",
      { key: "pupils", class: "card pupils" },
      h(
        "table",
        { class: "data-table" },
        h("thead", {}, h("tr", {}, ["pupil", ...COLUMNS, "missed"].map(heading))),
        h("tbody", {}, report.pupils.map(pupilRow)),
      ),
    ),
    h("p", { class: "muted small" }, t("report.help")),
    h(
      "p",
      { class: "muted small print-only" },
      t("report.printed", { day: dayOf({ started: new Date().toLocaleDateString("sv") }) }),
    ),
  ];
}

function pupilRow(pupil) {
  return h(
    "tr",
    { key: pupil.name },
    h("th", { scope: "row" }, pupil.name),
    COLUMNS.map((name) => h("td", { class: pupil[name] > 0 && name }, pupil[name])),
    h("td", {}, factList(pupil.missed)),
  );
}

function factList(facts) {
  const item = ({ fact, answers, times }) => {
    const notes = [
      answers.length > 0 && t("report.typed", { answers: answers.join(", ") }),
      times > 1 && t("report.times", { count: times }),
    ].filter(Boolean);
    return h(
      "li",
      {},
      h("strong", {}, fact),
      notes.length > 0 && h("span", { class: "muted" }, ` (${notes.join("; ")})`),
    );
  };
  return facts.length > 0 && h("ul", { class: "missed-facts plain-list" }, facts.map(item));
}

draw();
load();
({ events: classes = [] } = await request("/event-names", { parameters: { classroom: true } }).catch(
  asProblem,
));
draw();
