// Entering, substituting and withdrawing.

import { button } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { nameField, tickField } from "../../js/setup/draft-fields.js";
import { askFirst, closeSheet, openSheet } from "../../js/sheet.js";
import { command, followed } from "../following.js";
import { isDecided, matchOf, playersOfTeam } from "../words.js";
import { commandForm } from "./forms.js";
import { namesField } from "./names-field.js";

const MOST_ENTRY_CHARACTERS = 310;

export function openEntries() {
  const draft = { names: "", now: false };
  openSheet(() => {
    const { view } = followed;
    if (!view) return null;
    const { entering, format } = view.conditions;
    const lateNote =
      view.rounds.length > 0 && t(format === "knockout" ? "entries.late-knockout" : "entries.late");
    const mayPlayNow = view.stage === "playing" && format !== "knockout";
    return {
      title: t("entries.add"),
      body: commandForm(
        () => ({ type: "enter", names: draft.names, now: mayPlayNow && draft.now }),
        t("entries.enter"),
        namesField(draft, entering, lateNote, { rows: 5, required: true, autofocus: true }),
        mayPlayNow && tickField(t("entries.now"), draft, "now"),
      ),
    };
  });
}

/** A function that gives the desk's part of an entrant's sheet, and keeps what is typed there. */
export function entrantTools(entrant) {
  const draft = {};
  return (view, row) => {
    draft.names ??= playersOfTeam(row) ? `${row.name}: ${playersOfTeam(row)}` : row.name;
    const rejoin = async () => (await command({ type: "withdraw", entrant, rejoin: true })) && closeSheet();
    const wasPaired = view.rounds.some((round) => matchOf(round, entrant) || round.byes.includes(entrant));
    const leave = wasPaired ? "withdraw" : "remove";
    const askToLeave = () => {
      const match = matchOf(view.rounds.at(-1), entrant);
      const forfeits = match && !isDecided(match) && t("entries.forfeits", { table: match.table });
      const explanation = [t(`entries.${leave}.help`), forfeits].filter(Boolean).join(" ");
      askFirst(row.name, explanation, t(`entries.${leave}`), () => command({ type: "withdraw", entrant }));
    };
    return h(
      "div",
      { key: "tools", class: "stack desk-tools" },
      commandForm(
        () => ({ type: "substitute", entrant, names: draft.names }),
        t("entries.substitute"),
        nameField(t("new.names"), draft, "names", { maxlength: MOST_ENTRY_CHARACTERS }),
        h("p", { class: "muted small" }, t("entries.substitute.help")),
      ),
      row.withdrawn
        ? button(t("entries.rejoin"), rejoin)
        : button(t(`entries.${leave}`), askToLeave, { look: "danger" }),
    );
  };
}
