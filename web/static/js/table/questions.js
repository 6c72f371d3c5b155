// What the referee is unsure of, with what it saw and its best guesses.

import { apiUrl } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { openSheet } from "../sheet.js";
import { tileIcon, tileName } from "../tiles.js";
import { send, sendAndClose, session } from "./session.js";
import { allTiles, tilePicker } from "./tile-picker.js";

export function questionCard(view, question) {
  const { marking } = view.game.setup;
  const answer = (choice, index) => {
    const onclick = () => send({ type: "answer", question: question.id, choice: index }, null);
    if (!choice.is_tile) return button(choice.label, onclick);
    return button([tileIcon(choice.faces, marking), tileName(choice.faces)], onclick, {
      look: "guess",
      "aria-label": tileName(choice.faces),
    });
  };
  // Questions are numbered afresh after a restart, and the fragment keeps the browser from showing an old picture.
  const crop = `${apiUrl(`/tables/${view.id}/questions/${question.id}/crop`)}#${view.game.id}`;
  return h(
    "section",
    {
      key: `question ${question.id}`,
      class: "question card stack tone-question",
      "aria-label": t("question.label"),
    },
    h("h2", { role: "alert" }, icon("question"), question.sentence),
    session.controls && [
      question.has_crop && h("img", { class: "crop", src: crop, alt: t("question.crop") }),
      h(
        "div",
        { class: "answers" },
        question.choices.map(answer),
        question.kind === "tile" && button(t("pad.other-tile"), () => openOtherAnswer(question)),
      ),
    ],
  );
}

function openOtherAnswer({ id, sentence }) {
  const answer = (tile) => sendAndClose({ type: "answer", question: id, tile }, null);
  openSheet(() => {
    if (!session.view?.questions.some((question) => question.id === id)) return null;
    return {
      title: sentence,
      body: tilePicker(t("pad.all-tiles"), allTiles(session.game), session.game.setup.marking, answer),
    };
  });
}
