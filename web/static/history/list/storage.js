// Whether the photos of moves are kept, and how much room they and the video may take.

import { request } from "../../js/api.js";
import { checkbox, field, section } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { language, t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { closeSheet, openSheet, refreshSheet } from "../../js/sheet.js";
import { orToast } from "../../js/toast.js";

const BYTES_PER_MEGABYTE = 1_000_000;
const megabytes = new Intl.NumberFormat(language, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

export async function openStorage() {
  const [storage, video] = (await orToast(Promise.all([request("/storage"), request("/storage/video")]))) ?? [];
  if (!storage) return;
  let { keep } = storage.pictures;
  const photos = { used: storage.picture_bytes / BYTES_PER_MEGABYTE, cap: String(storage.pictures.cap_megabytes) };
  const clips = { used: video.bytes / BYTES_PER_MEGABYTE, cap: String(video.cap_megabytes) };
  const save = (path, body) => orToast(request(`/storage/${path}`, { method: "PUT", body }));
  const onsubmit = async (event) => {
    event.preventDefault();
    if ((await save("pictures", { keep, cap_megabytes: Number(photos.cap) })) && (await save("video", { cap_megabytes: Number(clips.cap) }))) closeSheet();
  };
  openSheet(() => ({
    title: t("storage.open"),
    body: h(
      "form",
      { class: "stack", onsubmit },
      section(
        t("storage.title"),
        h("p", {}, t("storage.used", { count: storage.picture_count, size: megabytes.format(photos.used) })),
        checkbox(t("storage.keep"), keep, (checked) => (keep = checked)),
        capField("storage", photos),
      ),
      section(
        t("storage.video.title"),
        h("p", {}, t("storage.video.used", { count: Math.ceil(video.seconds / 60), size: megabytes.format(clips.used) })),
        capField("storage.video", clips),
      ),
      h("button", { class: "button primary" }, t("storage.save")),
    ),
  }));
}

function capField(topic, store) {
  const oninput = (event) => {
    store.cap = event.target.value;
    refreshSheet();
  };
  const shrinks = store.cap !== "" && Number(store.cap) < store.used;
  return [
    field(t(`${topic}.cap`), h("input", { type: "number", min: 0, step: 1, required: true, value: store.cap, oninput })),
    h("div", { role: "status" }, shrinks ? h("p", { class: "notice tone-foul" }, icon("warning"), t(`${topic}.shrinks`)) : h("p", { class: "muted small" }, t(`${topic}.help`))),
  ];
}
