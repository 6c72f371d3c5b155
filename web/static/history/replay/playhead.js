// Which move is showing, whether the game is playing by itself, and the address that names the move.
// Where there is video it sets the pace and the moves follow. Elsewhere a timer does.

const SECONDS_A_MOVE = 1.4;
const AFTER_LAST_MOVE_SECONDS = 2;
/** Safari refuses a page that rewrites its address at every step of a scrub. */
const ADDRESS_SETTLES_MS = 300;

export const SPEEDS = [0.5, 1, 2, 4];

export class Playhead {
  #timeline;
  #onChange;
  #playTimer = null;
  #addressTimer = null;
  #video = null;
  #videoPlays = false;
  /** One move is being played over, so the drawing stays on it. */
  #repeating = false;
  speed = 1;

  constructor(timeline, onChange) {
    this.#timeline = timeline;
    this.#onChange = onChange;
    this.index = this.#indexOf(this.#addressedMove());
    addEventListener("hashchange", () => this.seek(this.#indexOf(this.#addressedMove())));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  get playing() {
    return this.#playTimer !== null || (this.#videoPlays && !this.#repeating);
  }

  /** The address of the move that is showing. */
  get link() {
    return new URL(`#move=${this.#timeline.moves[this.index].id}`, location.href).href;
  }

  /** The player, if it has the move that is showing. */
  get video() {
    return this.#isFilmed(this.index) ? this.#video : null;
  }

  useVideo(player) {
    if (player === this.#video) return;
    this.#video = player;
    if (player) {
      player.speed = this.speed;
      player.onTime = (second) => this.#repeating || this.#follow(second);
      player.onState = (plays, hasEnded) => this.#onVideoState(plays, hasEnded);
    }
    this.seek(this.index);
  }

  /** The same game after a correction. */
  useTimeline(timeline) {
    const { id } = this.#timeline.moves[this.index];
    this.#timeline = timeline;
    this.seek(this.#indexOf(id, this.index));
  }

  seek(index) {
    this.#stop();
    this.#setIndex(index);
    this.video?.show(this.#timeline.seconds[this.index]);
    this.#onChange();
  }

  togglePlaying() {
    if (this.playing) this.#stop();
    else {
      if (this.index === this.#timeline.last) this.seek(0);
      this.#play();
    }
    this.#onChange();
  }

  repeatMove() {
    this.#stop();
    this.#repeating = true;
    this.video.playMove(this.#timeline.seconds[this.index]);
    this.#onChange();
  }

  setSpeed(speed) {
    this.speed = speed;
    if (this.#video) this.#video.speed = speed;
    this.#onChange();
  }

  #isFilmed(index) {
    return Boolean(this.#video?.has(this.#timeline.seconds[index]));
  }

  #stop() {
    clearTimeout(this.#playTimer);
    this.#playTimer = null;
    this.#videoPlays = this.#repeating = false;
    this.#video?.pause();
  }

  #play() {
    this.#stop();
    if (!this.video) return this.#stepOnLater();
    let last = this.index;
    while (this.#isFilmed(last + 1)) last += 1;
    const { seconds } = this.#timeline;
    this.#videoPlays = true;
    return this.video.play(Math.max(this.video.second, seconds[this.index]), seconds[last] + AFTER_LAST_MOVE_SECONDS);
  }

  #stepOnLater() {
    if (this.index === this.#timeline.last) return;
    this.#playTimer = setTimeout(() => {
      this.seek(this.index + 1);
      this.#play();
      this.#onChange();
    }, (1000 * SECONDS_A_MOVE) / this.speed);
  }

  #follow(second) {
    const index = this.#timeline.indexAt(second);
    if (index === this.index) return;
    this.#setIndex(index);
    this.#onChange();
  }

  #onVideoState(plays, hasEnded) {
    if (hasEnded && this.#videoPlays && !this.#repeating) this.#stepOnLater();
    this.#videoPlays = plays;
    if (hasEnded) this.#repeating = false;
    this.#onChange();
  }

  #setIndex(index) {
    this.index = Math.max(0, Math.min(this.#timeline.last, index));
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", this.link), ADDRESS_SETTLES_MS);
  }

  #addressedMove() {
    return new URLSearchParams(location.hash.slice(1)).get("move");
  }

  #indexOf(id, otherwise = 0) {
    const index = this.#timeline.moves.findIndex((move) => String(move.id) === String(id));
    return index < 0 ? otherwise : index;
  }

  #onKey(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("select, dialog, video")) return;
    const index = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: this.#timeline.last }[key];
    if (index !== undefined) this.seek(index);
    else if (key === " " && !target.closest("button, a, [type=checkbox]")) this.togglePlaying();
    else return;
    event.preventDefault();
  }
}
