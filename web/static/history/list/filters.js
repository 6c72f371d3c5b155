// Narrowing the history by player, variant and date.

import { button, field } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { asked } from "./query.js";

export const FILTERS = ["player", "variant", "since", "until"];

export function gameFilters({ names, titles }, ask) {
  const day = (name) => field(t(`filter.${name}`), h("input", { type: "date", max: "9999-12-31", value: asked(name), onchange: (event) => ask({ [name]: event.target.value }) }));
  const clear = () => ask(Object.fromEntries(FILTERS.map((name) => [name, ""])));
  return filterRow(
    choice("player", new Map(names.map((name) => [name, name])), ask),
    choice("variant", titles, ask),
    day("since"),
    day("until"),
    FILTERS.some(asked) && button(t("filter.clear"), clear, { look: "quiet", symbol: "cross" }),
  );
}

function filterRow(...controls) {
  return h("div", { key: "filters", class: "filters", role: "search" }, controls);
}

function choice(name, labels, ask) {
  const chosen = asked(name);
  const choices = new Map([["", t(`filter.${name}.any`)], ...labels]);
  if (!choices.has(chosen)) choices.set(chosen, chosen);
  return field(
    t(`filter.${name}`),
    h("select", { value: chosen, onchange: (event) => ask({ [name]: event.target.value }) }, [...choices].map(([value, label]) => h("option", { key: value, value }, label))),
  );
}
