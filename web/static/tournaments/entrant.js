// One entrant: where they play now, and how they have done.

import { button, linkButton, selectField } from "../js/controls.js";
import { h } from "../js/dom.js";
import { language, t } from "../js/i18n.js";
import { preference, setPreference } from "../js/preferences.js";
import { closeSheet, openSheet } from "../js/sheet.js";
import { redraw } from "../js/table/session.js";
import { playerAddress } from "../history/list/query.js";
import { entrantTools } from "./desk/entries.js";
import { followed, tournamentId } from "./following.js";
import { matchLines, stateBadge, tableAddress } from "./matches.js";
import { byeWorth, entrantNumbered, isDecided, matchOf, roundName, signed } from "./words.js";

const OWN_ENTRANT = `entrant.${tournamentId}`;
const byName = new Intl.Collator(language).compare;

/** The number of the entrant whom this device follows, if any. */
export function ownEntrant() {
  return preference(OWN_ENTRANT);
}

function chooseOwn(number) {
  setPreference(OWN_ENTRANT, Number(number) || null);
  redraw();
}

/** For a player's phone. The desk sees it only after choosing to follow somebody. */
export function ownCard(view) {
  const row = entrantNumbered(view, ownEntrant());
  if ((followed.controls && !row) || view.entrants === 0) return null;
  const names = view.standings
    .map((each) => [
      each.entrant,
      each.players.join(" & ") === each.name ? each.name : `${each.name}: ${each.players.join(" & ")}`,
    ])
    .sort(([, one], [, other]) => byName(one, other));
  return h(
    "section",
    {
      key: "own",
      class: ["own-table card stack screen-only", row && "is-chosen"],
      "aria-label": t("own.label"),
    },
    selectField(t("own.label"), [["", t("own.choose")], ...names], row?.entrant ?? "", chooseOwn),
    row &&
      view.rounds.length > 0 &&
      h(
        "div",
        { class: "stack", role: "status" },
        whereNow(view, row),
        h("p", { class: "muted" }, recordOf(view, row)),
      ),
  );
}

function whereNow(view, row) {
  const round = view.rounds.at(-1);
  const match = matchOf(round, row.entrant);
  const heading = (place) =>
    h("h2", {}, h("span", { class: "eyebrow" }, roundName(view, round.number)), place);
  if (round.byes.includes(row.entrant)) return [heading(t("bye.name")), h("p", {}, byeWorth(view))];
  if (!match) return heading(t("own.not-playing"));
  const table = tableAddress(match);
  return [
    h("div", { class: "row spread" }, heading(match.table), stateBadge(match)),
    matchLines(match),
    table && !isDecided(match) && linkButton(t("match.open-table"), table, { symbol: "tile" }),
  ];
}

function recordOf(view, { rank, won, lost, efectividad }) {
  return t("own.record", { rank, total: view.entrants, won, lost, efectividad: signed(efectividad) });
}

export function openEntrant(number) {
  const tools = entrantTools(number);
  const follow = () => {
    chooseOwn(number);
    closeSheet();
    scrollTo(0, 0);
  };
  openSheet(() => {
    const { view } = followed;
    const row = view && entrantNumbered(view, number);
    if (!row) return null;
    const hasPlayed = view.rounds.some((round) => matchOf(round, number)?.is_stored);
    return {
      title: row.name,
      body: [
        view.rounds.length > 0 && [h("p", { class: "muted" }, recordOf(view, row)), roundsOf(view, number)],
        h(
          "div",
          { key: "links", class: "row" },
          button(t("own.follow"), follow, { symbol: "eye" }),
          hasPlayed && row.players.map((name) => linkButton(name, playerAddress(name), { symbol: "people" })),
        ),
        followed.controls && tools(view, row),
      ],
    };
  });
}

function roundsOf(view, number) {
  const line = (round) => {
    const match = matchOf(round, number);
    const cells = (against, result) =>
      h("tr", {}, h("td", {}, round.number), h("th", { scope: "row" }, against), h("td", {}, result));
    if (!match)
      return (
        round.byes.includes(number) &&
        cells(
          t("bye.name"),
          view.bye_points !== null && t("entrant.won", { ours: view.bye_points, theirs: 0 }),
        )
      );
    const own = match.sides.findIndex(({ entrants }) => entrants.includes(number));
    const [ours, theirs] = [match.sides[own], match.sides[1 - own]];
    const partner = ours.entrants.find((each) => each !== number);
    const against = partner
      ? t("entrant.with", { against: theirs.name, partner: entrantNumbered(view, partner).name })
      : theirs.name;
    const outcome = `entrant.${match.winner === own + 1 ? "won" : "lost"}${match.state === "forfeited" ? "-forfeit" : ""}`;
    return cells(
      against,
      isDecided(match) ? t(outcome, { ours: ours.points, theirs: theirs.points }) : match.table,
    );
  };
  return h(
    "table",
    { class: "data-table entrant-rounds" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["round", "against", "result"].map((name) => h("th", { scope: "col" }, t(`entrant.${name}`))),
      ),
    ),
    h("tbody", {}, view.rounds.map(line)),
  );
}
