// A change to the past, with what it would do to the rest of the game shown before it is made.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { closeSheet, openSheet } from "../sheet.js";
import { moveSummary } from "./move-summary.js";
import { askTable, sendAndClose, session } from "./session.js";

/** What the command would do. Undefined, after saying why, if it would be refused. */
export function preview(command) {
  return askTable("/preview", { method: "POST", body: command });
}

/** One that touches nothing else is carried out at once. */
export async function amend(command) {
  const { seq, game } = session.view;
  const effect = await preview(command);
  if (!effect) return;
  if (effect.sentences.length === 0) return sendAndClose(command, seq);
  const foul = (move) => h("li", { key: move.id, class: "move tone-foul" }, moveSummary(game, move));
  const body = () => [
    h(
      "ul",
      { class: "effects stack plain-list" },
      effect.sentences.map((sentence) => h("li", {}, sentence)),
    ),
    effect.fouls.length > 0 && h("ol", { class: "plain-list" }, effect.fouls.map(foul)),
    h(
      "div",
      { class: "sheet-foot" },
      button(t("effect.cancel"), closeSheet),
      button(t("effect.apply"), () => sendAndClose(command, seq), { look: "primary", symbol: "check" }),
    ),
  ];
  return openSheet(() => (session.game?.id === game.id ? { title: t("effect.title"), body: body() } : null));
}
