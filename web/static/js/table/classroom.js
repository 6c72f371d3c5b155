// The child works the sum out before the page shows it.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { send } from "./session.js";

/** A count can be typed and checked. An equation is said aloud, and then shown. */
export function sumCheck(game) {
  const reveal = () => send({ type: "reveal" });
  const move = game.verdict.id;
  if (game.asks === "equation") return button(t("classroom.show"), reveal, { look: "primary", symbol: "eye" });
  const onsubmit = (event) => {
    event.preventDefault();
    const { sum } = event.currentTarget.elements;
    send({ type: "sum", move, answer: sum.valueAsNumber });
    sum.select();
  };
  return h(
    "form",
    { key: move, class: "sum-check row", onsubmit },
    h("input", {
      name: "sum",
      type: "number",
      inputmode: "numeric",
      min: 0,
      max: 9999,
      required: true,
      autocomplete: "off",
      "aria-label": t("classroom.answer"),
    }),
    h("button", { class: "button primary" }, t("classroom.check")),
    button(t("classroom.show"), reveal),
    h("p", { role: "status" }, game.wrong_answers > 0 && t("classroom.try-again")),
  );
}
