// Putting a player's name right in the middle of a game.

import { request } from "../api.js";
import { checkbox, choiceRow, field } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { closeSheet, openSheet } from "../sheet.js";
import { orToast } from "../toast.js";
import { seatChoices } from "./players.js";
import { change, sendAndClose, session } from "./session.js";

const MOST_NAME_CHARACTERS = 100;

export function openRenaming() {
  const given = (seat) => session.game.setup.given_names[seat - 1];
  const form = { seat: 1, name: given(1), everywhere: false };
  const onsubmit = async (event) => {
    event.preventDefault();
    const { seat, name, everywhere } = form;
    if (!(everywhere && given(seat))) return sendAndClose({ type: "rename", seat, name }, null);
    const body = { old: given(seat), new: name };
    if (!(await orToast(request("/players/rename", { method: "POST", body })))) return undefined;
    session.stream.connect();
    return closeSheet();
  };
  const chooseSeat = change((seat) => Object.assign(form, { seat, name: given(seat) }));
  const body = () =>
    h(
      "form",
      { class: "stack", onsubmit },
      choiceRow(t("pad.seat"), seatChoices(session.game), form.seat, chooseSeat),
      field(
        t("rename.name"),
        h("input", {
          key: form.seat,
          value: form.name,
          required: true,
          maxlength: MOST_NAME_CHARACTERS,
          autocomplete: "off",
          oninput: (event) => (form.name = event.target.value),
        }),
      ),
      given(form.seat) !== "" &&
        checkbox(
          t("rename.everywhere", { name: given(form.seat) }),
          form.everywhere,
          (checked) => (form.everywhere = checked),
        ),
      h("button", { class: "button primary" }, t("rename.save")),
    );
  openSheet(() => session.game && { title: t("rename.title"), body: body() });
}
