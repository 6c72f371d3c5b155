// Counts that have to be called, and penalties that have to be confirmed.

import { button, section } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { sidesOf } from "./players.js";
import { send } from "./session.js";

const PENALISED_FOULS = ["no-match", "out-of-turn"];

/** Beside the verdict, while a play's count is held back. */
export function callButtons(game, move) {
  const claim = (body) => send({ type: "muggins", move: move.id, ...body });
  return [
    button(t("claim.called"), () => send({ type: "reveal" }), { key: "called", symbol: "check" }),
    mugginsButtons(game, move, claim),
  ];
}

/** In a move's sheet. `act(type, changes)` sends a command about it. */
export function claimSection(game, move, act) {
  if (!game.setup.options.claims || move.kind !== "play" || !move.legal || move.undone) return null;
  const claim = (body) => act("muggins", body);
  const wasCalled = move.taken_by === null && !move.unclaimed;
  return section(
    t("claim.title"),
    h(
      "div",
      { class: "row" },
      !wasCalled && button(t("claim.called"), () => claim({ called: true }), { symbol: "check" }),
      mugginsButtons(game, move, claim),
      !move.unclaimed && button(t("claim.nobody"), () => claim({})),
    ),
  );
}

function mugginsButtons(game, move, claim) {
  const holds = (side, seat) => side.players.some((player) => player.seat === seat);
  return sidesOf(game)
    .filter((side) => !holds(side, move.seat) && !holds(side, move.taken_by))
    .map(({ name, players: [{ seat }] }) =>
      button(t("claim.muggins", { name }), () => claim({ seat }), { key: `muggins ${seat}` }),
    );
}

export function penaltyButton(game, move, act) {
  const offends = PENALISED_FOULS.includes(move.reason) || move.false_passes.length > 0;
  if (!game.has_penalties || !offends || move.undone) return null;
  const label = t(move.penalised ? "penalty.lift" : "penalty.apply");
  return button(label, () => act("penalise", { apply: !move.penalised }), { symbol: "warning" });
}
