// A form in a sheet that sends one of the desk's commands. It stays open only if that is refused.

import { h } from "../../js/dom.js";
import { closeSheet } from "../../js/sheet.js";
import { command } from "../following.js";

export function commandForm(commandOf, submitLabel, ...fields) {
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await command(commandOf())) closeSheet();
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    fields,
    h("button", { key: "submit", class: "button primary" }, submitLabel),
  );
}
