// The stored games, a day at a time.

import { button, iconButton } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { seatDot } from "../../js/table/players.js";
import { guessMark } from "../../js/table/scoreboard.js";
import { dayOf, describeGame, namesOf, stateBadge, timeOf } from "../summary.js";
import { FILTERS } from "./filters.js";
import { asked } from "./query.js";

export const GAMES_A_PAGE = 25;

/** `onDelete` is given only to a reader who may delete. */
export function gameList({ games, total, offset }, { titles }, ask, onDelete) {
  if (total === 0) return noGames();
  const days = [...new Set(games.map(dayOf))];
  const day = (label) =>
    h(
      "section",
      { key: label, class: "stack form-section" },
      h("h2", { class: "eyebrow" }, label),
      h("ul", { class: "stored-games plain-list" }, games.filter((game) => dayOf(game) === label).map((game) => gameRow(game, titles, onDelete))),
    );
  return [days.map(day), pager(offset, games.length, total, ask)];
}

function noGames() {
  const code = FILTERS.some(asked) ? "history.no-match" : "history.none";
  return h("div", { class: "empty card", role: "status" }, icon("history"), h("h2", {}, t(code)), h("p", {}, t(`${code}.help`)));
}

function gameRow(game, titles, onDelete) {
  const player = (name, place) => {
    const won = game.winners.includes(place + 1);
    return h(
      "span",
      { class: ["stored-player", won && "has-won"] },
      seatDot(place + 1),
      h("span", { class: "clipped" }, name),
      won && [icon("trophy"), h("span", { class: "visually-hidden" }, t("score.winner"))],
      h("strong", {}, game.scores[place], game.guessed.includes(place + 1) && guessMark()),
    );
  };
  const length =
    game.state === "finished" && game.plays === 0
      ? [t("history.result-only")]
      : [t("history.rounds", { count: game.rounds }), t("history.moves", { count: game.moves })];
  return h(
    "li",
    { key: game.id },
    h(
      "a",
      { href: `/history/${game.id}` },
      h(
        "span",
        { class: "stored-about" },
        h("span", { class: "row" }, h("strong", {}, titles.get(game.variant) ?? game.variant), stateBadge(game)),
        h("span", { class: "muted small" }, [game.event, timeOf(game), ...length].filter(Boolean).join(" · ")),
      ),
      h("span", { class: "stored-players" }, namesOf(game).map(player)),
    ),
    onDelete && iconButton(t("delete.named", { game: describeGame(game) }), "trash", () => onDelete(game), { title: t("delete.open") }),
  );
}

function pager(offset, shown, total, ask) {
  const turn = (code, symbol, to, possible) => button(t(code), () => possible && ask({ offset: to }), { symbol, "aria-disabled": !possible });
  const isPaged = shown < total;
  return h(
    "div",
    { key: "pager", class: "pager" },
    isPaged && turn("history.newer", "back", Math.max(0, offset - GAMES_A_PAGE), offset > 0),
    h("p", { class: "muted small", role: "status" }, isPaged ? t("history.range", { first: offset + 1, last: offset + shown, total }) : t("history.count", { count: total })),
    isPaged && turn("history.older", "forward", offset + GAMES_A_PAGE, offset + shown < total),
  );
}
