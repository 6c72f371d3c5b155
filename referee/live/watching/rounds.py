"""From one round to the next: the lead, the plays, the end, the shuffle, and the lead again."""

from itertools import islice
from math import dist

from referee.geometry import middle_of
from referee.live.watching.board import JOINED_HALVES, Board
from referee.live.watching.changes import follow_changes
from referee.live.watching.ending import Ending, reopen
from referee.live.watching.missing_link import missing_engine
from referee.live.watching.moment import Moment
from referee.live.watching.opening import Opening, find_opening, may_be_racked, outranks
from referee.live.watching.plays import Plays
from referee.live.watching.scene import Seen
from referee.live.watching.suspects import Suspects
from referee.live.watching.trains import as_found
from referee.rules import Game, NextRound, Phase
from referee.values import Tile

# Shares of the layout that are out of place.
DISTURBED_SHARE = 0.4
CLEARED_SHARE = 0.75
GONE_SHARE = 0.2
"""The rest may only be hidden, by the face-down tiles that cover it."""
HIDDEN_SECONDS = 4.0
SHUFFLE_SECONDS = 2.0


class Rounds:
    def __init__(self, plays: Plays) -> None:
        self._plays, self._suspects = plays, Suspects()
        self._round: tuple[str, int] | None = None
        self._cleared = False
        """The layout in the log is no longer on the table."""
        self._whole_at = 0.0
        self._with_the_layout: set[int] = set()
        self._leftovers: set[int] = set()
        """Tracks from the last round, which cannot lead the next."""
        self._lay_apart: list[Tile] = []
        self._ending, self._ending_follows = Ending(plays.history), ("", 0)

    def follow(self, moment: Moment) -> None:
        was_watching = self._note_the_round(moment)
        laid, at = moment.now.laid, moment.scene.snapshot.at or 0
        in_place, hidden = _census(moment)
        gone = len(laid) - in_place - hidden
        whole = in_place >= max(2, (1 - DISTURBED_SHARE) * len(laid))
        # Once it is cleared, it may be being put together again, or two of its tiles may meet by chance.
        may_be_back = not self._cleared or bool(moment.links.found_again)
        if len(laid) < 2 or whole or (in_place > (1 - CLEARED_SHARE) * len(laid) and may_be_back):
            self._whole_at = at
        disturbed = gone >= max(2, DISTURBED_SHARE * (gone + in_place)) or (self._cleared and not whole)
        covered = at > self._whole_at + HIDDEN_SECONDS
        # A line that is only slid seems gone too, until its tiles are found again.
        has_lasted = moment.scene.is_photo or at > self._whole_at + SHUFFLE_SECONDS
        if len(laid) < 2 or not (disturbed or covered) or self._is_played_on(moment):
            self._play_on(moment, was_watching)
        elif (self._cleared or in_place <= (1 - CLEARED_SHARE) * len(laid)) and has_lasted:
            if gone >= GONE_SHARE * len(laid) and not self._cleared:
                self._cleared = True
                self._ending_now(moment).settle(moment)
            if self._begin_the_next(moment):
                self._play_on(moment, was_watching=True)
        if moment.is_last:
            self._ending_now(moment).settle(moment, cleared=self._whole_at < at)
            if self._whole_at < at and _was_won_in_mid_round(moment):
                moment.writer.stop(abandon=False)

    def _note_the_round(self, moment: Moment) -> bool:
        """Somebody may tap for the next round, or a new game, while the last one still lies on the table."""
        before, self._round = self._round, (moment.writer.sheet.start.game, moment.now.round)
        if before not in (None, self._round):
            self._leftovers, self._cleared = self._with_the_layout, False
            self._plays.history.forget()
            self._suspects.forget()
        return before == self._round or moment.now.length > 0

    def _play_on(self, moment: Moment, was_watching: bool) -> None:
        plays, self._cleared = self._plays, False
        if moment.game.phase is Phase.PLAYING:
            self._suspects.call_those_put_right(moment, plays.log)
        follow_changes(moment)
        if moment.game.phase is not Phase.PLAYING and self._is_played_on(moment):
            reopen(moment)
        plays.rule_on_new(moment)
        self._suspects.note(moment, plays.pending)
        if moment.game.phase is Phase.PLAYING and not plays.pending:
            self._open(moment, was_watching)
        if not moment.now.laid:
            self._lay_apart = [seen.tile for seen in moment.links.unlinked if not seen.sighting.hidden]
            return
        others = [
            seen for seen in moment.links.unplayed if seen.id not in {each.id for each in plays.pending}
        ]
        if len(moment.now.laid) > 1:
            self._with_the_layout = set(moment.scene.tiles)
            ending = self._ending_now(moment)
            # What is turned up once the layout is being swept away belongs to the next deal.
            if not plays.pending and self._whole_at == (moment.scene.snapshot.at or 0):
                ending.watch(moment, others)
        plays.pass_over_the_rest(moment)
        self._lay_apart = [seen.tile for seen in others]

    def _open(self, moment: Moment, was_watching: bool) -> None:
        """Lay the lead, or move the game to where it is really being played."""
        lying = {entry.id for entry in (*moment.now.laid, *moment.now.fouls)}
        logged = list(islice((entry for entry in moment.now.entries_back() if entry.id in lying), len(lying)))
        tiles = [seen for seen in self._plays.unplayed(moment) if seen.id not in self._leftovers]
        if len(logged) > 1 and not any(self._plays.is_new(seen) for seen in tiles):
            return
        fresh = moment.now.find(logged[-1].id)[0].game if logged else moment.game
        opening = find_opening(moment, fresh, tiles)
        if opening is None or (logged and not outranks(moment, opening)):
            return
        for entry in logged:
            moment.writer.take_back(entry.id)
            moment.links.unlink(entry.id)
        self._lay(moment, opening, was_watching)

    def _lay(self, moment: Moment, opening: Opening, was_watching: bool) -> None:
        plays, lead = self._plays, opening.tiles[0]
        # Up to a turn each may be played between two views. More, or any before the first, were not watched.
        found = not lead.sighting.reach and opening.came_together > 1 + was_watching * len(moment.game.seats)
        plays.take_up(opening.tiles)
        # A 0-0 may have nothing on it to see.
        lead = missing_engine(moment.scene, moment.board, lead) or lead
        if trial := moment.board.trial(lead):
            if found:
                plays.log(moment, lead, as_found(moment, trial))
            else:
                plays.rule_on(moment, lead, trial, played_past=len(opening.tiles) > 1)
            plays.rule_on_new(moment, found)

    def _begin_the_next(self, moment: Moment) -> bool:
        """Only with its lead, so that the score stays up, and a blocked view harms nothing."""
        writer, fresh = moment.writer, _next_round(moment.game)
        tiles = [seen for seen in moment.scene.tiles.values() if seen.id not in self._with_the_layout]
        tiles, racked = [seen for seen in tiles if not seen.sighting.hidden], set[int]()
        while (opening := find_opening(moment, fresh, tiles)) and may_be_racked(moment, opening):
            racked |= {seen.id for seen in opening.tiles}
            tiles = [seen for seen in tiles if seen.id not in racked]
        trial = opening and Board(fresh).trial(opening.tiles[0])
        if not (opening and trial) or not (trial.legal or moment.game.winners is None):
            return False
        if _is_the_old_layout(moment, opening.tiles):
            return False
        self._with_the_layout |= racked
        self._ending_now(moment).settle(moment)
        if _was_won_in_mid_round(moment):
            writer.stop(abandon=False)
        elif moment.game.winners is None:
            writer.act(NextRound())
        if moment.game.winners is not None or moment.now.unconfirmed_win:
            start = writer.sheet.start
            writer.start(moment.game.variant, start.players, start.team_names, start.classroom)
        moment.links.forget(moment.scene, moment.now)
        self._note_the_round(moment)
        return True

    def _is_played_on(self, moment: Moment) -> bool:
        """Whether a new tile is legal on what is left: people lift the middle of a line to make room."""
        now = moment.now
        new = [
            seen for seen in moment.links.unplayed if self._plays.is_new(seen) and not seen.sighting.hidden
        ]
        if not (new and now.laid):
            return False
        last = next(each for each in now.back() if each.entry and each.entry.id == now.laid[-1].id)
        lying = (moment.links.seen.get(entry.id) for entry in now.laid)
        poses = (
            s.pose if s and s.id in self._with_the_layout and not s.sighting.hidden else None for s in lying
        )
        trials = map(Board(last.game, tuple(poses)).trial, new)
        return any(trial and trial.legal and trial.firm for trial in trials)

    def _ending_now(self, moment: Moment) -> Ending:
        """Each tile that is laid begins the count of shown hands again."""
        laid = moment.now.laid
        follows = (moment.writer.sheet.start.game, laid[-1].id if laid else 0)
        if follows != self._ending_follows:
            last = moment.links.seen.get(follows[1])
            self._ending = Ending(
                self._plays.history, self._lay_apart, was_watched=bool(last and last.sighting.reach)
            )
            self._ending_follows = follows
        return self._ending


def _census(moment: Moment) -> tuple[int, int]:
    """How many laid tiles are to be seen beside the one that they joined, and how many are hidden."""
    middles = {
        entry.id: middle_of(pose) for entry in moment.now.laid if (pose := moment.links.poses.get(entry.id))
    }
    in_place, hidden = len(moment.now.laid) - len(middles), 0  # A tapped move has no place to be out of.
    for entry in moment.now.laid:
        if (seen := moment.links.seen.get(entry.id)) and seen.sighting.hidden:
            hidden += 1
        elif seen:
            joined = (
                [entry.join.on] if entry.join and entry.join.on in middles else middles.keys() - {entry.id}
            )
            in_place += any(dist(middles[entry.id], middles[each]) < JOINED_HALVES for each in joined)
    return in_place, hidden


def _was_won_in_mid_round(moment: Moment) -> bool:
    """Nobody sweeps up a round that is not over, unless its last tile won the game, guessed points or not."""
    win, laid = moment.now.unconfirmed_win, moment.now.laid
    return bool(win and laid and win.id == laid[-1].id) and moment.game.phase is Phase.PLAYING


def _is_the_old_layout(moment: Moment, tiles: list[Seen]) -> bool:
    """Whether these only seem new because the line is being moved, and have yet to be found again."""
    hidden = {seen.tile for seen in moment.links.seen.values() if seen.sighting.hidden}
    return len(tiles) > 1 and all(seen.tile in hidden for seen in tiles)


def _next_round(game: Game) -> Game:
    dealt = game.apply(NextRound()).game
    return dealt if dealt.winners is None else Game.new(game.variant, game.names)
