"""What the referee announced, held against what really happened."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from dominoref.cli.events import Event
from dominoref.simulator.script import Placement, RoundEnd, Script, Stance
from referee.rules import Train
from referee.values import Snapshot, Tile

LISTED_FAILURES = 4
LATE_SECONDS = 15.0
"""A ruling that comes later than this is of no use, and counts as missed."""
UNCOVERED_SECONDS = 0.8
"""A tile comes into view this long after it is laid."""


class Fault(StrEnum):
    MISSED = "missed"
    INVENTED = "invented"
    FALSE_FOUL = "false-foul"
    MISSED_FOUL = "missed-foul"
    WRONG_SEAT = "wrong-seat"
    WRONG_TRAIN = "wrong-train"
    WRONG_POINTS = "wrong-points"
    WRONG_ROUND = "wrong-round"


@dataclass(frozen=True)
class Failure:
    variant: str
    seed: int
    move: int
    """The placement, counted through the game; for anything else, the last one before it."""
    at: float
    fault: Fault
    detail: str

    def __str__(self) -> str:
        return (
            f"{self.variant} seed {self.seed} move {self.move} ({self.at:.1f} s): {self.fault}: {self.detail}"
        )


@dataclass(frozen=True)
class Marks:
    """The marks for one game or, added together, for many."""

    games: int = 0
    placements: int = 0
    right: int = 0
    right_at_once: int = 0
    """With no need of a correction."""
    guessed_wrong: int = 0
    """Of the right ones: laid unwatched, with a wrong seat or order that is marked as a guess."""
    fouls: int = 0
    invented: int = 0
    """Rulings on placements that nobody made. Each counts as a placement ruled wrong."""
    rounds: int = 0
    failures: tuple[Failure, ...] = ()

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    @property
    def listing(self) -> list[str]:
        """One game's first failures and its false fouls. The rest mostly follow from the first."""
        listed = [
            str(failure)
            for index, failure in enumerate(self.failures)
            if index < LISTED_FAILURES or failure.fault is Fault.FALSE_FOUL
        ]
        rest = len(self.failures) - len(listed)
        return [*listed, f"    and {rest} more in that game"] if rest else listed

    @property
    def percent_right(self) -> float:
        return 100 * self.right / max(1, self.placements + self.invented)

    @property
    def false_fouls(self) -> int:
        return self._count(Fault.FALSE_FOUL)

    @property
    def missed_fouls(self) -> int:
        return self._count(Fault.MISSED_FOUL)

    @property
    def percent_rounds_right(self) -> float:
        return 100 * (self.rounds - self._count(Fault.WRONG_ROUND)) / max(1, self.rounds)

    def _count(self, fault: Fault) -> int:
        return sum(failure.fault is fault for failure in self.failures)

    def __str__(self) -> str:
        return (
            f"{self.games} games: {self.percent_right:.2f}% of {self.placements} placements ruled right "
            f"({self.right - self.right_at_once - self.guessed_wrong} after a correction, "
            f"{self.guessed_wrong} only as marked guesses), "
            f"{self.false_fouls} false fouls, {self.missed_fouls} of {self.fouls} fouls missed, "
            f"{self.percent_rounds_right:.0f}% of {self.rounds} rounds scored right"
        )


def judge(script: Script, events: Sequence[Event]) -> Marks:
    """A placement is right when it is announced once, and ends up with its tile, seat, train, verdict and
    points.

    Nobody can know who laid what while the camera was away, so there a seat or an order that is marked as a
    guess may be wrong. A foul that is announced is never made good by a correction.
    """
    found: list[tuple[float, Fault, str]] = []
    unheard, marks = list(script.placements), Counter[str]()
    for calls in _calls_by_play(events):
        final = calls[-1] | {"at": calls[0]["at"]}
        truth = _answered(script, final, unheard)
        if accused := next(
            (call for call in calls if not call["legal"] and (not truth or truth.legal)), None
        ):
            found.append((accused["at"], Fault.FALSE_FOUL, _told(accused)))
        if truth is None:
            marks["invented"] += 1
            found += [] if accused else [(final["at"], Fault.INVENTED, _told(final))]
            continue
        unheard.remove(truth)
        fault = _fault(truth, final)
        if (
            fault in (Fault.WRONG_SEAT, Fault.WRONG_TRAIN, Fault.WRONG_POINTS)
            and _was_unwatched(script, truth)
            and final.get("guessed")
        ):
            marks.update(right=not accused, guessed_wrong=not accused)
        elif not (fault or accused):
            marks.update(
                right=1, right_at_once=calls[0]["tile"] == final["tile"] and not _fault(truth, calls[0])
            )
        elif not accused and fault:
            found.append((truth.at, fault, f"{_true(truth)}, but heard {_told(final)}"))
    found += [
        (truth.at, Fault.MISSED if truth.legal else Fault.MISSED_FOUL, _true(truth)) for truth in unheard
    ]
    found += _wrong_rounds(script.rounds, events)
    failures = tuple(
        Failure(script.name, script.seed, sum(each.at <= at for each in script.placements), at, fault, detail)
        for at, fault, detail in sorted(found)
    )
    fouls = sum(not each.legal for each in script.placements)
    return Marks(
        1, len(script.placements), fouls=fouls, rounds=len(script.rounds), failures=failures, **marks
    )


def _calls_by_play(events: Sequence[Event]) -> list[list[Event]]:
    """Each play as it was announced, and as it stood after each correction."""
    plays: list[list[Event]] = []
    for event in events:
        if event["event"] == "play":
            plays.append([event])
        elif event["event"] in ("correct", "mark"):
            for calls in [each for each in plays if each[0]["id"] == event["id"]][-1:]:
                calls.append(calls[-1] | {"guessed": []} | event | {"legal": not event.get("reason")})
    return plays


def _was_unwatched(script: Script, placement: Placement) -> bool:
    return any(script.gap_at(placement.at + later) for later in (0, UNCOVERED_SECONDS))


def transcript(script: Script, events: Sequence[Event], seen: Sequence[Snapshot] = ()) -> list[str]:
    """The truth, the tracker's mistakes and the announcements, in the order of time; then the failures."""
    lines = [(each.at, f"true   move {each.move}: {_true(each)}") for each in script.placements]
    lines += [
        (end.last_laid, f"true   round {end.round} goes to {list(end.winners)}, scores {list(end.scores)}")
        for end in script.rounds
    ]
    lines += _misreadings(script, seen)
    lines += [
        (event["at"], f"heard  {event['event']}: {event.get('message', '')} {event.get('guessed', '')}")
        for event in events
    ]
    lines.sort(key=lambda line: line[0])
    return [f"{at:7.1f}  {text}" for at, text in lines] + [
        str(each) for each in judge(script, events).failures
    ]


def _misreadings(script: Script, seen: Sequence[Snapshot]) -> Iterator[tuple[float, str]]:
    """Each change in how the reported tiles differ from those that lie face up."""
    said = (Counter[str](), Counter[str]())
    for snapshot in seen:
        at = snapshot.at or 0
        there = Counter(
            str(Tile.of(p.faces)) for p in script.scene_at(at).pieces if p.stance is Stance.FACE_UP
        )
        reported = Counter(str(sighting.tile) for sighting in snapshot.sightings)
        if said != (said := (there - reported, reported - there)):
            lacking, extra = (" ".join(tiles.elements()) or "nothing" for tiles in said)
            yield at, f"seen   lacks {lacking}; adds {extra}"


def _answered(script: Script, event: Event, unheard: Iterable[Placement]) -> Placement | None:
    """The latest placement of that tile before the ruling, unless it is too long ago to be what is meant."""
    same = [p for p in unheard if str(p.tile) == event["tile"] and p.at <= event["at"]]
    same = [p for p in same if event["at"] <= (script.gap_at(p.at) or (0, p.at))[1] + LATE_SECONDS]
    # A foul that was doubted is called once it is put right, which may be by turning the same tile round.
    return max(same[::-1], key=lambda each: not (each.legal or event["legal"]), default=None)


def _fault(truth: Placement, event: Event) -> Fault | None:
    if truth.legal != event["legal"]:
        return Fault.FALSE_FOUL if truth.legal else Fault.MISSED_FOUL
    if truth.seat != event["seat"]:
        return Fault.WRONG_SEAT
    if truth.legal and truth.train != event.get("train"):
        return Fault.WRONG_TRAIN
    return Fault.WRONG_POINTS if truth.points != event["points"] else None


def _wrong_rounds(rounds: Sequence[RoundEnd], events: Sequence[Event]) -> Iterator[tuple[float, Fault, str]]:
    """Each round is judged by what it added, so that one slip does not spoil the rounds after it."""
    results = [event for event in events if event["event"] in ("round", "game")]
    true_before = heard_before = (0,) * len(rounds[0].scores)
    for index, truth in enumerate(rounds):
        until = rounds[index + 1].began if index + 1 < len(rounds) else float("inf")
        # A result that comes with the next lead is late, unless one came before: then that lead won the game.
        if not results or results[0]["at"] >= until:
            until += LATE_SECONDS / 5
        heard = [event for event in results if event["at"] < until]
        results = results[len(heard) :]
        expected = (
            f"round {truth.round} went to {list(truth.winners)}, adding {_gain(truth.scores, true_before)}"
        )
        if not heard:
            yield truth.last_laid, Fault.WRONG_ROUND, f"{expected}, but it was never scored"
        else:
            gain, winners = _gain(heard[-1]["scores"], heard_before), list(heard[0]["winners"])
            early = heard[0]["at"] < truth.last_laid
            if early or gain != _gain(truth.scores, true_before) or winners != list(truth.winners):
                told = f"heard {winners}, adding {gain}, at {heard[0]['at']:.1f} s"
                yield truth.last_laid, Fault.WRONG_ROUND, f"{expected}, but {told}"
            heard_before = heard[-1]["scores"]
        true_before = truth.scores


def _gain(after: Sequence[int], before: Sequence[int]) -> list[int]:
    return [now - then for now, then in zip(after, before, strict=True)]


def _true(truth: Placement) -> str:
    verdict = f"legal for {truth.points}" if truth.legal else "a foul"
    return f"seat {truth.seat} laid {truth.tile}{_on_train(truth.train)}, {verdict}"


def _on_train(train: Train | None) -> str:
    return f" on train {train}" if train else ""


def _told(event: Event) -> str:
    verdict = f"legal for {event['points']}" if event["legal"] else f"a foul ({event['reason']})"
    tile = event["tile"] + _on_train(event.get("train"))
    return f"seat {event['seat']} {tile}, {verdict}, at {event['at']:.1f} s"
