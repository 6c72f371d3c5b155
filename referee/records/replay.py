"""A stored game, step by step, from its stored rulings alone."""

from collections.abc import Container, Iterator, Mapping
from itertools import groupby
from math import inf

from referee.records.describe import final_result_view, move_view, piece_of, setup_view, sketch_of, tile_view
from referee.records.history import Replay, ReplayStep, ReplayTile
from referee.records.scoresheet import Position, Scoresheet
from referee.rules.actions import Play


def replay_of(
    sheet: Scoresheet, pictures: Container[int], cues: Mapping[int, float], language: str
) -> Replay:
    positions = list(sheet.now.back())[-2::-1]
    seconds = _in_order(sheet, cues)
    rounds = (list(group) for _, group in groupby(positions, key=lambda position: position.round))
    return Replay(
        game=sheet.summary,
        setup=setup_view(sheet.start, language),
        steps=tuple(
            ReplayStep(
                move_view(entry, language),
                entry.id if entry.id in pictures else None,
                tuple(sorted(position.guessed_points)),
                seconds.get(entry.id),
            )
            for position in positions
            if (entry := position.entry)
        ),
        tiles=tuple(tile for positions in rounds for tile in _tiles_of_round(positions)),
        result=final_result_view(sheet, language),
    )


def _in_order(sheet: Scoresheet, cues: Mapping[int, float]) -> dict[int, float]:
    """No move is later than the next. A skip, for one, is logged after the tile that shows it was seen."""
    seconds, next_second = {}, inf
    for entry in sheet.now.entries_back():
        if entry.id in cues:
            seconds[entry.id] = next_second = min(cues[entry.id], next_second)
    return seconds


def _tiles_of_round(positions: list[Position]) -> Iterator[ReplayTile]:
    last = positions[-1]
    sketch = sketch_of(last)
    for position in positions:
        entry, step = position.entry, position.length - 1
        if entry and entry.is_laid:
            yield ReplayTile(
                tile_view(entry, sketch.pose(entry.id), sketch.link(entry.id)), step, last.length - 1
            )
        elif entry and entry.is_foul and isinstance(entry.action, Play):
            later = (each.id for each in last.laid[len(position.laid) :])
            yield ReplayTile(tile_view(entry, sketch.without(later).fit(piece_of(entry))), step, step)
