// One match, with the ways to its table and its replay.

import { linkButton } from "../js/controls.js";
import { h } from "../js/dom.js";
import { t } from "../js/i18n.js";
import { icon } from "../js/icons.js";
import { openSheet } from "../js/sheet.js";
import { matchTools } from "./desk/results.js";
import { followed } from "./following.js";
import { matchLines, stateBadge, stateOf, tableAddress } from "./matches.js";

const EXPLAINED_STATES = ["level", "abandoned", "offline", "doubtful"];

export function openMatch(round, opened) {
  const tools = matchTools(round, opened);
  openSheet(() => {
    const { view } = followed;
    const match = view?.rounds[round - 1]?.matches.find(({ game }) => game === opened.game);
    if (!match) return null;
    const [state, table] = [stateOf(match), tableAddress(match)];
    return {
      title: `${t("tournament.round", { round })} · ${match.table}`,
      body: [
        h("div", { key: "match", class: "match" }, matchLines(match)),
        h(
          "div",
          { key: "links", class: "row" },
          stateBadge(match),
          table && linkButton(t("match.open-table"), table, { symbol: "tile", look: "quiet" }),
          match.is_stored &&
            match.state !== "waiting" &&
            linkButton(t("menu.replay"), `/history/${match.game}`, { symbol: "play", look: "quiet" }),
        ),
        EXPLAINED_STATES.includes(state) &&
          h("p", { key: "help", class: "notice tone-question" }, icon("warning"), t(`match.${state}.help`)),
        followed.controls && tools(view, match),
      ],
    };
  });
}
