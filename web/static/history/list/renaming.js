// Renaming a player in every game, which is also how two spellings become one player.

import { request } from "../../js/api.js";
import { field } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { closeSheet, openSheet, refreshSheet } from "../../js/sheet.js";
import { orToast } from "../../js/toast.js";

const MOST_NAME_CHARACTERS = 100;

export function openRenaming(old, names, onRenamed) {
  let name = old;
  const folded = (text) => text.trim().replace(/\s+/g, " ").toLowerCase();
  const others = names.filter((each) => each !== old);
  const oninput = (event) => {
    name = event.target.value;
    refreshSheet();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!(await orToast(request("/players/rename", { method: "POST", body: { old, new: name } })))) return;
    closeSheet();
    onRenamed();
  };
  openSheet(() => {
    const other = others.find((each) => folded(each) === folded(name));
    const note = other ? h("p", { class: "notice tone-question" }, icon("people"), t("merge.warning", { old, name: other })) : h("p", { class: "muted small" }, t("merge.help"));
    return {
      title: t("merge.title", { name: old }),
      body: h(
        "form",
        { class: "stack", onsubmit },
        field(t("merge.name"), h("input", { value: name, required: true, autofocus: true, maxlength: MOST_NAME_CHARACTERS, autocomplete: "off", oninput })),
        h("div", { role: "status" }, note),
        h("button", { class: "button primary" }, t(other ? "merge.merge" : "merge.rename")),
      ),
    };
  });
}
