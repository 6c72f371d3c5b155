// A game's clips as one video. Every second here is on the game's clock.

import { apiUrl } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

export const LEAD_IN_SECONDS = 2.5;
export const FOLLOW_THROUGH_SECONDS = 1.5;
/** A move may have been seen just before its clip began, or been entered just after it ended. */
const NEAR_SECONDS = 2;
const SAME_SECONDS = 0.05;

let players = 0;

export class VideoPlayer {
  #id = `video ${++players}`;
  #game;
  #clips;
  #clip = null;
  #sought = null;
  #until = Infinity;
  #element;
  /** Hears the second as it plays, and when somebody moves it with its own controls. */
  onTime = () => {};
  /** Hears that it has begun or stopped playing, and whether that is because it got to its end. */
  onState = () => {};

  constructor(game, clips) {
    this.#game = game;
    this.#clips = clips;
    this.#element = h("video", {
      // Its controls would cover the picture all the while that it is paused.
      onpointerenter: () => (this.#element.controls = true),
      onpointerleave: ({ pointerType }) => (this.#element.controls = pointerType !== "mouse"),
      playsinline: true,
      disablepictureinpicture: true,
      preload: "auto",
      "aria-label": t("video.label"),
      ontimeupdate: () => this.#onTimeUpdate(),
      onplay: () => this.onState(true, false),
      onpause: () => this.#element.ended || this.onState(false, this.second >= this.#until),
      onended: () => this.#onEnded(),
    });
    this.#element.muted = true;
  }

  get second() {
    return this.#clip ? this.#clip.start + this.#element.currentTime : 0;
  }

  set speed(speed) {
    this.#element.defaultPlaybackRate = this.#element.playbackRate = speed;
  }

  has(second) {
    const isNear = ({ start, seconds }) => start - NEAR_SECONDS <= second && second <= start + seconds + NEAR_SECONDS;
    return second !== null && second !== undefined && this.#clips.some(isNear);
  }

  /** Where it goes in a page. Drawing the page again leaves it playing. */
  slot() {
    queueMicrotask(() => {
      const slot = document.querySelector(`[data-slot="${this.#id}"]`);
      if (slot && this.#element.parentNode !== slot) slot.append(this.#element);
    });
    return h("div", { key: this.#id, class: "video-slot", "data-slot": this.#id });
  }

  show(second) {
    this.pause();
    const gap = ({ start, seconds }) => Math.max(start - second, second - start - seconds, 0);
    this.#goTo(this.#clips.reduce((best, clip) => (gap(clip) < gap(best) ? clip : best)), second);
  }

  play(from, until) {
    this.#until = until;
    this.#goTo(this.#clips.find((clip) => clip.start + clip.seconds > from) ?? this.#clips.at(-1), from);
    // It is refused when a later seek or pause overtakes it.
    this.#element.play().catch(() => {});
  }

  playMove(second) {
    this.play(second - LEAD_IN_SECONDS, second + FOLLOW_THROUGH_SECONDS);
  }

  pause() {
    this.#until = Infinity;
    this.#element.controls = false;
    this.#element.pause();
  }

  #goTo(clip, second) {
    if (clip !== this.#clip) this.#element.src = apiUrl(`/games/${this.#game}/video/${clip.id}`);
    this.#clip = clip;
    const inClip = Math.max(0, Math.min(second - clip.start, clip.seconds - SAME_SECONDS));
    this.#element.currentTime = inClip;
    this.#sought = clip.start + inClip;
  }

  #onTimeUpdate() {
    const { second } = this;
    if (this.#element.readyState === 0 || Math.abs(second - this.#sought) < SAME_SECONDS) return;
    this.#sought = null;
    this.onTime(second);
    if (second >= this.#until) this.#element.pause();
  }

  #onEnded() {
    const next = this.#clips[this.#clips.indexOf(this.#clip) + 1];
    if (next && next.start < this.#until) this.play(next.start, this.#until);
    else this.onState(false, true);
  }
}
