"""Picks out the new tiles that are plays, puts them in order, and logs a ruling on each."""

from dataclasses import replace
from math import dist
from operator import mul

from referee.geometry import middle_of, overlaps, side_by_side, touches
from referee.live.watching import groups, trains
from referee.live.watching.board import Board, Trial
from referee.live.watching.fouls import (
    LATEST_SECONDS,
    Evidence,
    evidence_of_foul,
    is_available,
    rests_on_the_unseen,
)
from referee.live.watching.history import History
from referee.live.watching.missing_link import mend_the_link, missing_link
from referee.live.watching.moment import Moment
from referee.live.watching.order import put_in_order
from referee.live.watching.played_past import follow_past_a_foul, follow_the_turn
from referee.live.watching.questions import Questions
from referee.live.watching.scene import Seen
from referee.rules import Grid, Phase, Play, Train
from referee.values import Tile

# A possible foul holds up the plays after it for this long at most.
HOLD_SECONDS = 2.0
TOGETHER_SECONDS = 0.8
WINNING_VIEWS = 3
LEAST_OTHER_READING = 0.002
# A tile that lies apart starts the Mexican train once it has lain so for this long, this near the middle.
APART_SECONDS = 0.8
AMONG_THE_HANDS_SHARE = 0.7
RUN_SECONDS, RUN_GAP_HALVES = 1.6, 6.6


class Plays:
    def __init__(self, questions: Questions) -> None:
        self.history = History()
        self._questions = questions
        self._passed_over: dict[int, Tile] = {}
        """The tracks that were judged to be no move, as they were read. The line may grow up to one."""
        self.pending: list[Seen] = []
        """Those that seem to be moves, and have not been ruled on."""

    def rule_on_new(self, moment: Moment, found: bool = False) -> None:
        """With `found`, the tiles lay there before the referee looked."""
        self.pending = []
        while moment.game.phase is Phase.PLAYING and (moment.now.laid or moment.now.fouls):
            board, tiles = moment.board, self.unplayed(moment)
            if follow_past_a_foul(moment, board, list(filter(self.is_new, tiles)), self._questions):
                continue
            if not moment.now.laid:
                break
            trials = {seen: trial for seen in tiles if (trial := board.trial(seen))}
            moves = {s: t for s, t in trials.items() if found or self._is_a_move(moment, s, tiles, trials)}
            self.pending = list(moves)
            if not (self._rule_on_first(moment, moves, tiles, found) or self._bridge(moment, board, tiles)):
                break

    def unplayed(self, moment: Moment) -> list[Seen]:
        """Each at its best reading. A laid tile on the move is left out until it is found again."""
        links, tiles = moment.links, []
        hidden = {s.tile for s in links.seen.values() if s.sighting.hidden}
        lost = {entry.ruling.tile for entry in moment.now.laid if entry.id not in links.seen}
        for seen in links.unplayed:
            if answered := self._questions.answered(seen):
                tiles.append(answered)
            elif is_available(moment, seen.faces):
                tiles.append(seen)
            elif seen.tile not in hidden and not (seen.tile in lost and seen.is_just_laid):
                likely = (g for g in seen.sighting.alternatives if g.confidence > LEAST_OTHER_READING)
                faces = next((g.faces for g in likely if is_available(moment, g.faces)), seen.faces)
                tiles.append(seen.read_as(faces, unsure=True))
        return tiles

    def pass_over_the_rest(self, moment: Moment) -> None:
        unplayed = moment.links.unlinked
        waiting = {s.id for s in unplayed if any(s.id == p.id or groups.touching(s, p) for p in self.pending)}
        kept = {track: tile for track, tile in self._passed_over.items() if track in moment.scene.tiles}
        self._passed_over = kept | {s.id: s.tile for s in unplayed if s.id not in waiting and not s.is_faint}

    def take_up(self, tiles: list[Seen]) -> None:
        for seen in tiles:
            self._passed_over.pop(seen.id, None)

    def is_new(self, seen: Seen) -> bool:
        return self._passed_over.get(seen.id) != seen.tile and not seen.is_faint

    def rule_on(self, moment: Moment, seen: Seen, trial: Trial, played_past: bool = False) -> bool:
        """Log it, unless it is a foul that there is not evidence enough to call."""
        if trial.legal or self._questions.answered(seen):
            return self.log(moment, seen, trial)
        if mend_the_link(moment, seen, trial):
            return True
        standing = replace(trial, play=replace(trial.play, overruled=True))
        if rests_on_the_unseen(moment, seen, trial.play):
            return self.log(moment, seen, standing)
        evidence = evidence_of_foul(moment, seen, trial.play)
        if evidence is Evidence.ENOUGH:
            return self.log(moment, seen, trial)
        if played_past and (evidence is Evidence.DOUBTFUL or moment.age_of(seen) > HOLD_SECONDS):
            return self.log(moment, seen.read_as(seen.faces, unsure=True), standing)
        if evidence is Evidence.DOUBTFUL and not seen.is_faint:
            self._questions.which_tile(moment, seen)
        return False

    def log(self, moment: Moment, seen: Seen, trial: Trial, order_guessed: bool = False) -> bool:
        writer, play, guessed = moment.writer, trial.play, False
        rivals: dict[Train | None, Play] = {}
        odds = list(
            map(mul, moment.seating.likelihoods(seen.sighting.reach), trains.seat_odds(moment, trial))
        )
        if play.seat and not play.found:
            laid = seen.tile if trial.legal or play.overruled else None
            seat, guessed = self.history.likeliest_seat(moment.now, odds, laid)
            if trial.legal and follow_the_turn(moment, seat, guessed, self._questions):
                return True
            play, guessed = replace(play, seat=seat), guessed or order_guessed
            if trial.legal and moment.board.has_trains:
                if ways := trains.ways_for(moment, trial, seat):
                    trial, play = ways[0], ways[0].play
                else:
                    play = replace(trains.by_where_it_points(moment, trial), seat=seat, overruled=True)
                on_tips = (way.play for way in ways if way.firm and way.play.contact != play.contact)
                rivals = {trains.train_of(moment, each): each for each in (play, *on_tips)}
            for skip in moment.game.skips_before(seat):
                writer.act(skip)
            if trial.legal and not moment.now.laid and not moment.game.apply(play).ruling.legal:
                play = replace(play, overruled=True)  # Nobody is called on an arm for leading out of turn.
        pixels, unsure = moment.scene.in_pixels(trial.pose), seen.sighting.unsure
        entry = writer.act(play, pixels, unsure=unsure, seat_guessed=guessed, order_guessed=order_guessed)
        seen = seen.aligned_with(moment.scene.on_table(entry.pose or pixels))
        moment.links.link(entry.id, seen)
        if entry.is_laid and entry.join and len(moment.now.laid) == 2:
            moment.links.turn_toward(moment.now.laid[0], entry.join.half, seen)
        later = (
            s
            for s in moment.links.unplayed
            if s.since > seen.since - TOGETHER_SECONDS * bool(s.sighting.reach)
        )
        self.take_up([s for s in later if groups.touching(s, seen)])
        self.history.record(entry, odds)
        if entry.ruling.seat:
            if entry.is_laid:
                put_in_order(moment, self.history)
                trains.rename(moment)
            self.history.mend(writer)
            if seen.sighting.reach:
                moment.seating.remember(entry.ruling.seat, seen.sighting.reach, guessed)
        if unsure and not play.found:
            self._questions.was_it(moment, entry, seen)
        if len(rivals) > 1:
            self._questions.which_train(moment, entry, rivals)
        if play.overruled and trial.legal and play.contact:
            self._questions.was_it_open(moment, entry)
        return True

    # Which tiles are moves, and in what order

    def _is_a_move(self, moment: Moment, seen: Seen, tiles: list[Seen], trials: dict[Seen, Trial]) -> bool:
        trial = trials[seen]
        if _may_be_a_pattern(moment, seen):
            return bool(self._played_on_by(moment, seen, tiles))
        if trial.legal and trial.firm:
            return not (seen.id in self._passed_over and (seen.is_faint or seen.sighting.hidden))
        if _is_in_a_hand(moment, seen, tiles, trials):
            return False
        # A train that starts apart has nothing against its first half.
        against = (t for each in tiles if each is not seen for t in touches(trial.pose, each.pose))
        if trial.play.train and any(touch.firm and not touch.half for touch in against):
            return False
        is_among_the_hands = moment.scene.off_centre([seen.pose]) > AMONG_THE_HANDS_SHARE
        if trial.play.train and (is_among_the_hands or (seen.sighting.hidden and not seen.sighting.reach)):
            return bool(self._played_on_by(moment, seen, tiles))
        return bool(self._played_on_by(moment, seen, tiles)) or (
            self.is_new(seen) and (trial.legal or trial.firm)
        )

    def _played_on_by(self, moment: Moment, seen: Seen, tiles: list[Seen]) -> Seen | None:
        """A later tile that is plain and fits it, or a doubtful one that has been played on in its turn."""
        for other in (each for each in tiles if each.since > seen.since):
            if moment.matching(other, seen) or _can_only_follow(moment, other, seen):
                is_plain = self.is_new(other) and not _may_be_a_pattern(moment, other)
                if is_plain or (other.sighting.unsure and self._played_on_by(moment, other, tiles)):
                    return other
        return None

    def _rule_on_first(
        self, moment: Moment, moves: dict[Seen, Trial], tiles: list[Seen], found: bool
    ) -> bool:
        """In the order that they came. But a tile is a foul only if no other order makes it legal."""
        unhidden = [
            seen for seen in moves if not seen.sighting.hidden or not moment.can_wait or moves[seen].legal
        ]
        for seen in sorted(
            unhidden, key=lambda each: (each.since, not moves[each].legal, not moves[each].firm)
        ):
            trial = moves[seen]
            if not trial.legal and self._becomes_legal(seen, moment.board, tiles):
                continue
            if trial.play.train and moment.can_wait and moment.age_of(seen) < _wait_apart(moment, seen):
                continue
            if found:
                return self.log(moment, seen, trains.as_found(moment, trial))
            if trial.legal and _wins_at_a_glance(moment, seen, trial):
                break
            if trial.legal:
                return self.log(moment, seen, trial, self._is_order_guessed(moment, seen, moves))
            later = any(other.since > seen.since and moves[other].legal for other in moves)
            # A play elsewhere does not show that a plain patch is a tile.
            played_past = (later and not seen.may_be_a_back) or bool(self._played_on_by(moment, seen, tiles))
            if self.rule_on(moment, seen, trial, played_past):
                return True
            if moment.can_wait and moment.age_of(seen) <= HOLD_SECONDS:
                break
        return False

    def _is_order_guessed(self, moment: Moment, seen: Seen, moves: dict[Seen, Trial]) -> bool:
        """Whether it came unwatched, along with another that could as well have been first."""
        last = (
            moment.links.seen.get(moment.now.laid[-1].id) if moment.now.laid[-1].seen.order_guessed else None
        )
        rivals = [other for other, trial in moves.items() if other is not seen and trial.legal]
        together = [other for other in (*rivals, last) if other and not other.sighting.reach]
        return not seen.sighting.reach and any(abs(o.since - seen.since) < 1 for o in together)

    def _becomes_legal(self, foul: Seen, board: Board, tiles: list[Seen]) -> bool:
        rest = [seen for seen in tiles if seen is not foul and self.is_new(seen)]
        while legal := next(((s, t) for s in rest if (t := board.trial(s)) and t.legal), None):
            rest.remove(legal[0])
            board = board.with_tile(legal[1].play, legal[1].pose)
            if (trial := board.trial(foul)) and trial.legal:
                return True
        return False

    def _bridge(self, moment: Moment, board: Board, tiles: list[Seen]) -> bool:
        """Enter a tile that the reader cannot see, once the line has been carried on beyond it."""
        tiles = [seen for seen in tiles if not seen.may_be_a_pattern]
        for seen in (each for each in tiles if not moment.can_wait or moment.age_of(each) > APART_SECONDS):
            later = (other for other in tiles if other.since > seen.since and moment.matching(other, seen))
            beyond = next((o for o in later if self.is_new(o) or self._played_on_by(moment, o, tiles)), None)
            is_on_another = any(pose and overlaps(seen.pose, pose) for pose in board.poses)
            follows = any(other.since < seen.since and moment.matching(other, seen) for other in tiles)
            is_adrift = not (seen.is_faint or seen in self.pending or is_on_another or follows)
            if (
                (beyond or _was_laid_alone(moment, seen, tiles))
                and is_adrift
                and not _is_in_a_hand(moment, seen, tiles, {})
            ):
                unseen = missing_link(moment.scene, board, seen, beyond)
                if (
                    unseen
                    and (beyond or is_available(moment, unseen.faces))
                    and (trial := board.trial(unseen))
                ):
                    self.take_up([seen])
                    return self.log(moment, unseen, trial)
        return False


def _may_be_a_pattern(moment: Moment, seen: Seen) -> bool:
    """A dotted cloth can pass for a doubtful tile, but no hand has just left it there."""
    is_fresh = moment.was_laid(seen) and moment.age_of(seen) < HOLD_SECONDS
    is_a_copy = not (moment.was_laid(seen) or is_available(moment, seen.faces))
    return (seen.may_be_a_pattern or is_a_copy) and moment.can_wait and not is_fresh


def _can_only_follow(moment: Moment, later: Seen, seen: Seen) -> bool:
    """Whether a hand laid it against this tile, whose pips are in doubt, and against nothing in the log."""
    were_laid = seen.sighting.unsure and seen.sighting.reach and later.sighting.reach
    between = touches(later.pose, seen.pose) if were_laid else []
    return bool(between) and not side_by_side(between) and not moment.board.trial(later)


def _wins_at_a_glance(moment: Moment, seen: Seen, trial: Trial) -> bool:
    """A win is announced with some noise, so it waits for a glint to pass."""
    is_fresh = moment.can_wait and seen.sighting.views < WINNING_VIEWS and moment.age_of(seen) < HOLD_SECONDS
    return is_fresh and moment.game.apply(trial.play).game.winners is not None


def _wait_apart(moment: Moment, seen: Seen) -> float:
    """It may be the end of a run, of which a tile or two are still under the hand."""
    before = (each for each in moment.links.seen.values() if abs(seen.since - each.since) < RUN_SECONDS)
    is_in_a_run = any(dist(middle_of(each.pose), middle_of(seen.pose)) < RUN_GAP_HALVES for each in before)
    return LATEST_SECONDS if is_in_a_run and seen.sighting.reach else APART_SECONDS


def _was_laid_alone(moment: Moment, seen: Seen, tiles: list[Seen]) -> bool:
    """Whether an arm left it a moment ago, with no other loose tile near."""
    is_plain = seen.sighting.reach and not (seen.sighting.unsure or seen.sighting.hidden)
    is_alone = not any(each is not seen and not each.is_faint and groups.near(each, seen) for each in tiles)
    return bool(is_plain) and is_alone and APART_SECONDS < moment.age_of(seen) < 2 * HOLD_SECONDS


def _is_in_a_hand(moment: Moment, seen: Seen, tiles: list[Seen], trials: dict[Seen, Trial]) -> bool:
    """Hands are turned up in a row or a heap, which may come to touch the layout."""
    lead = moment.board.poses[0] if len(moment.now.laid) == 1 else None
    if lead and side_by_side(touches(seen.pose, lead)) and not isinstance(moment.game.layout, Grid):
        return True
    others = (each for each in tiles if each is not seen and not (each.is_faint or each.sighting.hidden))
    others = (
        each for each in others if not seen.sighting.reach or each.since < seen.since + TOGETHER_SECONDS
    )
    loose = (each for each in others if not (each in trials and trials[each].legal))
    return any(groups.touching(each, seen) and not moment.matching(each, seen) for each in loose)
