import { t } from "../js/i18n.js";
import { allowSleep, stayAwake } from "../js/awake.js";
import { Lens } from "./lens.js";
import { send } from "./uplink.js";

const FRAME_INTERVAL_MS = 100;
const RETRY_INTERVAL_MS = 1000;
const NEEDS_A_PERSON = new Set(["stopped", "blocked", "insecure", "expired"]);

const part = (id) => document.getElementById(id);
const lens = new Lens(part("preview"));
let wanted = false;
let streaming = Promise.resolve();

function show(state) {
  if (part("status").dataset.state === state) return;
  part("status").dataset.state = state;
  part("status").textContent = t(`phone.${state}`);
  part("toggle").textContent = t(NEEDS_A_PERSON.has(state) ? "phone.start" : "phone.stop");
}

async function sendNewestFrame() {
  if (!navigator.mediaDevices) return "insecure";
  try {
    await lens.open();
  } catch (error) {
    return error.name === "NotAllowedError" ? "blocked" : "unavailable";
  }
  part("lens").hidden = !lens.hasOthers;
  const frame = lens.frame();
  if (!wanted) return "stopped";
  return frame ? send(frame, (isOn) => (part("recording").hidden = !isOn)) : "starting";
}

/** One frame is in flight at a time, so a slow network lowers the rate and builds no delay. */
async function stream() {
  let state = "starting";
  show(state);
  while (wanted) {
    const began = performance.now();
    state = await sendNewestFrame();
    if (NEEDS_A_PERSON.has(state)) break;
    show(state);
    part("sleep").hidden = await stayAwake();
    const interval = ["sending", "starting"].includes(state) ? FRAME_INTERVAL_MS : RETRY_INTERVAL_MS;
    await new Promise((resolve) => setTimeout(resolve, began + interval - performance.now()));
  }
  wanted = false;
  lens.close();
  part("recording").hidden = true;
  allowSleep();
  show(NEEDS_A_PERSON.has(state) ? state : "stopped");
}

async function start() {
  await streaming;
  if (wanted) return;
  wanted = true;
  stayAwake(); // Now, while the tap on Start still counts.
  streaming = stream();
}

document.title = `${t("phone.title")} · dominoref`;
for (const id of ["title", "hint", "sleep", "lens"]) part(id).textContent = t(`phone.${id}`);
part("recording").textContent = t("recording.on");
part("toggle").addEventListener("click", () => (wanted ? (wanted = false) : start()));
part("lens").addEventListener("click", () => lens.next());
// Scanning a renewed code changes only the fragment, which does not reload the page.
addEventListener("hashchange", start);
start();
