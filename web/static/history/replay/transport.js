// The scrubber and the buttons that step and play.

import { iconButton } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { language, t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { SPEEDS } from "./playhead.js";

const MARK_SYMBOLS = { foul: "cross", correction: "edit" };

export function markSign(kind) {
  return h("span", { class: ["mark", kind] }, icon(MARK_SYMBOLS[kind]));
}

export function transport(timeline, playhead) {
  const { index, playing } = playhead;
  const position = t("replay.position", { move: index + 1, moves: timeline.moves.length });
  // Not `disabled`, which would drop the keyboard's focus on reaching an end.
  const step = (name, to) => iconButton(t(`replay.${name}`), name, () => playhead.seek(to), { "aria-disabled": to === index || !timeline.moves[to] });
  const toggle = playing ? "pause" : "play";
  return h(
    "section",
    { class: "transport card", "aria-label": t("replay.controls") },
    scrubber(timeline, playhead, position),
    h("p", { class: "position muted small" }, [position, timeline.timeAt(index)].filter(Boolean).join(" · ")),
    h(
      "div",
      { class: "steppers" },
      step("first", 0),
      step("back", index - 1),
      iconButton(t(`replay.${toggle}`), toggle, () => playhead.togglePlaying(), { look: "primary" }),
      step("forward", index + 1),
      step("last", timeline.last),
    ),
    h(
      "select",
      { class: "speed", "aria-label": t("replay.speed"), value: String(playhead.speed), onchange: (event) => playhead.setSpeed(Number(event.target.value)) },
      SPEEDS.map((speed) => h("option", { value: String(speed) }, `${speed.toLocaleString(language)}×`)),
    ),
  );
}

function scrubber(timeline, playhead, position) {
  // A shortcut for pointers only: the list of moves names the same marks for keyboards and screen readers.
  const mark = ({ index, kind }) =>
    h("span", { style: { "--at": timeline.fractionAt(index) }, title: t(`replay.${kind}`), onclick: () => playhead.seek(index) }, markSign(kind));
  return h(
    "div",
    { class: "scrubber" },
    timeline.marks.length > 0 && h("div", { class: "scrubber-marks", "aria-hidden": true }, timeline.marks.map(mark)),
    h("input", {
      type: "range",
      min: 0,
      max: timeline.last,
      value: String(playhead.index),
      "aria-label": t("replay.scrubber"),
      "aria-valuetext": position,
      oninput: (event) => playhead.seek(Number(event.target.value)),
    }),
  );
}
