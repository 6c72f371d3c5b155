// The hands as they were at a move, once its round is over.

import { checkbox } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { listOf, t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { preference, setPreference } from "../../js/preferences.js";
import { nameOf, seatDot } from "../../js/table/players.js";
import { facesOf, tileIcon } from "../../js/tiles.js";

let isShown = preference("hands") === "shown";

/** `hindsight(round)` gives the round, a sentence on why it cannot, or nothing while it is being fetched. */
export function handsCard(timeline, index, hindsight, redraw) {
  const toggle = (checked) => {
    isShown = checked;
    setPreference("hands", checked ? "shown" : "hidden");
    redraw();
  };
  return h(
    "section",
    { key: "hands", class: "replay-hands card", "aria-label": t("hands.label"), tabindex: isShown ? 0 : null },
    checkbox(t("hands.show"), isShown, toggle),
    isShown && contents(timeline, index, hindsight(timeline.moves[index].round)),
  );
}

function contents(timeline, index, round) {
  const move = timeline.moves[index];
  const seen = round?.moves?.find((each) => each.move === move.id);
  if (!seen) return h("p", { class: "muted small" }, typeof round === "string" ? round : t("hands.loading"));
  const game = timeline.gameAt(index);
  const note = (symbol, sentence) => h("p", { class: "hands-note" }, icon(symbol), sentence);
  const { better, open_ends: ends } = seen;
  return [
    h("ul", { class: "plain-list" }, seen.hands.map((hand) => handRow(game, hand))),
    ends.length > 0 && note("pass", t("hands.open-ends", { ends: listOf([...new Set(ends)].map(String)) })),
    better && note("star", t("hands.better", { name: nameOf(game, move.seat), tile: better.tile, count: better.points })),
    round.guessed && note("question", t("hands.guessed")),
  ];
}

function handRow(game, { seat, tiles, others, lacks }) {
  const unknown = others === null ? t("hands.uncounted") : others > 0 && t("hands.others", { count: others });
  return h(
    "li",
    { key: seat },
    h("span", { class: "hand-owner" }, seatDot(seat), h("span", { class: "clipped" }, nameOf(game, seat))),
    h(
      "span",
      { class: "hand-held" },
      tiles.map((tile) => tileIcon(facesOf(tile), game.setup.marking)),
      h("span", { class: "muted small" }, unknown || (tiles.length === 0 && t("hands.empty"))),
      lacks.length > 0 && h("span", { class: "badge tone-question" }, t("hands.lacks", { numbers: listOf(lacks.map(String)) })),
    ),
  );
}
