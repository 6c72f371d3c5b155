// The page at /player?name=NAME: points for and against, the trend, partners, and head to head.

import { asProblem, request } from "../../js/api.js";
import { problemCard } from "../../js/connection.js";
import { button, linkButton } from "../../js/controls.js";
import { h, render } from "../../js/dom.js";
import { pageHeader } from "../../js/header.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { filters, gameFilters } from "../list/filters.js";
import { addressWith, asked, pageAddress } from "../list/query.js";
import { periodAsked } from "../summary.js";
import { companyChart } from "./company.js";
import { PROFILE_FILTERS, average, decimal, percentage } from "./figures.js";
import { trendCharts } from "./trend.js";

const known = { titles: new Map(), events: [] };
let profile = null;
let latestAsking = null;

function ask(changes) {
  history.replaceState(null, "", addressWith(changes));
  load();
}

async function load() {
  const parameters = { name: asked("name"), ...filters(PROFILE_FILTERS) };
  const asking = (latestAsking = request("/players/profile", { parameters }).catch(asProblem));
  const arrived = await asking;
  if (asking === latestAsking) profile = arrived;
  draw();
}

function draw() {
  const name = profile?.name ?? asked("name");
  const narrowed = filters(PROFILE_FILTERS);
  document.title = `${name} · dominoref`;
  render(
    document.getElementById("app"),
    pageHeader("history"),
    h(
      "main",
      { class: "page player stack" },
      h(
        "div",
        { key: "title", class: "row spread" },
        h("h1", {}, name || t("history.players")),
        h(
          "div",
          { class: "row screen-only" },
          linkButton(t("history.players"), pageAddress("/history", { view: "players", ...narrowed }), {
            symbol: "back",
            look: "quiet",
          }),
          profile?.total && [
            linkButton(t("history.games"), pageAddress("/history", { player: name, ...narrowed }), {
              symbol: "history",
            }),
            button(t("print.open"), () => print(), { symbol: "print" }),
          ],
        ),
      ),
      h(
        "p",
        { key: "extent", class: "print-only" },
        [known.titles.get(narrowed.variant), narrowed.event, periodAsked(narrowed.since, narrowed.until)]
          .filter(Boolean)
          .join(" · "),
      ),
      gameFilters(known, ask),
      profile && content(),
    ),
  );
}

function content() {
  if (profile.problem)
    return problemCard(
      profile.code === "not-found" || !asked("name") ? t("player.unknown") : profile.problem,
    );
  if (profile.total.games === 0)
    return h(
      "div",
      { class: "empty card" },
      icon("people"),
      h("h2", {}, t("player.none")),
      h("p", {}, t("player.none.help")),
    );
  return [
    totals(profile.total),
    trendCharts(profile),
    h(
      "div",
      { key: "company", class: "chart-pair" },
      companyChart("partners", profile.partners),
      companyChart("opponents", profile.opponents),
    ),
    h("p", { class: "muted small" }, t("player.help")),
  ];
}

function totals(total) {
  const figure = (name, value, detail) =>
    h(
      "div",
      { class: ["card", name] },
      h("dt", { class: "eyebrow" }, t(`player.${name}`)),
      h("dd", {}, h("strong", {}, value), h("span", { class: "muted small" }, detail)),
    );
  const points = (name) =>
    total.scored > 0 &&
    figure(name, decimal(total[name]), t("player.a-game", { average: decimal(average(total, name)) }));
  return h(
    "dl",
    { key: "totals", class: "totals" },
    figure("games", decimal(total.games), t("player.record", total)),
    figure("win-rate", percentage(total.wins / total.games), t("player.of-games", total)),
    points("points_for"),
    points("points_against"),
  );
}

const learn = (path, take) => request(path).then(take).then(draw, asProblem);
draw();
load();
learn(
  "/variants",
  ({ variants }) => (known.titles = new Map(variants.map(({ name, title }) => [name, title]))),
);
learn("/event-names", ({ events }) => (known.events = events));
