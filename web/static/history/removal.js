// Deleting a game, which always asks first.

import { request } from "../js/api.js";
import { button } from "../js/controls.js";
import { h } from "../js/dom.js";
import { t } from "../js/i18n.js";
import { closeSheet, openSheet } from "../js/sheet.js";
import { orToast } from "../js/toast.js";
import { describeGame } from "./summary.js";

/** With `onVideoDeleted`, its video alone can be deleted too. */
export function askToDelete(game, onDeleted, onVideoDeleted = null) {
  const remove = (part, then) => async () => {
    if ((await orToast(request(`/games/${game.id}${part}`, { method: "DELETE" }))) === undefined) return;
    closeSheet();
    then();
  };
  openSheet(() => ({
    title: t("delete.title"),
    body: [
      h("p", {}, h("strong", {}, describeGame(game))),
      h("p", { class: "muted" }, t("delete.help")),
      h("div", { class: "row" }, button(t("delete.yes"), remove("", onDeleted), { look: "danger", symbol: "trash" }), onVideoDeleted && button(t("delete.video"), remove("/video", onVideoDeleted)), button(t("delete.no"), closeSheet, { autofocus: true })),
    ],
  }));
}
