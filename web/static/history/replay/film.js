// Making a film to share, from the replay's export sheet.

import { apiUrl, request } from "../../js/api.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { refreshSheet } from "../../js/sheet.js";
import { orToast } from "../../js/toast.js";
import { followJob, jobProgress } from "../../js/video/jobs.js";

/** The job of each kind of film that has been asked for here. */
const films = new Map();

/** After a correction they are out of date. */
export function forgetFilms() {
  films.clear();
}

export function filmChoices(gamePath) {
  return ["film", "highlights"].map((kind) => filmChoice(gamePath, kind));
}

function filmChoice(gamePath, kind) {
  const job = films.get(kind);
  const make = async () => {
    const body = { highlights: kind === "highlights" };
    const begun = await orToast(request(`${gamePath}/film`, { method: "POST", body }));
    if (!begun) return;
    films.set(kind, begun);
    await followJob(begun, (latest) => {
      if (films.get(kind)?.id === begun.id) films.set(kind, latest);
      refreshSheet();
    });
  };
  const choice = (tag, attributes, symbol, title, help) =>
    h(tag, { key: kind, ...attributes }, icon(symbol), h("span", {}, title, h("span", { class: "small", role: "status" }, help)), h("code", {}, ".mp4"));
  if (job?.state === "done") {
    const link = { class: "button export-choice is-ready", href: apiUrl(`/jobs/${job.id}/file`), download: true };
    return choice("a", link, "download", t(`export.${kind}.download`), t("export.film.ready"));
  }
  if (job && job.state !== "failed") return h("div", { key: kind, class: "card" }, jobProgress(job));
  const attributes = { type: "button", class: ["button export-choice", job && "has-failed"], onclick: make };
  return choice("button", attributes, job ? "warning" : "play", t(`export.${kind}`), job?.failure ?? t(`export.${kind}.help`));
}
