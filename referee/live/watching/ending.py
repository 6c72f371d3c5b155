"""How a round ends when nobody says so: by the count, by hands turned up, or by the shuffle."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from referee.live.watching import groups
from referee.live.watching.hands import Hands, hands_of
from referee.live.watching.history import History, makes_a_foul
from referee.live.watching.moment import Moment
from referee.live.watching.scene import Seen
from referee.records.events import Entry
from referee.rules import Action, Blocked, Drawing, EndRound, Game, Out, Phase, Shows
from referee.values import Tile

# Where nobody knows how many tiles a hand has, it is counted once no more have been turned up for this long.
HANDS_STILL_SECONDS = 1.0
# A player who might have drawn, and might be blocked like the rest, gets this long to show a hand too.
LAST_HAND_SECONDS = 8.0
# Counts rest on seats that may have been mistaken, so they may be out by this many tiles.
COUNT_SLACK_TILES = 1
DRAWN_AT_ONCE = 3


class Ending:
    """Follows the hands that have been turned up since the last tile was laid."""

    def __init__(self, history: History, lay_apart: Sequence[Tile] = (), was_watched: bool = False) -> None:
        self._history = history
        self._was_watched = was_watched
        """An arm was seen to lay the last tile."""
        self._lay_apart = Counter(lay_apart)
        """What lay face up during play: open hands, and tiles left at the side."""
        self._shown: Hands = {}
        self._lying: Hands = {}
        self._unsure = False
        self._drawn = False
        """The new tiles lie beside old ones, so they may have been drawn into an open hand."""
        self._changed_at = 0.0

    def watch(self, moment: Moment, tiles: Sequence[Seen]) -> None:
        """Count the hands, and end the round if they leave no doubt that it is over."""
        game, writer = moment.game, moment.writer
        if game.phase not in (Phase.PLAYING, Phase.COUNTING):
            # Once hands are on the counted tiles, those are being turned face down.
            is_plain = not any(seen.sighting.hidden for seen in tiles)
            if (
                is_plain
                and self._count(moment, tiles)
                and self._differs_from_the_log(game)
                and reopen(moment)
            ):
                self.watch(moment, tiles)
            return
        self._count(moment, tiles)
        hands = _seated_as_in_the_log(moment, self._shown)
        if _could_play(game, hands):
            _give_the_last_play(moment, self._history, hands)
        end = _end_shown_by(game := moment.game, hands)
        if end is None or writer.state.turned_down == len(writer.now.laid):
            return
        if isinstance(end, Out) and not game.variant.any_pack and _holds_a_foul(moment, end.seat, hands):
            return
        if game.phase is Phase.PLAYING and end != writer.state.proposal:
            writer.propose(end)
        wait = _seconds_to_wait(game, end, hands)
        if wait is None or (self._drawn and game.phase is Phase.PLAYING):
            return
        at = moment.scene.snapshot.at
        if at >= self._changed_at + max(wait, HANDS_STILL_SECONDS) if at else wait <= HANDS_STILL_SECONDS:
            self._weigh_the_counts(moment, hands)
            _log_the_end(moment, _end_shown_by(moment.game, hands), hands, self._unsure)

    def settle(self, moment: Moment, cleared: bool = True) -> None:
        """No more will be shown, so score the round with what is known, if it seems to have ended.

        A table that has been `cleared` after a watched play bears out a count of zero, guessed or not.
        """
        game, writer = moment.game, moment.writer
        if game.phase not in (Phase.PLAYING, Phase.COUNTING):
            return
        hands = _seated_as_in_the_log(moment, self._shown)
        _give_the_last_play(moment, self._history, hands)
        if cleared or hands:
            self._weigh_the_counts(moment, hands)
        end = _end_shown_by(game := moment.game, hands) or _blocked_but_for_one_hand(game, hands)
        is_borne_out = (end and not self._drawn) or (cleared and self._was_watched)
        end = end or writer.state.proposal
        end = end if is_borne_out else _unguessed(moment, end)
        if end is None and game.phase is Phase.PLAYING:
            return
        # Hands that lay open all along were never turned up, but they are still the hands.
        hands = _seated_as_in_the_log(moment, self._lying | self._shown)
        end = _end_shown_by(game, hands) or end
        _log_the_end(moment, end, hands, self._unsure)
        if moment.game.phase is Phase.COUNTING:
            writer.act(EndRound())

    def _weigh_the_counts(self, moment: Moment, hands: Hands) -> None:
        """The tiles that are left say how many each seat has laid. A last player who shows none is out."""
        if self._was_watched and moment.game.phase is Phase.PLAYING:
            self._history.mend(moment.writer, {seat: len(tiles) for seat, tiles in hands.items()})

    def _count(self, moment: Moment, tiles: Sequence[Seen]) -> bool:
        """Whether the hands changed. They only grow: a tile that goes is being missed, or cleared away."""
        game = moment.game
        tiles = _within_the_set(game, [seen for seen in tiles if not seen.is_faint])
        before = Counter() if game.variant.open_hands else self._lay_apart.copy()
        turned_up = []
        for seen in tiles:
            before[seen.tile] -= 1
            if before[seen.tile] < 0:
                turned_up.append(seen)
        # Tiles that were not dealt may lie joined like a game, right beside a hand.
        joined = (
            s
            for s in tiles
            if any(o is not s and o not in turned_up and moment.matching(o, s) for o in tiles)
        )
        left_out = {*joined, *(seen for seen in tiles if seen.sighting.hidden)} if turned_up else set()
        plain = (seen for seen in tiles if seen in turned_up or seen not in left_out)
        beside = [seen for seen in plain if any(groups.near(seen, other) for other in turned_up)]
        self._lying = _grown(self._lying, hands_of(moment, tiles))
        shown = _grown(self._shown, in_view := hands_of(moment, beside))
        if shown is in_view:
            self._unsure = any(seen.sighting.unsure for seen in beside)
            # One old tile among many new ones stood in a rack, and passed for a lying one.
            old = len(beside) - len(turned_up)
            is_open = (
                old > 1 or (old and len(turned_up) <= DRAWN_AT_ONCE) or game.round.last_seat in self._lying
            )
            self._drawn = bool(old and is_open) and game.variant.drawing is not Drawing.NEVER
        changed, self._shown = shown != self._shown, shown
        if changed:
            self._changed_at = moment.scene.snapshot.at or 0
        return changed

    def _differs_from_the_log(self, game: Game) -> bool:
        """Whether the round was scored too soon. Where nobody draws, more tiles are the undealt ones."""
        logged = Counter(tile for hand in game.hands for tile in hand or ())
        shown = Counter(tile for hand in self._shown.values() for tile in hand)
        could_be_more = game.variant.drawing is not Drawing.NEVER or bool(game.missing_hands)
        is_more = shown.total() > logged.total() > 0
        return shown != logged and (could_be_more if is_more else shown.total() == logged.total())


def reopen(moment: Moment) -> bool:
    """Strike out an end of the round that was only inferred from pictures. False if there is none."""
    ending: list[Entry] = []
    for entry in moment.now.entries_back():
        if entry.is_laid:
            break
        if entry.counts and isinstance(entry.action, Out | Blocked | Shows | EndRound):
            if not entry.from_camera:
                return False
            ending.append(entry)
    for entry in ending:
        moment.writer.undo(entry.id)
    return bool(ending)


def _within_the_set(game: Game, tiles: Sequence[Seen]) -> list[Seen]:
    """No more of each than are left to hold. Of two that read alike, the plainer is believed."""
    left = Counter([*game.unseen, *(tile for hand in game.hands for tile in hand or ())])
    kept = []
    for seen in sorted(tiles, key=lambda each: (each.sighting.unsure, -each.sighting.confidence)):
        if left[seen.tile]:
            left[seen.tile] -= not game.variant.any_pack
            kept.append(seen)
    return [seen for seen in tiles if seen in kept]


def _holds_a_foul(moment: Moment, seat: int, hands: Hands) -> bool:
    """Whether it has yet to lay or show a tile that was called as a foul."""
    unseen = set(moment.game.unseen).difference(*hands.values())
    entries = takewhile(lambda entry: entry.round == moment.now.round, moment.now.entries_back())
    fouls = (e for e in entries if not (e.ruling.legal or e.undone or e.seen.unsure or e.seen.seat_guessed))
    return any(e.ruling.seat == seat and e.ruling.tile in unseen for e in fouls)


def _unguessed(moment: Moment, end: Out | Blocked | None) -> Out | Blocked | None:
    """A count of zero ends nothing by itself if it rests on guessed seats."""
    if not isinstance(end, Out):
        return end
    own = [entry for entry in moment.now.laid if entry.ruling.seat == end.seat]
    dealt = moment.now.find(moment.now.laid[0].id)[0].game.held[end.seat - 1]
    is_sure = own and not own[-1].seen.seat_guessed and sum(not e.seen.seat_guessed for e in own) >= dealt
    return end if is_sure or not any(entry.seen.seat_guessed for entry in own) else None


def _grown(before: Hands, now: Hands) -> Hands:
    return now if sum(map(len, now.values())) >= sum(map(len, before.values())) else before


def _seated_as_in_the_log(moment: Moment, hands: Hands) -> Hands:
    """With no arms to go by, the first to play was called seat 1, wherever they sit."""
    game, laid = moment.game, moment.now.laid
    empty = [seat for seat in game.seats if seat not in hands]
    guessed = all(entry.seen.seat_guessed for entry in laid if entry.ruling.seat)
    if not (guessed and len(empty) == 1 and game.round.emptied):
        return hands
    turn = game.round.emptied - empty[0]
    return {(seat - 1 + turn) % len(game.seats) + 1: tiles for seat, tiles in hands.items()}


def _give_the_last_play(moment: Moment, history: History, hands: Hands) -> None:
    """If its seat was a guess, it goes to the only player with no hand to show, who has gone out."""
    game, last = moment.game, moment.now.laid[-1] if moment.now.laid else None
    empty = [seat for seat in game.seats if seat not in hands]
    if last and last.seen.seat_guessed and last.ruling.seat in hands and len(empty) == 1:
        could_be_out = game.held[empty[0] - 1] <= 1 + COUNT_SLACK_TILES
        if could_be_out and not makes_a_foul(moment.writer, last, empty[0]):
            moment.writer.revise(last.id, seat=empty[0], seat_guessed=False)
            history.settle(last, empty[0])


def _end_shown_by(game: Game, hands: Hands) -> Out | Blocked | None:
    """A hand with a tile that fits rules out a block, and a hand of the last player's rules out an out."""
    if game.round.ending:
        return Out(game.round.ending.out) if game.round.ending.out else Blocked()
    last = game.round.last_seat
    if not hands or last is None:
        return None
    stuck = not _could_play(game, hands)
    if len(hands) == len(game.seats):
        drawn_dry = (
            len(game.layout.tiles) + sum(map(len, hands.values())) >= game.variant.pack() - COUNT_SLACK_TILES
        )
        draws_on = game.variant.open_hands and game.variant.drawing is not Drawing.NEVER and not drawn_dry
        return Blocked() if stuck and not draws_on else None
    if last in hands:
        return None
    if game.round.emptied == last:
        return Out(last)
    all_the_rest = len(hands) == len(game.seats) - 1
    return Out(last) if all_the_rest and not stuck and game.held[last - 1] <= COUNT_SLACK_TILES else None


def _blocked_but_for_one_hand(game: Game, hands: Hands) -> Blocked | None:
    """The last hand was never seen, so the score will be incomplete, and can be finished later."""
    lacks_one = len(hands) == len(game.seats) - 1 > 1 and game.round.last_seat in hands
    return Blocked() if lacks_one and not _could_play(game, hands) else None


def _could_play(game: Game, hands: Hands) -> bool:
    layout = game.layout.with_only(game.due_ends() or game.layout.open_ends)
    return any(layout.fits(tile) for hand in hands.values() for tile in hand if not tile.wild)


def _seconds_to_wait(game: Game, end: Out | Blocked, hands: Hands) -> float | None:
    """How long to wait for more to be turned up. None while a hand that counts is missing or short."""
    out = end.seat if isinstance(end, Out) else None
    needed = [seat for seat in game.variant.hands_that_count(game, out) if game.hands[seat - 1] is None]
    if any(seat not in hands for seat in needed) or not hands:
        return None
    if any(len(tiles) < game.held[seat - 1] - COUNT_SLACK_TILES for seat, tiles in hands.items()):
        return None
    # By the count there is one more tile, which may be under its owner's hand.
    if out and game.held[out - 1] > 0 and game.phase is Phase.PLAYING:
        return LAST_HAND_SECONDS
    if game.variant.drawing is Drawing.NEVER:
        exact = all(len(tiles) == game.held[seat - 1] for seat, tiles in hands.items())
        return 0 if exact else LAST_HAND_SECONDS
    might_be_blocked = out is not None and game.phase is Phase.PLAYING and not _could_play(game, hands)
    # An open hand may be about to draw the last tile.
    lying = len(game.layout.tiles) + sum(map(len, hands.values()))
    might_draw = out is None and game.variant.open_hands and lying < game.variant.pack()
    return LAST_HAND_SECONDS if might_be_blocked or might_draw else HANDS_STILL_SECONDS


def _log_the_end(moment: Moment, end: Out | Blocked | None, hands: Hands, unsure: bool) -> None:
    actions: list[Action] = [end] if end and moment.game.phase is Phase.PLAYING else []
    out = end.seat if isinstance(end, Out) else None
    actions += [Shows(seat, tiles) for seat, tiles in hands.items() if seat != out]
    for action in actions:
        ruling = moment.game.apply(action).ruling
        # Nobody is accused on a count: a hand that the rules would refuse has been misread or misplaced.
        if ruling.legal and moment.game.phase in (Phase.PLAYING, Phase.COUNTING):
            moment.writer.act(action, unsure=unsure and isinstance(action, Shows))
