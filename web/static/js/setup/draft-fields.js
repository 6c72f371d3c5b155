// Fields that keep what is typed in one property of a form's draft.

import { checkbox, field } from "../controls.js";
import { h } from "../dom.js";
import { change } from "../table/session.js";

const MOST_NAME_CHARACTERS = 100;

function bound(draft, name) {
  return { value: String(draft[name] ?? ""), oninput: change((event) => (draft[name] = event.target.value)) };
}

export function nameField(label, draft, name, attributes = {}) {
  return field(
    label,
    h("input", {
      ...bound(draft, name),
      required: true,
      maxlength: MOST_NAME_CHARACTERS,
      autocomplete: "off",
      ...attributes,
    }),
  );
}

/** For a list of names, typed or pasted. */
export function listField(label, draft, name, attributes = {}) {
  return field(
    label,
    h("textarea", {
      ...bound(draft, name),
      rows: 10,
      spellcheck: "false",
      autocomplete: "off",
      ...attributes,
    }),
  );
}

export function numberField(label, draft, name, attributes = {}) {
  return field(
    label,
    h("input", { ...bound(draft, name), type: "number", inputmode: "numeric", ...attributes }),
  );
}

export function tickField(label, draft, name) {
  return checkbox(
    label,
    draft[name],
    change((checked) => (draft[name] = checked)),
  );
}

/** What a `numberField` holds, or null if it is empty. */
export function numberIn(typed) {
  return (typed ?? "") === "" ? null : Number(typed);
}
