// The small controls that every form here is made of.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** `symbol` names an icon, `look` adds classes, and the rest are attributes. */
export function button(label, onclick, { symbol, look, ...attributes } = {}) {
  return h(
    "button",
    { type: "button", class: ["button", look], onclick, ...attributes },
    symbol && icon(symbol),
    label,
  );
}

/** A button that shows only its icon. */
export function iconButton(label, symbol, onclick, attributes = {}) {
  return button(null, onclick, { symbol, look: "quiet", "aria-label": label, title: label, ...attributes });
}

/** A link that looks like a button. */
export function linkButton(label, href, { symbol, look, ...attributes } = {}) {
  return h("a", { class: ["button", look], href, ...attributes }, symbol && icon(symbol), label);
}

export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

export function checkbox(label, checked, onChange) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onchange: (event) => onChange(event.target.checked) }),
    label,
  );
}

/** A row of buttons, one of them pressed. `choices` are `[value, label]`. */
export function choiceRow(label, choices, chosen, onChoose) {
  return h(
    "div",
    { class: "choice-row", role: "group", "aria-label": label },
    choices.map(([value, text]) =>
      button(text, () => onChoose(value), { key: value, "aria-pressed": value === chosen }),
    ),
  );
}

/** A drop-down list. `choices` are `[value, label]`. */
export function selectField(label, choices, chosen, onChoose) {
  return field(
    label,
    h(
      "select",
      { value: String(chosen), onchange: (event) => onChoose(event.target.value) },
      choices.map(([value, text]) => h("option", { key: value, value: String(value) }, text)),
    ),
  );
}

/** A titled part of a form. */
export function section(title, ...content) {
  return h("section", { class: "stack form-section" }, h("h2", { class: "eyebrow" }, title), content);
}
