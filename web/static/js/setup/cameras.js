// Choosing one of the cameras that the server was started with, or none.

import { request } from "../api.js";
import { button, checkbox, choiceRow } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openShareSheet } from "../share.js";
import { askTable, redraw, session } from "../table/session.js";
import { orToast } from "../toast.js";

let cameras = [];

export async function loadCameras() {
  keep(await orToast(request("/cameras")));
}

export function cameraChoice(view) {
  if (cameras.length === 0)
    return h(
      "p",
      { class: "muted small" },
      t("setup.no-cameras"),
      " ",
      h("code", {}, "dominoref serve --camera 0"),
    );
  const mine = cameras.find((camera) => camera.table === view.id);
  const label = ({ name, table }) =>
    h(
      "span",
      { class: "clipped" },
      table === null || table === view.id ? name : t("setup.camera-at", { name, table }),
    );
  const choose = async (camera) => keep(await askTable("/camera", { method: "PUT", body: { camera } }));
  return [
    choiceRow(
      t("setup.camera"),
      [...cameras.map((camera) => [camera.id, label(camera)]), [null, t("setup.by-taps")]],
      mine?.id ?? null,
      choose,
    ),
    mine && checkbox(t("recording.choose"), view.recording, setRecording),
    mine && h("p", { class: "muted small" }, t("recording.help")),
    mine?.phone &&
      button(t("setup.connect-phone"), () => openShareSheet({ table: view.id }, "camera"), { symbol: "share" }),
  ];
}

async function setRecording(on) {
  const view = await askTable("/recording", { method: "PUT", body: { on } });
  if (view) session.stream.accept(view);
  redraw();
}

function keep(answer) {
  cameras = answer?.cameras ?? cameras;
  redraw();
}
