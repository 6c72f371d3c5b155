// The buttons beside the verdict: whatever people would want to do next.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { callButtons } from "./claims.js";
import { sumCheck } from "./classroom.js";
import { openCorrection, overruleLabel } from "./correction.js";
import { amend } from "./effects.js";
import { send, storedGame } from "./session.js";
import { shownMove } from "./verdict.js";

export function verdictActions(view, openSetup) {
  const { game } = view;
  const command = (code, body, look) => button(t(code), () => send(body), { key: code, look });
  const move = shownMove(game);
  if (game.asks) return sumCheck(game);
  if (game.phase === "game-over" && storedGame) return null;
  if (game.phase === "game-over") {
    return [
      command("setup.same-again", { type: "same-again" }, "primary"),
      button(t("menu.new-game"), openSetup),
      h("a", { class: "button", href: `/history/${game.id}` }, icon("play"), t("menu.replay")),
    ];
  }
  if (game.phase === "round-over") return command("round.next", { type: "next-round" }, "primary");
  if (game.proposal) {
    return [
      command("round.confirm", { type: "confirm", accept: true }, "primary"),
      command("round.play-on", { type: "confirm", accept: false }),
    ];
  }
  if (move && game.uncalled === move.id) return callButtons(game, move);
  if (game.phase === "counting") return command("round.skip-hands", { type: "confirm", accept: true });
  if (!move || move.taken_back || move.legal) return null;
  return [
    game.fouls.length > 0 && command("foul.take-back", { type: "take-back", move: move.id }),
    button(overruleLabel(move), () => amend({ type: "overrule", move: move.id })),
    button(t("foul.correct"), () => openCorrection(move)),
  ];
}
