// Games won and lost with each partner, or against each opponent, as bars.

import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { filters } from "../list/filters.js";
import { playerAddress } from "../list/query.js";
import { PROFILE_FILTERS, averageScore } from "./figures.js";

const MOST_SHOWN_AT_FIRST = 10;

/** `people` come with the most games first. */
export function companyChart(kind, people) {
  if (people.length === 0) return null;
  const bar = (name, count) =>
    count > 0 && h("span", { class: name, style: { width: `${(100 * count) / people[0].games}%` } });
  const row = (each) =>
    h(
      "tr",
      { key: each.name },
      h(
        "th",
        { scope: "row" },
        h("a", { href: playerAddress(each.name, filters(PROFILE_FILTERS)) }, each.name),
      ),
      h(
        "td",
        {},
        h(
          "div",
          { class: "record" },
          h("span", {}, `${each.wins} – ${each.losses}`),
          h(
            "span",
            { class: "bars", "aria-hidden": true },
            bar("won", each.wins),
            bar("neither", each.games - each.wins - each.losses),
            bar("lost", each.losses),
          ),
        ),
      ),
      h("td", {}, averageScore(each)),
    );
  const table = (rows) =>
    h(
      "table",
      { class: "data-table" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          [t("players.name"), t("player.won-lost"), t("players.average")].map((label) =>
            h("th", { scope: "col" }, label),
          ),
        ),
      ),
      h("tbody", {}, rows.map(row)),
    );
  const rest = people.slice(MOST_SHOWN_AT_FIRST);
  return h(
    "section",
    { key: kind, class: "company card stack", "aria-label": t(`player.${kind}`) },
    h("h2", {}, t(`player.${kind}`)),
    table(people.slice(0, MOST_SHOWN_AT_FIRST)),
    rest.length > 0 &&
      h(
        "details",
        {},
        h("summary", { class: "muted small" }, t("player.more", { count: rest.length })),
        table(rest),
      ),
  );
}
