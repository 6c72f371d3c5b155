// A stored game as positions to step through. Nothing here draws.

/** More marks than this along the game would lie on top of each other. */
const MOST_MARK_PLACES = 100;

/** "foul", "correction" or null: what makes a move worth finding again. */
function markOf(move) {
  if (move.corrected || move.overruled || move.undone || move.kind === "adjust") return "correction";
  return move.legal ? null : "foul";
}

export class Timeline {
  constructor(replay) {
    this.replay = replay;
    this.moves = replay.steps.map((step) => step.move);
    this.last = this.moves.length - 1;
    /** When each move is seen in the video. One that was only inferred, such as a skip, is where the video was. */
    this.seconds = [];
    for (const { second, move } of replay.steps) this.seconds.push(second ?? (move.kind === "play" ? null : (this.seconds.at(-1) ?? null)));
    /** Where each round begins, by its number. */
    this.rounds = new Map();
    const marks = new Map();
    for (const [index, move] of this.moves.entries()) {
      if (!this.rounds.has(move.round)) this.rounds.set(move.round, index);
      const kind = markOf(move);
      if (kind) marks.set(`${kind} ${Math.round(this.fractionAt(index) * MOST_MARK_PLACES)}`, { index, kind });
    }
    this.marks = [...marks.values()];
  }

  /** The latest move by this second of the video. */
  indexAt(second) {
    const first = this.seconds.findIndex((each) => each !== null);
    return Math.max(first, this.seconds.findLastIndex((each) => each !== null && each <= second));
  }

  /** "4:05" or "1:04:05", or null for a move that was not filmed. */
  timeAt(index) {
    const { second } = this.replay.steps[index];
    if (second === null) return null;
    const [hours, minutes, seconds] = [second / 3600, (second / 60) % 60, second % 60].map(Math.floor);
    const padded = (number) => String(number).padStart(2, "0");
    return hours ? `${hours}:${padded(minutes)}:${padded(seconds)}` : `${minutes}:${padded(seconds)}`;
  }

  fractionAt(index) {
    return this.last > 0 ? index / this.last : 0;
  }

  /** The first index of the round that `index` is in, and the first beyond it. */
  roundAround(index) {
    const { round } = this.moves[index];
    return [this.rounds.get(round), this.moves.findLastIndex((move) => move.round === round) + 1];
  }

  /** The game after that move, in the shape that the live table's parts draw. */
  gameAt(index) {
    const { setup, result } = this.replay;
    const move = this.moves[index];
    return {
      setup,
      round: move.round,
      players: setup.players.map((name, place) => ({ seat: place + 1, name, score: move.scores[place], score_guessed: this.replay.steps[index].guessed_scores.includes(place + 1) })),
      verdict: move,
      fouls: [],
      result: move.game_result ?? (index === this.last ? result : null),
    };
  }

  tilesAt(index) {
    return this.replay.tiles.filter((laid) => laid.first_step <= index && index <= laid.last_step).map((laid) => laid.tile);
  }

  /** A draw or a pass changes nothing in the picture, so it shows the photo of the play before it. */
  pictureAt(index) {
    const [first] = this.roundAround(index);
    const step = this.replay.steps.slice(first, index + 1).findLast(({ move, picture }) => picture !== null || move.kind === "play");
    return step?.picture ?? null;
  }
}
