// What each round added to each score, and who leads.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { sidesOf } from "./players.js";

/** The sides that are ahead, unless all are level. */
export function leadingSides(game, sides) {
  const scores = sides.map((side) => side.score);
  const best = (game.setup.lowest_wins ? Math.min : Math.max)(...scores);
  const leading = sides.filter((side) => side.score === best);
  return leading.length < sides.length ? leading : [];
}

/** Nothing, until a round has ended. `most` keeps to that many of the latest rounds. */
export function scoreSheet(game, most = Infinity) {
  if (game.score_sheet.length === 0 || game.setup.scoring === "none") return null;
  const sides = sidesOf(game);
  const leading = leadingSides(game, sides);
  const heading = (side) =>
    h(
      "th",
      { scope: "col", class: `seat-${side.players[0].seat}` },
      h("span", { class: "clipped" }, side.name),
    );
  const line = ({ round, points }) =>
    h(
      "tr",
      { key: round },
      h("th", { scope: "row" }, round),
      sides.map((side) => h("td", {}, String(points[side.players[0].seat - 1]).replace("-", "−"))),
    );
  const total = (side) =>
    h(
      "td",
      { class: leading.includes(side) && "leads" },
      side.score,
      leading.includes(side) && h("span", { class: "visually-hidden" }, ` ${t("sheet.leads")}`),
    );
  return h(
    "section",
    { key: "score sheet", class: "score-sheet card", "aria-label": t("sheet.title"), tabindex: 0 },
    h(
      "table",
      {},
      h("caption", { class: "eyebrow" }, t(game.setup.lowest_wins ? "sheet.lowest" : "sheet.title")),
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("sheet.round")), sides.map(heading))),
      h("tbody", {}, game.score_sheet.slice(-most).map(line)),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("sheet.total")), sides.map(total))),
    ),
  );
}
