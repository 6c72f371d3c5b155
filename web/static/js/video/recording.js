// The sign that a table's video is being kept.

import { h } from "../dom.js";
import { t } from "../i18n.js";

export function recordingBadge(isOn) {
  return h(
    "span",
    { key: "recording", class: "badge tone-foul recording", hidden: !isOn, title: t("recording.on") },
    h("span", { class: "recording-word" }, t("recording.on")),
    h("span", { class: "recording-letters", "aria-hidden": true }, "REC"),
  );
}
