// Who is playing, and on whose side.

import { h } from "../dom.js";
import { listOf, t } from "../i18n.js";

export function nameOf(game, seat) {
  return seat === null ? t("seat.stock") : game.players[seat - 1].name;
}

export function seatDot(seat) {
  return h("span", { class: ["seat-dot", `seat-${seat}`], "aria-hidden": true }, seat);
}

export function seatLabel(game, seat) {
  return [seatDot(seat), h("span", { class: "clipped" }, nameOf(game, seat))];
}

/** Every seat, as `choiceRow` takes them. */
export function seatChoices(game) {
  return game.players.map(({ seat }) => [seat, seatLabel(game, seat)]);
}

/** Those who share a score: the teams, or each player alone. */
export function sidesOf(game) {
  const { teams, team_names: teamNames } = game.setup;
  const groups = teams.length ? teams : game.players.map(({ seat }) => [seat]);
  return groups.map((seats, index) => ({
    name: teamNames[index] || listOf(seats.map((seat) => nameOf(game, seat))),
    players: seats.map((seat) => game.players[seat - 1]),
    score: game.players[seats[0] - 1].score,
    isGuessed: game.players[seats[0] - 1].score_guessed,
    mayHaveWon: seats.some((seat) => game.unconfirmed_win?.winners.includes(seat)),
    hasTurn: seats.includes(game.turn),
    hasWon: !game.result?.guessed && seats.some((seat) => game.result?.winners.includes(seat)),
  }));
}
