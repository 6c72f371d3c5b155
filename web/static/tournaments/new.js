// The page at /tournaments/new: the names, the format and the rules.

import { asProblem, request } from "../js/api.js";
import { choiceRow, linkButton, section } from "../js/controls.js";
import { h, render } from "../js/dom.js";
import { pageHeader } from "../js/header.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { barToControl } from "../js/roles.js";
import { nameField, numberField, numberIn, tickField } from "../js/setup/draft-fields.js";
import { loadHouseRules } from "../js/setup/house-rules.js";
import { rulesChoice, settleVariant } from "../js/setup/rules-choice.js";
import { catalogue, catalogueState, loadVariants } from "../js/setup/variants.js";
import { change, drawWith } from "../js/table/session.js";
import { namesField } from "./desk/names-field.js";

const ENTERING = ["pairs", "singles", "rotating"];
const FORMATS = ["round-robin", "swiss", "knockout"];
/** These follow from who enters, and from the round's clock. */
const IMPLIED_OPTIONS = ["teams", "time-limit"];

const draft = {
  name: "",
  names: "",
  entering: "pairs",
  format: "swiss",
  variant: "partners",
  options: {},
  rounds: "",
  minutes: "",
  grace: 10,
  twoLives: false,
  seeded: false,
  cap: true,
  headToHeadFirst: false,
};
let bar = null;
let refusal = null;
let isSending = false;

function suits(variant) {
  const eitherWay = variant.options.some(({ name }) => name === "teams");
  return (
    eitherWay || (draft.entering === "singles" ? !variant.teams && variant.min_players <= 2 : variant.teams)
  );
}

function draw() {
  render(
    document.getElementById("app"),
    pageHeader("tournaments"),
    h(
      "main",
      { class: "page setup stack" },
      h(
        "div",
        { key: "title", class: "row spread" },
        h("h1", {}, t("new.title")),
        linkButton(t("tournament.all"), "/tournaments", { symbol: "back", look: "quiet" }),
      ),
      bar?.() ?? (catalogue.variants ? form() : catalogueState()),
    ),
  );
}

function choice(name, values) {
  const title = t(`new.${name}`);
  return section(
    title,
    choiceRow(
      title,
      values.map((value) => [value, t(`${name}.${value}`)]),
      draft[name],
      change((value) => (draft[name] = value)),
    ),
    h("p", { class: "muted small" }, t(`${name}.${draft[name]}.help`)),
  );
}

function form() {
  return h(
    "form",
    { class: "setup-form", onsubmit },
    h(
      "div",
      { class: "setup-column" },
      h(
        "div",
        { class: "setup-details card stack" },
        nameField(t("new.name"), draft, "name", { autofocus: true }),
        choice("entering", ENTERING),
        namesField(draft, draft.entering, t("new.names.later"), { rows: 12 }),
      ),
    ),
    h(
      "div",
      { class: "setup-column" },
      h(
        "div",
        { class: "setup-details card stack" },
        choice("format", FORMATS),
        rounds(),
        rulesChoice(draft, suits, IMPLIED_OPTIONS),
        moreRules(),
      ),
      h(
        "div",
        { class: "setup-start" },
        h(
          "div",
          { role: "alert" },
          refusal && h("p", { class: "notice tone-foul" }, icon("warning"), refusal),
        ),
        h("button", { class: "button primary large" }, icon("trophy"), t("new.open")),
      ),
    ),
  );
}

function rounds() {
  const hasBracket = draft.format === "knockout" && draft.entering !== "rotating";
  const usualMinutes = settleVariant(draft, suits).options.find(({ name }) => name === "time-limit")?.default;
  return h(
    "div",
    { key: "rounds", class: "options" },
    draft.format !== "knockout" &&
      h(
        "div",
        { key: "rounds" },
        numberField(t("new.rounds"), draft, "rounds", { min: 1, placeholder: t("new.rounds.usual") }),
      ),
    h(
      "div",
      { key: "minutes" },
      numberField(t("new.minutes"), draft, "minutes", {
        min: 1,
        placeholder: usualMinutes ?? t("setup.no-limit"),
      }),
    ),
    draft.format === "knockout" &&
      h(
        "div",
        { key: "knockout" },
        tickField(t("new.two-lives"), draft, "twoLives"),
        hasBracket && tickField(t("new.seeded"), draft, "seeded"),
      ),
  );
}

function moreRules() {
  return h(
    "details",
    { key: "more rules", class: "more-options" },
    h("summary", {}, t("new.more")),
    h(
      "div",
      { class: "options" },
      numberField(t("new.grace"), draft, "grace"),
      tickField(t("new.cap"), draft, "cap"),
      tickField(t("new.head-to-head"), draft, "headToHeadFirst"),
    ),
  );
}

async function onsubmit(event) {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  const { name, names, entering, format, variant, cap } = draft;
  const isKnockout = format === "knockout";
  const body = {
    ...{ name, names, entering, format, variant, cap },
    options: Object.fromEntries(
      Object.entries(draft.options).filter(([option]) => !IMPLIED_OPTIONS.includes(option)),
    ),
    rounds: isKnockout ? null : numberIn(draft.rounds),
    minutes: numberIn(draft.minutes),
    grace_minutes: numberIn(draft.grace) ?? 0,
    head_to_head_first: draft.headToHeadFirst,
    lives: isKnockout && draft.twoLives ? 2 : 1,
    seeded: isKnockout && draft.seeded,
  };
  const { id, problem } = await request("/tournaments", { method: "POST", body }).catch(asProblem);
  if (id) return location.replace(`/tournaments/${id}`);
  [refusal, isSending] = [problem, false];
  draw();
}

document.title = `${t("new.title")} · dominoref`;
drawWith(draw);
draw();
bar = await barToControl();
draw();
if (!bar) await Promise.all([loadVariants(), loadHouseRules()]);
