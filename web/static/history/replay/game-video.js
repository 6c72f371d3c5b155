// The replay's video: fetching it, and having a camera's file copied into one that browsers play.

import { request } from "../../js/api.js";
import { button } from "../../js/controls.js";
import { h } from "../../js/dom.js";
import { t } from "../../js/i18n.js";
import { icon } from "../../js/icons.js";
import { orToast } from "../../js/toast.js";
import { followJob, isFinished, jobProgress } from "../../js/video/jobs.js";
import { VideoPlayer } from "../../js/video/player.js";

export class GameVideo {
  #game;
  #onChange;
  #outside = null;
  #job = null;
  /** Null while there is nothing to play. */
  player = null;

  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
  }

  get exists() {
    return Boolean(this.player || this.#outside);
  }

  async load() {
    const video = await orToast(request(`/games/${this.#game}/video`));
    this.player = video?.clips.length ? new VideoPlayer(this.#game, video.clips) : null;
    this.#outside = video?.outside;
    this.#onChange();
    if (this.#outside?.is_there && this.#outside.fits && !this.#job) await this.#copy();
  }

  /** What stands between the reader and the video, if anything. */
  notice() {
    if (!this.#outside) return null;
    const { name, is_there: isThere, fits } = this.#outside;
    const isCopying = this.#job && !isFinished(this.#job);
    const sentence = this.#job?.failure ?? t(!isThere ? "video.gone" : fits ? "video.needs-copy" : "video.crowds", { name });
    return h(
      "div",
      { key: "video notice", class: "notice tone-quiet video-notice" },
      isCopying ? jobProgress(this.#job) : [icon("camera"), h("p", {}, sentence), isThere && button(t("video.copy"), () => this.#copy())],
    );
  }

  async #copy() {
    const begun = await orToast(request(`/games/${this.#game}/video`, { method: "POST" }));
    const keep = (job) => {
      this.#job = job;
      this.#onChange();
    };
    if (begun && (await followJob(begun, keep))?.state === "done") await this.load();
  }
}
