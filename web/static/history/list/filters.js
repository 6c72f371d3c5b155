// Narrowing the history by player, variant, event and date.

import { button, field, selectField } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { asked } from "./query.js";

export const FILTERS = ["player", "variant", "event", "since", "until"];

/** What the address asks for, as the API takes it. */
export function filters(names = FILTERS) {
  return Object.fromEntries(names.map((name) => [name, asked(name)]));
}

/** There is a list for each of `names`, `titles`, `events` and `classes` that is given, unless there is no event. */
export function gameFilters({ names, titles, events, classes }, ask) {
  const day = (name) =>
    field(
      t(`filter.${name}`),
      h("input", {
        type: "date",
        max: "9999-12-31",
        value: asked(name),
        onchange: (event) => ask({ [name]: event.target.value }),
      }),
    );
  const clear = () => ask(Object.fromEntries(FILTERS.map((name) => [name, ""])));
  return filterRow(
    names && filterChoice("player", names, ask),
    titles && filterChoice("variant", titles, ask),
    events && (events.length > 0 || asked("event")) && filterChoice("event", events, ask),
    classes && filterChoice("event", classes, ask, "class"),
    day("since"),
    day("until"),
    FILTERS.some(asked) && button(t("filter.clear"), clear, { look: "quiet", symbol: "cross" }),
  );
}

function filterRow(...controls) {
  return h("div", { key: "filters", class: "filters", role: "search" }, controls);
}

/** `offered` is a list of names, or a map from each to its label. */
function filterChoice(name, offered, ask, label = name) {
  const chosen = asked(name);
  const choices = new Map([
    ["", t(`filter.${label}.any`)],
    ...(offered instanceof Map ? offered : offered.map((each) => [each, each])),
  ]);
  if (!choices.has(chosen)) choices.set(chosen, chosen);
  return h(
    "div",
    { key: name },
    selectField(t(`filter.${label}`), [...choices], chosen, (value) => ask({ [name]: value })),
  );
}
