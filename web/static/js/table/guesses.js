// A win that waits for somebody to say that the camera guessed right.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { amend } from "./effects.js";
import { moveRow } from "./moves.js";
import { session } from "./session.js";

export function unconfirmedWinCard(game) {
  const win = game.unconfirmed_win;
  return (
    win &&
    h(
      "section",
      { key: "unconfirmed win", class: "question card stack tone-question", "aria-label": t("guess.label") },
      h("h2", {}, icon("question"), win.sentence),
      session.controls && h("p", { class: "muted small" }, t("guess.help")),
      h(
        "ol",
        { class: "plain-list guessed-moves" },
        win.moves.map((move) => moveRow(game, move)),
      ),
      session.controls &&
        button(t("guess.confirm-all"), () => amend({ type: "confirm-guess" }), { look: "primary" }),
    )
  );
}
