// Choosing the rules for many games at once: a tournament's, or a class's.

import { field } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { change } from "../table/session.js";
import { baseField } from "./base.js";
import { houseRulesChoice } from "./house-rules.js";
import { optionFields } from "./options.js";
import { catalogue, inGroups, rulesInShort } from "./variants.js";

/** The draft's variant or, if that does not suit, the first that does. */
export function settleVariant(draft, suits) {
  const suitable = catalogue.variants.filter(suits);
  const variant = suitable.find(({ name }) => name === draft.variant) ?? suitable[0];
  if (variant.name !== draft.variant) choose(draft, variant.name);
  return variant;
}

function choose(draft, variant) {
  Object.assign(draft, { variant, options: {}, rulesName: "" });
}

/** It keeps `variant` and `options` in the draft. The options in `implied` are set by the rest of the form. */
export function rulesChoice(draft, suits, implied = []) {
  const variant = settleVariant(draft, suits);
  const setOption = change((name, value) => (draft.options[name] = value));
  const group = ([name, variants]) =>
    variants.length > 0 &&
    h(
      "optgroup",
      { key: name, label: t(`group.${name}`) },
      variants.map((each) => h("option", { key: each.name, value: each.name }, each.title)),
    );
  const options = variant.options.filter(({ name }) => !implied.includes(name));
  const base = options.find(({ name }) => name === "base");
  return [
    houseRulesChoice(draft, suits),
    field(
      t("setup.game"),
      h(
        "select",
        { value: variant.name, onchange: change((event) => choose(draft, event.target.value)) },
        inGroups(catalogue.variants.filter(suits)).map(group),
      ),
    ),
    rulesInShort(variant),
    base && baseField(base, draft.options, setOption),
    optionFields({ ...variant, options }, draft.options, setOption),
  ];
}
