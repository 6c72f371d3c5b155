"""A game as a film to share: its video with the waiting cut out, and the scores and verdicts drawn on."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from dominoref.video.footage import Footage
from dominoref.video.graphics import SIZE, STAGE_SIZE, Graphics
from dominoref.video.lettering import Lettering
from dominoref.video.spotlight import Spotlight
from dominoref.video.stills import drawn_still, photo_still
from dominoref.video.storyboard import READING_SECONDS, Caption, Scene, storyboard
from referee.messages import language_named, refusal
from referee.records.archive import Archive
from referee.records.events import Renamed
from referee.records.history import Replay
from referee.records.replay import replay_of
from referee.values import InputError
from vision.photos import Picture, decode_photo
from vision.video_writer import FILM, VideoWriter

TITLE_SECONDS = 2.0
STILL_FRAME_SECONDS = 0.1
LONGEST_FRAME_SECONDS = 0.5
"""A longer gap in the video is cut."""


def write_film(
    archive: Archive,
    game_id: str,
    path: Path,
    *,
    highlights: bool = False,
    language: str = "en",
    on_progress: Callable[[float], None] = lambda share: None,
) -> float:
    """The file appears whole or not at all. The answer is how many seconds it plays for."""
    language = language_named(language)
    replay, lettering = _drawable_replay(archive, game_id, language)
    if not (scenes := storyboard(replay, highlights)):
        raise refusal("no-highlights" if storyboard(replay, False) else "nothing-to-film")
    graphics = Graphics(replay, lettering, language)
    try:
        with TemporaryDirectory(prefix=".dominoref-", dir=path.absolute().parent) as folder:
            partial = Path(folder) / "film.mp4"
            with (
                VideoWriter(partial, SIZE, FILM, rate=30) as writer,
                closing(Footage(archive.videos.clips(game_id))) as footage,
            ):
                editor = _Editor(archive, replay, footage, graphics, lettering, writer)
                editor.hold(graphics.title(highlights), TITLE_SECONDS)
                for index, scene in enumerate(scenes):
                    on_progress(index / len(scenes))
                    editor.add(scene)
            partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {(error.strerror or str(error)).lower()}.") from None
    on_progress(1.0)
    return editor.seconds


def _drawable_replay(archive: Archive, game_id: str, language: str) -> tuple[Replay, Lettering]:
    """A player whose name no font here can draw is called by the seat's number."""
    sheet, seconds = archive.scoresheet(game_id), archive.videos.seconds(game_id)
    replay = replay_of(sheet, (), seconds, language)
    sentences = (step.move.message for step in replay.steps)
    lettering = Lettering([replay.setup.title, *replay.setup.players, *replay.setup.team_names, *sentences])
    names = tuple(name if lettering.can_draw(name) else "" for name in sheet.start.players)
    if names != sheet.start.players:
        replay = replay_of(sheet.after(Renamed(names)), (), seconds, language)
    return replay, lettering


class _Editor:
    def __init__(
        self,
        archive: Archive,
        replay: Replay,
        footage: Footage,
        graphics: Graphics,
        lettering: Lettering,
        writer: VideoWriter,
    ) -> None:
        self._archive, self._replay, self._footage = archive, replay, footage
        self._graphics, self._lettering, self._writer = graphics, lettering, writer
        self._spotlight: Spotlight | None = None
        self._shown: tuple[int, Picture] | None = None
        """The latest step, and its last picture."""
        self.seconds = 0.0

    def add(self, scene: Scene) -> None:
        captioned_seconds = 0.0
        if self._shown is None or self._shown[0] != scene.step:
            captioned_seconds = self._play(scene)
        if self._shown is None or self._shown[0] != scene.step:
            self._shown = scene.step, self._still(scene.step)
        rest = READING_SECONDS[scene.caption.tone or "legal"] - captioned_seconds
        self.hold(self._graphics.around(self._shown[1], scene.caption), rest)

    def hold(self, picture: Picture, seconds: float) -> None:
        for _ in range(round(seconds / STILL_FRAME_SECONDS)):
            self._writer.write(picture, self.seconds)
            self.seconds += STILL_FRAME_SECONDS

    def _play(self, scene: Scene) -> float:
        """The answer is how long the scene's caption was up."""
        cue = self._archive.videos.cue(self._replay.game.id, self._replay.steps[scene.step].move.id)
        # With no layout to close in on, the picture might show anybody's tiles.
        if not (scene.seconds and cue and cue.layout):
            return 0.0
        start, laid, end = scene.seconds
        spotlight, last = Spotlight(cue.layout, STAGE_SIZE, self._spotlight), None
        # The tile has to be seen, however closely the next one follows.
        for frame in self._footage.frames(min(start, laid), max(end, laid + 2 * STILL_FRAME_SECONDS)):
            self.seconds += min(frame.at - last, LONGEST_FRAME_SECONDS) if last is not None else 0.0
            caption: Caption = scene.caption if frame.at >= laid else scene.before
            self._spotlight, last = spotlight, frame.at
            self._shown = scene.step, spotlight.picture(frame, frame.at - start)
            self._writer.write(self._graphics.around(self._shown[1], caption), self.seconds)
        if last is None:
            return 0.0
        self.seconds += STILL_FRAME_SECONDS / 2
        return max(0.0, last - laid)

    def _still(self, index: int) -> Picture:
        replay, move = self._replay, self._replay.steps[index].move
        with suppress(InputError):
            return photo_still(decode_photo(self._archive.picture(replay.game.id, move.id), "The photo"))
        tiles = [each.tile for each in replay.tiles if each.first_step <= index <= each.last_step]
        return drawn_still(tiles, move.id, replay.setup.marking, self._lettering)
