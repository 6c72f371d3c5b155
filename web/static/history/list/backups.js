// Every game and photo as one file, and merging such a file back in.

import { ApiError, apiUrl, request } from "../../js/api.js";
import { button } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { openSheet, refreshSheet } from "../../js/sheet.js";

const RESTORE_TIMEOUT_MS = 3_600_000;
const COUNTS = ["added", "continued", "present", "damaged", "pictures", "pictures_left_out"];

export function openBackups(onRestored) {
  let outcome = null;
  const show = (tone, symbol, words) => {
    outcome = { tone, symbol, words };
    refreshSheet();
  };
  const onchange = async ({ currentTarget: input }) => {
    const [file] = input.files;
    if (!file) return;
    input.value = "";
    show("quiet", "upload", t("backup.restoring", { file: file.name }));
    try {
      const counts = await request("/restore", { method: "POST", body: file, timeout: RESTORE_TIMEOUT_MS });
      const said = COUNTS.filter((name) => counts[name] || name === "added").map((name) => t(`backup.${name}`, { count: counts[name] }));
      const isWhole = !counts.damaged && !counts.pictures_left_out;
      show(isWhole ? "legal" : "scoring", isWhole ? "check" : "warning", said.join(" "));
      onRestored();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      show("foul", "warning", error.message);
    }
  };
  openSheet(() => ({
    title: t("backup.open"),
    body: [
      h("p", {}, t("backup.help")),
      h("a", { class: "button primary", href: apiUrl("/backup"), download: true }, icon("download"), t("backup.download")),
      h("p", {}, t("backup.restore.help")),
      button(t("backup.restore"), () => document.getElementById("backup-file").click(), { symbol: "upload" }),
      h("input", { id: "backup-file", type: "file", hidden: true, onchange }),
      h("div", { role: "status" }, outcome && h("p", { class: ["notice", `tone-${outcome.tone}`] }, icon(outcome.symbol), outcome.words)),
    ],
  }));
}
