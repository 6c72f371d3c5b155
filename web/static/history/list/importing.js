// Adding games from .dom records, and from videos.

import { ApiError, request } from "../../js/api.js";
import { button, iconButton } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { askToDelete } from "../removal.js";
import { describeGame } from "../summary.js";
import { isVideo, uploadNotices, uploadVideos } from "./uploads.js";

const TONES = { done: "legal", doubtful: "scoring", duplicate: "question", failed: "foul" };

/** What became of each file. An error names a line to go and mend, so it stays until it is dismissed. */
let outcomes = [];

export function importButton(redraw, reload) {
  const onchange = async ({ currentTarget: input }) => {
    const files = [...input.files];
    // Otherwise choosing the same file again, once mended, would not count as a change.
    input.value = "";
    outcomes = [];
    for (const file of files.filter((each) => !isVideo(each))) outcomes.push(await importFile(file));
    reload();
    uploadVideos(files.filter(isVideo), redraw, reload);
  };
  return [
    button(t("import.open"), () => document.getElementById("record-files").click(), { symbol: "upload" }),
    h("input", { id: "record-files", type: "file", multiple: true, hidden: true, onchange }),
  ];
}

export function importOutcomes(redraw, reload) {
  const notice = (outcome) => {
    const { file, game, problem } = outcome;
    const replaceWith = (...others) => (outcomes = outcomes.flatMap((each) => (each === outcome ? others : [each])));
    const addAgain = async () => reload(replaceWith(await importFile(file, true)));
    const remove = () => askToDelete(game, () => reload(replaceWith()));
    const warnings = (game?.warnings ?? []).filter(({ code }) => code !== "duplicate");
    const state = !game ? "failed" : game.duplicate ? "duplicate" : warnings.length ? "doubtful" : "done";
    return h(
      "div",
      { class: ["notice", `tone-${TONES[state]}`] },
      icon(state === "done" ? "check" : "warning"),
      h(
        "div",
        { class: "import-words" },
        h("p", {}, h("strong", {}, t(`import.${state}`, { file: file.name })), " ", game ? h("a", { href: `/history/${game.id}` }, describeGame(game)) : problem),
        warnings.map(({ message }) => h("p", {}, message)),
        state === "duplicate" && button(t("import.again"), addAgain),
        state === "doubtful" && button(t("import.remove"), remove, { symbol: "trash" }),
      ),
      iconButton(t("sheet.close"), "cross", () => redraw(replaceWith())),
    );
  };
  return h("div", { key: "imported", class: "imported stack form-section", role: "status" }, uploadNotices(redraw, reload), outcomes.map(notice));
}

async function importFile(file, again = false) {
  try {
    return { file, game: await request("/games", { method: "POST", body: file, parameters: { again } }) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { file, problem: error.message };
  }
}
