// Printing, and the spreadsheets.

import { csvUrl } from "../js/api.js";
import { button, linkButton } from "../js/controls.js";
import { h } from "../js/dom.js";
import { t } from "../js/i18n.js";
import { closeSheet, openSheet } from "../js/sheet.js";
import { change, redraw } from "../js/table/session.js";
import { tournamentPath } from "./following.js";
import { seatsOf } from "./matches.js";
import { playersOfTeam, roundName } from "./words.js";

/** The page prints as it stands, unless slips were asked for. */
let printsSlips = false;
// Not on `afterprint`, which a phone may send before it has laid the pages out.
for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => printsSlips && forgetSlips());

const forgetSlips = change(() => (printsSlips = false));

export function openPrinting(round) {
  const printing = (slips) => () => {
    closeSheet();
    printsSlips = slips;
    redraw();
    print();
  };
  if (!round) return printing(false)();
  return openSheet(() => ({
    title: t("print.open"),
    body: h(
      "div",
      { class: "menu-grid" },
      button(t("print.standings"), printing(false), { symbol: "trophy" }),
      button(t("print.slips", { round: round.number }), printing(true), { symbol: "edit" }),
    ),
  }));
}

export function openSpreadsheets() {
  const link = (part, symbol) =>
    linkButton(t(`csv.${part}`), csvUrl(`${tournamentPath}/export`, { part }), { symbol, download: true });
  openSheet(() => ({
    title: t("export.as-csv"),
    body: h("div", { class: "menu-grid" }, link("standings", "trophy"), link("pairings", "grid")),
  }));
}

/** One for each match, to fill in and sign. */
export function slips(view, round) {
  const side = (each, index) =>
    h(
      "div",
      { class: "slip-side" },
      h(
        "span",
        { class: "match-names" },
        playersOfTeam(each) && h("strong", {}, each.name),
        seatsOf(each, index),
      ),
      h("span", { class: "slip-score" }),
    );
  const slip = (match) =>
    h(
      "section",
      { class: "slip" },
      h("h2", {}, match.table),
      h(
        "p",
        { class: "small" },
        [view.name, roundName(view, round.number), view.target && t("game.target", { target: view.target })]
          .filter(Boolean)
          .join(" · "),
      ),
      match.sides.map(side),
      h("p", { class: "slip-signature small" }, t("print.signature")),
    );
  return (
    printsSlips && round && h("div", { key: "slips", class: "slips print-only" }, round.matches.map(slip))
  );
}
