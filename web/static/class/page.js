// The page at /class: a teacher shares a class out among the tables.

import { pageAddress } from "../history/list/query.js";
import { asProblem, request } from "../js/api.js";
import { button, choiceRow, linkButton, section } from "../js/controls.js";
import { h, render } from "../js/dom.js";
import { pageHeader } from "../js/header.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { preference, setPreference } from "../js/preferences.js";
import { barToControl } from "../js/roles.js";
import { listField, nameField, tickField } from "../js/setup/draft-fields.js";
import { loadHouseRules } from "../js/setup/house-rules.js";
import { rulesChoice, settleVariant } from "../js/setup/rules-choice.js";
import { catalogue, catalogueState, loadVariants, withOptions } from "../js/setup/variants.js";
import { shareButton } from "../js/share.js";
import { askFirst } from "../js/sheet.js";
import { seatDot } from "../js/table/players.js";
import { change, drawWith } from "../js/table/session.js";
import { hallTableName } from "../tournaments/words.js";

const NEW_LESSON = { name: "", names: "", variant: "multiple", options: {}, size: 4, shuffle: false };
const LARGEST_GROUP_OFFERED = 6;
const MOST_CLASSES_REMEMBERED = 20;

const draft = structuredClone(remembered()[0] ?? NEW_LESSON);
let bar = null;
let refusal = null;
let isSending = false;
/** The tables of the latest lesson, while they still show its games. */
let seated = [];

/** The classes that this device has started, the latest first. */
function remembered() {
  return preference("classes", []);
}

function otherClasses() {
  return remembered().filter(({ name }) => name !== draft.name);
}

function anyGame() {
  return true;
}

function draw() {
  const report = pageAddress("/class/report", {
    event: remembered().find(({ name }) => name === draft.name)?.name,
  });
  render(
    document.getElementById("app"),
    pageHeader("class", catalogue.variants && shareButton()),
    h(
      "main",
      { class: "page setup stack" },
      h(
        "div",
        { key: "title", class: "row spread screen-only" },
        h("h1", {}, t("nav.class")),
        !bar && linkButton(t("class.report"), report, { symbol: "school" }),
      ),
      seated.length > 0 && seatingPlan(),
      bar?.() ?? (catalogue.variants ? form() : catalogueState()),
    ),
  );
}

function seatingPlan() {
  const card = (table) =>
    h(
      "li",
      { key: table.id, class: "card stack" },
      h("h3", {}, h("a", { href: `/?table=${table.id}` }, hallTableName(table))),
      h(
        "ol",
        { class: "plain-list" },
        table.players.map((name, index) => h("li", {}, seatDot(index + 1), name)),
      ),
    );
  return h(
    "section",
    { key: "plan", class: "seating-plan stack", "aria-label": t("class.seating") },
    h(
      "div",
      { class: "row spread" },
      h("h2", { tabindex: -1 }, `${t("class.seating")} · ${preference("lesson").name}`),
      h(
        "div",
        { class: "row screen-only" },
        linkButton(t("nav.tables"), "/tables", { symbol: "grid" }),
        button(t("print.open"), () => print(), { symbol: "print" }),
      ),
    ),
    h("ul", { class: "plain-list" }, seated.map(card)),
    h("p", { class: "muted small screen-only" }, t("class.seating.help")),
  );
}

function form() {
  const variant = withOptions(settleVariant(draft, anyGame), draft.options);
  const [fewest, most] = [
    variant.min_players,
    Math.min(variant.teams ? 4 : variant.max_players, LARGEST_GROUP_OFFERED),
  ];
  const sizes = Array.from({ length: Math.max(most - fewest, 0) + 1 }, (_, index) => fewest + index);
  draft.size = Math.min(Math.max(draft.size, fewest), sizes.at(-1));
  return h(
    "form",
    { class: "setup-form screen-only", onsubmit },
    h(
      "div",
      { class: "setup-column" },
      h(
        "div",
        { class: "setup-details card stack" },
        savedClasses(),
        nameField(t("class.name"), draft, "name"),
        listField(t("class.pupils"), draft, "names", { rows: 14, required: true }),
        h("p", { class: "muted small" }, t("class.pupils.help")),
      ),
    ),
    h(
      "div",
      { class: "setup-column" },
      h(
        "div",
        { class: "setup-details card stack" },
        rulesChoice(draft, anyGame),
        section(
          t("class.size"),
          choiceRow(
            t("class.size"),
            sizes.map((size) => [size, size]),
            draft.size,
            change((size) => (draft.size = size)),
          ),
          tickField(t("class.shuffle"), draft, "shuffle"),
        ),
      ),
      h(
        "div",
        { class: "setup-start" },
        h(
          "div",
          { role: "alert" },
          refusal && h("p", { class: "notice tone-foul" }, icon("warning"), refusal),
        ),
        h("button", { class: "button primary large" }, icon("play"), t("class.start")),
      ),
    ),
  );
}

function savedClasses() {
  const choose = change((name) =>
    Object.assign(draft, structuredClone(remembered().find((each) => each.name === name) ?? NEW_LESSON)),
  );
  const forget = () => {
    setPreference("classes", otherClasses());
    choose("");
  };
  const isSaved = otherClasses().length < remembered().length;
  const choices = [
    ...remembered().map(({ name }) => [name, h("span", { class: "clipped" }, name)]),
    ["", t("class.another")],
  ];
  return (
    remembered().length > 0 &&
    h(
      "div",
      { key: "saved", class: "row spread" },
      choiceRow(t("class.saved"), choices, isSaved ? draft.name : "", choose),
      isSaved && button(t("class.forget"), forget, { symbol: "trash", look: "quiet" }),
    )
  );
}

async function hallTables() {
  const { tables = [] } = await request("/hall").catch(asProblem);
  return tables.filter(({ machine }) => !machine);
}

async function onsubmit(event) {
  event.preventDefault();
  const count = (await hallTables()).filter(({ availability }) => availability === "busy").length;
  if (count === 0) return start();
  return askFirst(
    t("class.abandon.title"),
    t("class.abandon.help", { count }),
    t("class.abandon.yes"),
    start,
  );
}

async function start() {
  if (isSending) return false;
  isSending = true;
  const { name, names, variant, options, size, shuffle } = draft;
  const body = { name, names, variant, options, group_size: size, shuffle };
  const { tables, problem } = await request("/class", { method: "POST", body }).catch(asProblem);
  refusal = problem;
  if (tables) {
    setPreference("classes", [structuredClone(draft), ...otherClasses()].slice(0, MOST_CLASSES_REMEMBERED));
    setPreference("lesson", { name, tables });
    await findSeated();
  }
  isSending = false;
  draw();
  // Once the question has closed, which gives the focus back to the button.
  if (tables) setTimeout(() => document.querySelector(".seating-plan h2")?.focus());
  return true;
}

async function findSeated() {
  const groups = preference("lesson")?.tables ?? {};
  seated = (await hallTables()).filter(({ id, players }) =>
    groups[id]?.some((pupil) => players.includes(pupil)),
  );
}

document.title = `${t("nav.class")} · dominoref`;
drawWith(draw);
draw();
bar = await barToControl();
if (!bar) await Promise.all([findSeated(), loadHouseRules()]).then(loadVariants);
draw();
