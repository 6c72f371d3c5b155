// Refereeing a video: saying which game it shows, sending it, and following the server's work on it.

import { ApiError, apiUrl, request } from "../../js/api.js";
import { allowSleep, stayAwake } from "../../js/awake.js";
import { field, iconButton, section } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { language, t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { baseField } from "../../js/setup/base.js";
import { houseRulesChoice, loadHouseRules } from "../../js/setup/house-rules.js";
import { optionFields } from "../../js/setup/options.js";
import { seatedNames, seatingFields } from "../../js/setup/seating.js";
import { catalogue, loadRecent, loadVariants, variantNamed, withOptions } from "../../js/setup/variants.js";
import { closeSheet, openSheet, refreshSheet } from "../../js/sheet.js";
import { change, drawWith } from "../../js/table/session.js";
import { orToast, toast } from "../../js/toast.js";
import { followJob, isFinished, jobProgress, removeJob } from "../../js/video/jobs.js";

const VIDEO_NAME = /\.(mp4|m4v|mov|mkv|webm|avi|3gp|mts|m2ts|ts|mpe?g|wmv|flv)$/i;
const size = new Intl.NumberFormat(language, { style: "unit", unit: "megabyte", maximumSignificantDigits: 3 });

/** By id. One that this page is still sending has its `request` too. */
const jobs = new Map();
const draft = { variant: null, names: [], count: 0, options: {} };

export function isVideo(file) {
  return file.type.startsWith("video/") || VIDEO_NAME.test(file.name);
}

/** Ask about each in turn, and send it. */
export async function uploadVideos([file, ...others], redraw, reload) {
  if (!file) return;
  drawWith(refreshSheet);
  await Promise.all([loadVariants(), loadRecent(), loadHouseRules()]);
  if (!catalogue.variants) return toast(catalogue.failure);
  draft.variant ??= (catalogue.recent.map(variantNamed).find(Boolean) ?? catalogue.variants[0]).name;
  const begin = async (variant) => {
    const players = seatedNames(draft, variant).map((name) => name.trim());
    const body = { name: file.name, bytes: file.size, variant: variant.name, players, options: draft.options };
    const job = await orToast(request("/uploads", { method: "POST", body }));
    if (!job) return;
    closeSheet();
    uploadVideos(others, redraw, reload);
    const sent = await send(job, file, redraw);
    if (sent) await follow(sent, redraw, reload);
  };
  return openSheet(() => ({ title: t("upload.title"), body: gameForm(file, begin) }));
}

function gameForm(file, begin) {
  const variant = withOptions(variantNamed(draft.variant), draft.options);
  const choose = change((event) => Object.assign(draft, { variant: event.target.value, options: {}, rulesName: "" }));
  const setOption = change((name, value) => (draft.options[name] = value));
  const base = variant.options.find((option) => option.name === "base");
  const onsubmit = (event) => {
    event.preventDefault();
    begin(variant);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    h("p", { class: "clipped" }, h("strong", {}, file.name), ` · ${size.format(file.size / 1e6)}`),
    houseRulesChoice(draft),
    field(
      t("setup.game"),
      h("select", { value: variant.name, onchange: choose }, catalogue.variants.map(({ name, title }) => h("option", { value: name }, title))),
    ),
    section(t("setup.players"), seatingFields(draft, variant)),
    h("p", { class: "muted small" }, t("upload.seats")),
    base && baseField(base, draft.options, setOption),
    optionFields(variant, draft.options, setOption),
    h("div", { class: "sheet-foot" }, h("button", { class: "button primary" }, icon("play"), t("upload.start"))),
  );
}

/** Only an XMLHttpRequest tells how far an upload has got. The answer is the job, unless it failed. */
function send(job, file, redraw) {
  const upload = new XMLHttpRequest();
  const keep = (changes) => redraw(jobs.set(job.id, { ...job, ...changes }));
  const warn = (event) => event.preventDefault();
  keep({ stage: "uploading", request: upload });
  addEventListener("beforeunload", warn);
  stayAwake();
  upload.open("PUT", apiUrl(`/jobs/${job.id}/file`));
  upload.responseType = "json";
  upload.upload.onprogress = ({ loaded }) => keep({ stage: "uploading", progress: loaded / file.size, request: upload });
  upload.send(file);
  return new Promise((resolve) => {
    upload.onloadend = () => {
      removeEventListener("beforeunload", warn);
      allowSleep();
      const isSent = upload.status === 200;
      if (!isSent) keep({ state: "failed", failure: upload.response?.error?.message ?? t("upload.broken") });
      resolve(isSent && upload.response);
    };
  });
}

async function follow(job, redraw, reload) {
  jobs.set(job.id, job);
  await followJob(job, (latest) => {
    if (latest && jobs.has(job.id)) jobs.set(job.id, latest);
    else jobs.delete(job.id);
    redraw();
  });
  if (!isFinished(job)) reload();
}

/** Those that were sent before this page was opened, or from another. */
export async function loadUploads(redraw, reload) {
  try {
    for (const job of (await request("/jobs")).jobs) {
      if (job.kind === "referee" && !jobs.has(job.id)) follow(job, redraw, reload);
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

export function uploadNotices(redraw, reload) {
  const notice = (job) => {
    const remove = async () => {
      job.request?.abort();
      jobs.delete(job.id);
      redraw();
      await removeJob(job);
      reload();
    };
    const key = job.id;
    if (!isFinished(job)) {
      return h("div", { key, class: "notice tone-quiet" }, icon("upload"), h("div", { class: "import-words" }, h("p", {}, h("strong", {}, job.name)), jobProgress(job, remove)));
    }
    const link = (game, index) => h("p", {}, h("a", { href: `/history/${game}` }, job.games.length > 1 ? t("upload.open-game", { number: index + 1 }) : t("upload.open")));
    return h(
      "div",
      { key, class: ["notice", job.failure ? "tone-foul" : job.warnings.length ? "tone-scoring" : "tone-legal"] },
      icon(job.failure || job.warnings.length ? "warning" : "check"),
      h(
        "div",
        { class: "import-words" },
        h("p", {}, h("strong", {}, t(job.failure ? "import.failed" : "upload.done", { file: job.name })), " ", job.failure),
        job.warnings.map((warning) => h("p", {}, warning)),
        job.games.map(link),
      ),
      iconButton(t("sheet.close"), "cross", remove),
    );
  };
  return [...jobs.values()].map(notice);
}
