// Work that the server takes a while over, and how far it has got.

import { ApiError, request } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { language, t } from "../i18n.js";

const POLL_MS = 500;
const percent = new Intl.NumberFormat(language, { style: "percent" });

export function isFinished(job) {
  return job.state === "done" || job.state === "failed";
}

/** Tell `onChange` of each state until the last, which is the answer. Null if the job is cancelled. */
export async function followJob(job, onChange) {
  let latest = job;
  onChange(latest);
  while (latest && !isFinished(latest)) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      latest = await request(`/jobs/${job.id}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "offline") latest = null;
    }
    onChange(latest);
  }
  return latest;
}

/** One that has gone already needs no word. */
export function removeJob(job) {
  return request(`/jobs/${job.id}`, { method: "DELETE" }).catch(() => {});
}

export function jobProgress(job, onCancel = () => removeJob(job)) {
  const doing = t(`job.${job.stage ?? job.state}`);
  return h(
    "div",
    { key: `job ${job.id}`, class: "job" },
    // A screen reader would otherwise read out every hundredth.
    h("p", { "aria-live": "off" }, doing, " ", h("span", { class: "muted" }, job.stage && percent.format(job.progress))),
    h("progress", { max: 1, value: job.progress, "aria-label": doing }),
    button(t("job.cancel"), onCancel, { look: "quiet" }),
  );
}
