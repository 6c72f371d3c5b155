"""Notes where each game and move is in a film that is being refereed."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from referee.live import Table
from referee.live.cues import cue_for
from referee.records.events import Event, Moved, Started
from referee.records.videos import Cue
from referee.values import InputError
from vision.sources.video import VideoFile

MARGIN_SECONDS = 30.0
"""A game's part of the film reaches this far before its first move and after its last."""


class FilmIndex:
    """Enter it before the game starts. It is saved on leaving, however far the refereeing got."""

    def __init__(self, table: Table, film: Path) -> None:
        self._table, self._film = table, film
        self._cues: dict[str, list[Cue]] = {}

    @property
    def games(self) -> list[str]:
        """An evening's film holds several."""
        return list(self._cues)

    def __enter__(self) -> Self:
        self._stop_following = self._table.follow(self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_following()
        for game, cues in self._cues.items():
            if cues and (videos := self._table.videos):
                seconds = [cue.second for cue in cues]
                # The table has said so already if the game could not be saved.
                with suppress(InputError, OSError):
                    videos.add_cues(game, cues)
                    start = max(0, min(seconds) - MARGIN_SECONDS)
                    with closing(VideoFile(self._film)) as video:
                        end = min(max(seconds) + MARGIN_SECONDS, max(video.seconds, max(seconds) + 1))
                    videos.refer_to(game, self._film, start, end)

    def _hear(self, event: Event) -> None:
        if isinstance(event, Started):
            self._cues[event.game] = []
        elif isinstance(event, Moved) and (at := event.entry.seen.at) is not None:
            self._cues[self.games[-1]].append(cue_for(event.entry.id, self._table.state.snapshot, at))
