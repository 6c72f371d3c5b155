// Deciding a match at the desk: a typed score, an absent side, or a fresh start.

import { button, section, selectField } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { numberField } from "../../js/setup/draft-fields.js";
import { askFirst } from "../../js/sheet.js";
import { change } from "../../js/table/session.js";
import { command, followed } from "../following.js";
import { hallTableName, isDecided } from "../words.js";
import { commandForm } from "./forms.js";

/** A function that gives the desk's part of a match's sheet, and keeps what is typed there. */
export function matchTools(round, opened) {
  const typed = opened.sides.map(({ points }) => (opened.state === "finished" ? points : ""));
  const draft = { table: "" };
  const which = { round, match: opened.number };
  return (view, match) => [
    commandForm(
      () => ({ type: "result", ...which, scores: typed.map(Number) }),
      t(isDecided(match) ? "result.correct" : "result.save"),
      h(
        "div",
        { class: "typed-scores" },
        match.sides.map((side, index) =>
          numberField(side.name, typed, index, { required: true, autofocus: index === 0 }),
        ),
      ),
      h("p", { class: "muted small" }, t(helpFor(view, round, match))),
    ),
    section(t("result.absent"), absentButtons(which, match)),
    round === view.rounds.length && section(t("result.again"), playAgain(which, match, draft)),
  ];
}

function helpFor(view, round, match) {
  if (round < view.rounds.length) return "result.earlier";
  return match.table_key && !isDecided(match) ? "result.comes" : "result.flows";
}

function absentButtons(which, match) {
  const absent = (label, sides, explanation) =>
    button(label, () =>
      askFirst(t("result.forfeit"), explanation, t("result.forfeit.yes"), () =>
        command({ type: "forfeit", ...which, absent: sides }),
      ),
    );
  return h(
    "div",
    { class: "row" },
    match.sides.map(({ name }, index) =>
      absent(
        name,
        [index + 1],
        t("result.forfeit.one", { absent: name, present: match.sides[1 - index].name }),
      ),
    ),
    absent(t("result.both"), [1, 2], t("result.forfeit.both")),
  );
}

function playAgain(which, match, draft) {
  const free = followed.stream.hall.tables.filter(
    ({ key, availability }) => availability === "free" && key !== match.table_key,
  );
  const restart = () => command({ type: "play-again", ...which, table: draft.table || null });
  return h(
    "div",
    { class: "play-again" },
    selectField(
      t("result.again.where"),
      [["", match.table], ...free.map((table) => [table.key, hallTableName(table)])],
      draft.table,
      change((key) => (draft.table = key)),
    ),
    button(
      t("result.again"),
      () => askFirst(t("result.again"), t("result.again.help"), t("result.again.yes"), restart),
      { symbol: "repeat" },
    ),
  );
}
