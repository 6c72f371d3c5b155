// Naming the players and their teams.

import { button, field, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { listOf, t } from "../i18n.js";
import { seatDot } from "../table/players.js";
import { change } from "../table/session.js";

const MOST_NAME_CHARACTERS = 40;
/** Odd seats play against even ones. */
const teamSeats = (count) => [1, 2].map((first) => Array.from({ length: count / 2 }, (_, n) => first + 2 * n));

/** Names beyond the number playing are kept, so that trying another game loses none. */
export function seatedNames(draft, variant) {
  const count = Math.max(variant.min_players, Math.min(variant.max_players, draft.count));
  const length = variant.teams ? count + (count % 2) : count;
  return Array.from({ length }, (_, index) => draft.names[index] ?? "");
}

export function seatingFields(draft, variant) {
  const names = seatedNames(draft, variant);
  const { min_players: fewest, max_players: most } = variant;
  const nameInput = (list, index, attributes) =>
    h("input", {
      ...attributes,
      value: list[index] ?? "",
      maxlength: MOST_NAME_CHARACTERS,
      autocomplete: "off",
      oninput: change((event) => (list[index] = event.target.value)),
    });
  const remove = (index) => {
    draft.names.splice(index, 1);
    draft.count = names.length - (variant.teams ? 2 : 1);
  };
  const add = () => {
    change(() => (draft.count = names.length + 1))();
    document.querySelector(".seating li:last-child input").focus();
  };
  const row = (_, index) => {
    const seat = index + 1;
    const label = t("seat.name", { seat });
    return h(
      "li",
      {},
      seatDot(seat),
      nameInput(draft.names, index, { "aria-label": label, placeholder: label }),
      names.length > fewest &&
        iconButton(
          t("setup.remove-player", { seat }),
          "cross",
          change(() => remove(index)),
        ),
    );
  };
  const team = (seats, index) =>
    field(
      t("setup.team", { seats: listOf(seats.map(String)) }),
      nameInput(draft.teams, index, { placeholder: t("setup.team-name") }),
    );
  return [
    h("ol", { class: "seating plain-list" }, names.map(row)),
    h(
      "div",
      { key: "add", class: "row spread" },
      h("p", { class: "muted small" }, t("setup.players.help")),
      names.length < most &&
        button(t("setup.add-player"), add, { symbol: "plus", look: "quiet", "data-repeats": true }),
    ),
    variant.teams && draft.teams && h("div", { key: "teams", class: "options" }, teamSeats(names.length).map(team)),
  ];
}
