// What the desk needs seldom.

import { request } from "../../js/api.js";
import { button } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { numberField, numberIn } from "../../js/setup/draft-fields.js";
import { askFirst, openSheet } from "../../js/sheet.js";
import { orToast } from "../../js/toast.js";
import { command, followed, tournamentPath } from "../following.js";
import { openEntries } from "./entries.js";
import { commandForm } from "./forms.js";

export function openDeskMenu() {
  openSheet(() => {
    const { view } = followed;
    if (!view) return null;
    const round = view.rounds.length;
    const canBeTakenBack = round > 0 && !view.rounds.at(-1).matches.some(({ state }) => state === "finished");
    const takeBack = () =>
      askFirst(t("desk.take-back"), t("desk.take-back.help", { round }), t("desk.take-back.yes"), () =>
        command({ type: "cancel-round", round }),
      );
    return {
      title: view.name,
      body: h(
        "div",
        { class: "menu-grid" },
        button(t("entries.add"), openEntries, { symbol: "plus" }),
        button(t("desk.rounds"), () => openRoundCount(view), { symbol: "flag" }),
        canBeTakenBack && button(t("desk.take-back"), takeBack, { symbol: "undo" }),
        button(
          t("desk.delete"),
          () =>
            askFirst(
              t("desk.delete"),
              t("desk.delete.help", { name: view.name }),
              t("desk.delete.yes"),
              remove,
            ),
          { symbol: "trash" },
        ),
      ),
    };
  });
}

function openRoundCount(view) {
  const draft = { rounds: view.conditions.rounds ?? view.rounds_planned };
  openSheet(() => ({
    title: t("desk.rounds"),
    body: commandForm(
      () => ({ type: "set-rounds", rounds: numberIn(draft.rounds) }),
      t("storage.save"),
      numberField(t("new.rounds"), draft, "rounds", {
        min: Math.max(view.rounds.length, 1),
        autofocus: true,
        placeholder: t("new.rounds.usual"),
      }),
      h("p", { class: "muted small" }, t("desk.rounds.help")),
    ),
  }));
}

async function remove() {
  if ((await orToast(request(tournamentPath, { method: "DELETE" }))) !== undefined)
    location.assign("/tournaments");
}
