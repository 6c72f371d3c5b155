// Starting a round at the tables that the desk picks.

import { request } from "../../js/api.js";
import { button, checkbox } from "../../js/controls.js";
import { h, lazily } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { openSheet } from "../../js/sheet.js";
import { change, redraw } from "../../js/table/session.js";
import { orToast } from "../../js/toast.js";
import { followed, tournamentPath } from "../following.js";
import { hallTableName } from "../words.js";
import { commandForm } from "./forms.js";

const USABLE = ["free", "busy"];
const AVAILABILITY_TONES = { free: "legal", busy: "scoring", offline: "foul" };

export async function openNextRound() {
  const round = followed.view.rounds.length + 1;
  const next = await orToast(request(`${tournamentPath}/next-round`));
  if (!next) return;
  const ticked = new Set(next.tables);
  // The hall's news comes late, so a table that was freed just now can still show as held.
  const isUsable = ({ key, availability }) =>
    USABLE.includes(availability) || (availability === "held" && next.tables.includes(key));
  let isAdding = false;
  const addTables = async (count) => {
    isAdding = true;
    for (let added = 0; added < count; added++) {
      const table = await orToast(request("/tables", { method: "POST", body: {} }));
      if (!table) break;
      ticked.add(table.id);
    }
    isAdding = false;
    redraw();
  };
  openSheet(() => {
    if (followed.view?.rounds.length !== round - 1) return null;
    const { tables } = followed.stream.hall;
    const usable = new Map(tables.filter(isUsable).map((table) => [table.key, table]));
    const chosen = [...ticked].filter((key) => usable.has(key)).slice(0, next.matches);
    const lacking = next.matches - usable.size;
    const tick = (key, checked) => (checked ? ticked.add(key) : ticked.delete(key));
    const choice = (table) =>
      h(
        "li",
        { key: table.key },
        usable.has(table.key)
          ? checkbox(
              hallTableName(table),
              ticked.has(table.key),
              change((checked) => tick(table.key, checked)),
            )
          : h("span", { class: "check muted" }, hallTableName(table)),
        availabilityBadge(table),
      );
    return {
      title: t("start.round", { round }),
      body: commandForm(
        () => ({ type: "start-round", round, tables: chosen }),
        t("start.go"),
        h(
          "p",
          { key: "count", role: "status" },
          h(
            "strong",
            {},
            t("start.count", {
              matches: next.matches,
              tables: chosen.length,
              paper: next.matches - chosen.length,
            }),
          ),
        ),
        h("p", { key: "help", class: "muted small" }, t("start.help")),
        h("ul", { class: "hall-tables plain-list" }, tables.map(choice)),
        lacking > 0 &&
          button(t("start.add-tables", { count: lacking }), () => addTables(lacking), {
            key: "add",
            symbol: "plus",
            disabled: isAdding,
          }),
        chosen.some((key) => usable.get(key).availability === "busy") &&
          h("p", { key: "busy", class: "notice tone-scoring" }, icon("warning"), t("start.abandons")),
      ),
    };
  });
}

function availabilityBadge({ availability }) {
  return h(
    "span",
    { class: ["badge", `tone-${AVAILABILITY_TONES[availability] ?? "quiet"}`] },
    t(`hall.${availability}`),
  );
}

/** For a desk at a broker: every machine's tables, and what they are playing. */
export function hallOverview() {
  const { tables, connected } = followed.stream.hall;
  const line = (table) =>
    lazily("li", { key: table.key }, table, () => [
      h(
        "span",
        {},
        hallTableName(table),
        h(
          "span",
          { class: "entrant-notes" },
          table.players.map((name, seat) => `${name} ${table.scores[seat]}`).join(" · "),
        ),
      ),
      availabilityBadge(table),
    ]);
  return (
    connected !== null &&
    h(
      "details",
      { key: "hall", class: "card screen-only" },
      h("summary", {}, t("hall.title", { count: tables.length })),
      h("ul", { class: "hall-tables plain-list" }, tables.map(line)),
    )
  );
}
