// The rear camera, as JPEG frames.

import { preference, setPreference } from "../js/preferences.js";

const LONGEST_SIDE_PIXELS = 1920;
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const JPEG_QUALITY = 0.85;

export class Lens {
  #video;
  #lenses = [];
  #canvas = document.createElement("canvas");

  constructor(video) {
    this.#video = video;
  }

  get #track() {
    return this.#video.srcObject?.getVideoTracks()[0];
  }

  get #id() {
    return this.#track?.getSettings().deviceId;
  }

  /** Open the camera unless it is open. A phone call or a locked screen can end it at any time. */
  async open() {
    if (this.#track?.readyState !== "live") {
      const chosen = preference("lens");
      await this.#use(chosen);
      this.#lenses = await rearLenses();
      if (chosen !== this.#id) await this.#avoidFixedFocus();
    }
    if (this.#video.paused) await this.#video.play();
  }

  get hasOthers() {
    return this.#lenses.length > 1;
  }

  /** Take the next lens from the next `open` on, and remember it. */
  next() {
    const place = this.#lenses.indexOf(this.#id ?? preference("lens"));
    setPreference("lens", this.#lenses[(place + 1) % this.#lenses.length]);
    this.close();
  }

  /** Asked for a rear camera, some phones give the ultra-wide one, which cannot focus on a table. */
  async #avoidFixedFocus() {
    const first = this.#id;
    const isFixed = () => this.#track.getCapabilities?.().focusMode?.includes("continuous") === false;
    if (!isFixed() || !this.hasOthers) return;
    for (const id of this.#lenses.filter((each) => each !== first)) {
      await this.#use(id);
      if (!isFixed()) return;
    }
    await this.#use(first);
  }

  /** A lens that is gone, or will not start, gives way to the phone's own choice. */
  async #use(id) {
    const stream = (lens) => navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...lens } });
    const anyRear = () => stream({ facingMode: { ideal: "environment" } });
    this.close(); // Most phones open only one lens at a time.
    this.#video.srcObject = await (id ? stream({ deviceId: { exact: id } }).catch(anyRear) : anyRear());
  }

  close() {
    this.#track?.stop();
    this.#video.srcObject = null;
  }

  /** The newest frame, or null while there is none: an old frame sent again would pass for a still table. */
  frame() {
    const { videoWidth: width, videoHeight: height } = this.#video;
    if (!width || !this.#track || this.#track.muted || document.hidden) return null;
    const scale = Math.min(1, LONGEST_SIDE_PIXELS / Math.max(width, height));
    const canvas = this.#canvas;
    const size = [Math.round(width * scale), Math.round(height * scale)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    canvas.getContext("2d", { alpha: false }).drawImage(this.#video, 0, 0, ...size);
    // Not `toBlob`: Android's Chrome lets that wait seconds for idle time, and the camera would count as lost.
    const text = atob(canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
    return bytes;
  }
}

/** The ids of the cameras that do not face the user. Browsers list them only once one is open. */
async function rearLenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices
    .filter((each) => each.kind === "videoinput" && !each.getCapabilities?.().facingMode?.includes("user"))
    .map((each) => each.deviceId);
}
