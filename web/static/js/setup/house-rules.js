// House rules saved under a name: choosing them, saving the form as some, and deleting them.

import { request } from "../api.js";
import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { change, redraw } from "../table/session.js";
import { orToast } from "../toast.js";
import { changedOptions } from "./options.js";
import { variantNamed } from "./variants.js";

const MOST_NAME_CHARACTERS = 60;

let saved = [];

export async function loadHouseRules() {
  keep(await request("/house-rules").catch(() => null));
}

function keep(answer) {
  if (answer) saved = answer.house_rules;
  redraw();
  return Boolean(answer);
}

/** Unlike a past game's options, these include one that has no default, such as a base. */
function optionsOf(rules) {
  const variant = variantNamed(rules.variant);
  const required = variant.options.filter((option) => option.required);
  return {
    ...changedOptions(variant, rules.options),
    ...Object.fromEntries(required.map(({ name }) => [name, rules.options[name]])),
  };
}

/** A button for each of those whose variant is installed and suits. It fills the form in. */
export function houseRulesChoice(draft, suits = () => true) {
  const usable = saved.filter((rules) => variantNamed(rules.variant) && suits(variantNamed(rules.variant)));
  const choose = (rules) =>
    Object.assign(draft, { variant: rules.variant, options: optionsOf(rules), rulesName: rules.name });
  const choice = (rules) =>
    button(
      [
        h("strong", { class: "clipped" }, rules.name),
        h("span", { class: "small" }, variantNamed(rules.variant).title),
      ],
      change(() => choose(rules)),
      { key: rules.name, "aria-pressed": rules.name === draft.rulesName },
    );
  return (
    usable.length > 0 &&
    h(
      "div",
      { key: "house rules", class: "variant-group", role: "group", "aria-label": t("group.house") },
      h("h3", {}, t("group.house")),
      h("div", { class: "choice-row house-rules" }, usable.map(choice)),
    )
  );
}

export function houseRulesSaver(draft, variant) {
  const name = draft.rulesName?.trim() ?? "";
  const existing = saved.find((rules) => rules.name.toLowerCase() === name.toLowerCase());
  const form = JSON.stringify([name, variant.name, draft.options]);
  const save = async () => {
    const body = { name, variant: variant.name, options: draft.options };
    if (keep(await orToast(request("/house-rules", { method: "PUT", body })))) draft.justSaved = form;
    redraw();
  };
  const remove = async () => {
    keep(await orToast(request("/house-rules", { method: "DELETE", parameters: { name } })));
  };
  // Enter here means "save", and would otherwise start the game.
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (name) save();
  };
  return h(
    "div",
    { key: "save rules", class: "save-rules" },
    field(
      t("rules.name"),
      h("input", {
        value: draft.rulesName ?? "",
        maxlength: MOST_NAME_CHARACTERS,
        autocomplete: "off",
        oninput: change((event) => (draft.rulesName = event.target.value)),
        onkeydown,
      }),
    ),
    button(t(existing ? "rules.replace" : "rules.save"), save, { key: "save", disabled: !name }),
    existing && button(t("rules.delete"), remove, { key: "delete", symbol: "trash", look: "quiet" }),
    h(
      "p",
      { class: "muted small", role: "status" },
      existing && draft.justSaved === form && t("rules.saved"),
    ),
  );
}
