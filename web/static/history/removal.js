// Deleting a game, which always asks first.

import { request } from "../js/api.js";
import { button } from "../js/controls.js";
import { h } from "../js/dom.js";
import { t } from "../js/i18n.js";
import { closeSheet, openSheet } from "../js/sheet.js";
import { orToast } from "../js/toast.js";
import { describeGame } from "./summary.js";

export function askToDelete(game, onDeleted) {
  const remove = async () => {
    if ((await orToast(request(`/games/${game.id}`, { method: "DELETE" }))) === undefined) return;
    closeSheet();
    onDeleted();
  };
  openSheet(() => ({
    title: t("delete.title"),
    body: [
      h("p", {}, h("strong", {}, describeGame(game))),
      h("p", { class: "muted" }, t("delete.help")),
      h("div", { class: "row" }, button(t("delete.yes"), remove, { look: "danger", symbol: "trash" }), button(t("delete.no"), closeSheet, { autofocus: true })),
    ],
  }));
}
