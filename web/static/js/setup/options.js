// A variant's options as a form. Only those that somebody has changed are sent.

import { checkbox, field } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

/** Whether draws are told follows from having a camera. */
const SET_BY_THE_TABLE = ["draws"];
/** These are on show; the rest are folded away. */
const MAIN_OPTIONS = ["set", "target", "teams", "time-limit"];
/** Every box of a large set has its own table of how many tiles to take. */
const MAIN_OPTIONS_OF_TRAINS = ["set", "deal", "rounds"];
const UNSET = "none";

/**
 * `chosen` holds the changed values by name, and `onChange(name, value)` gets undefined for "as usual".
 * `footer` is folded away with the lesser options.
 */
export function optionFields(variant, chosen, onChange, footer) {
  const main = variant.group === "trains" ? MAIN_OPTIONS_OF_TRAINS : MAIN_OPTIONS;
  const fields = (isMain) =>
    offeredOptions(variant)
      .filter((option) => main.includes(option.name) === isMain)
      .map((option) => optionField(option, chosen[option.name], onChange, isMain));
  return [
    fields(true).length > 0 && h("div", { key: "main options", class: "options" }, fields(true)),
    h(
      "details",
      { key: "more options", class: "more-options" },
      h("summary", {}, t("setup.options")),
      h("div", { class: "options" }, fields(false)),
      footer,
    ),
  ];
}

/** A past game's house rules, so that the next game starts with them. */
export function changedOptions(variant, values) {
  const valueOf = ({ name }) => asText(values[name]) ?? UNSET;
  const isChanged = ({ name, default: usual }) => name in values && String(values[name]) !== String(usual);
  return Object.fromEntries(
    offeredOptions(variant)
      .filter(isChanged)
      .map((option) => [option.name, valueOf(option)]),
  );
}

function asText(value) {
  return Array.isArray(value) ? value.join(" ") || UNSET : value;
}

function offeredOptions(variant) {
  return variant.options
    .filter((option) => !option.required && !SET_BY_THE_TABLE.includes(option.name))
    .sort((a, b) => a.advanced - b.advanced);
}

/** A browser cannot point at a bad value that is folded away. */
function unfold(event) {
  event.target.closest("details")?.setAttribute("open", "");
}

function optionField(option, value, onChange, isMain) {
  const set = (next) => onChange(option.name, next === "" || next === option.default ? undefined : next);
  const help = !isMain && option.help && h("p", { class: "muted small" }, option.help);
  const words = wordsFor(option);
  const isWord = words.some(([word]) => word === value);
  return h(
    "div",
    { key: option.name, class: "option" },
    control(option, isWord ? undefined : value, set, isWord),
    words.map(([word, label]) => checkbox(label, value === word, (checked) => set(checked ? word : ""))),
    help,
  );
}

/** What a number may be replaced by: a word such as "game", or nothing where the usual is something. */
function wordsFor({ name, type, choices, choice_labels: labels, default: usual }) {
  if (type === "number" && name === "time-limit" && usual) return [[UNSET, t("setup.no-limit")]];
  return type === "number" ? choices.map((word, index) => [word, labels[index]]) : [];
}

function control(option, value, set, disabled) {
  const { type, label, choices, minimum, maximum } = option;
  if (type === "yes-no") return checkbox(label, value ?? option.default, set);
  if (type === "choice") {
    const entries = choices.map((choice, index) =>
      h("option", { value: choice }, option.choice_labels[index]),
    );
    return field(
      label,
      h("select", { value: value ?? option.default, onchange: (event) => set(event.target.value) }, entries),
    );
  }
  const kind =
    type === "number"
      ? { type: "number", inputmode: "numeric", min: minimum, max: maximum, oninvalid: unfold }
      : { autocomplete: "off" };
  const placeholder = [option.default ?? ""].flat().join(" ") || t("setup.usual");
  return field(
    label,
    h("input", {
      ...kind,
      placeholder: disabled ? "" : placeholder,
      disabled,
      value: String(value ?? ""),
      oninput: (event) => set(event.target.value),
    }),
  );
}
