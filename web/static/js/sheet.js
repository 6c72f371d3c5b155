// The one dialog of a page: a sheet from the bottom on a phone, a box in the middle elsewhere.

import { button, iconButton } from "./controls.js";
import { h, render } from "./dom.js";
import { t } from "./i18n.js";

let dialog = null;
let describe = null;

/** `content()` gives `{ title, body }` for the state of the moment, or null when it no longer applies. */
export function openSheet(content) {
  closeSheet();
  describe = content;
  dialog = h("dialog", {
    class: "sheet",
    "aria-labelledby": "sheet-title",
    onclose: (event) => event.target === dialog && closeSheet(),
    onclick: (event) => event.target === dialog && closeSheet(),
  });
  document.body.append(dialog);
  refreshSheet();
  dialog?.showModal();
}

/** Ask before something that loses work. `act` says whether it was done. */
export function askFirst(title, explanation, yes, act) {
  const go = async () => (await act()) && closeSheet();
  openSheet(() => ({
    title,
    body: [
      h("p", {}, explanation),
      h(
        "div",
        { class: "row" },
        button(yes, go, { look: "danger" }),
        button(t("sheet.cancel"), closeSheet, { autofocus: true }),
      ),
    ],
  }));
}

export function refreshSheet() {
  if (!dialog) return;
  const content = describe();
  if (!content) return closeSheet();
  // A refusal is shown inside the dialog, and must outlast news that redraws it.
  const toast = dialog.querySelector(":scope > .toast");
  render(
    dialog,
    h(
      "div",
      { class: "sheet-head" },
      h("h2", { id: "sheet-title" }, content.title),
      iconButton(t("sheet.close"), "cross", closeSheet),
    ),
    h("div", { key: "body", class: "sheet-body stack" }, content.body),
  );
  if (toast && !toast.isConnected) dialog.append(toast);
}

export function closeSheet() {
  const closing = dialog;
  dialog = null;
  closing?.close();
  closing?.remove();
}
