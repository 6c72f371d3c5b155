"""A game's video, and recording a table. Only the control token sees any of it."""

from dataclasses import dataclass

from fastapi import Response
from fastapi.responses import FileResponse
from pydantic import BaseModel

from referee.live.view import TableView
from referee.records.videos import MOST_BYTES_A_SECOND, VideoSettings, VideoStorage
from web.access.guarded import router_for
from web.access.tokens import Role
from web.jobs import JobView
from web.routes.games import GameId
from web.routes.jobs import MP4_REPLY
from web.site import InLanguage, NumberInPath, ThisSite, ThisTable

control = router_for(Role.CONTROL, "Video")
routers = (control,)


@dataclass(frozen=True)
class ClipView:
    id: int
    start: float
    """The second of the game at which it begins."""
    seconds: float


@dataclass(frozen=True)
class OutsideFilm:
    """The file that the game was refereed from. It has to be copied before a browser can play it."""

    name: str
    is_there: bool
    fits: bool
    """A copy would push no other video out."""


@dataclass(frozen=True)
class GameVideo:
    clips: tuple[ClipView, ...]
    moves: dict[int, float]
    """The second of each move that was filmed, by its id."""
    outside: OutsideFilm | None


class Recording(BaseModel, extra="forbid"):
    on: bool


@control.put("/tables/{table}/recording")
def set_recording(
    site: ThisSite, table: ThisTable, recording: Recording, language: InLanguage = "en"
) -> TableView:
    """Start or stop keeping the camera's video. It stays on from game to game."""
    table.set_recording(recording.on)
    if not recording.on and table.game_id:
        site.club.finish_clip(table.game_id)
    return table.view(language)


@control.get("/games/{game}/video")
def get_video(site: ThisSite, game: GameId) -> GameVideo:
    """The clips that can be played, which for a game that is being recorded reach up to this moment."""
    site.club.finish_clip(game)
    videos = site.club.archive.videos
    clips, storage, outside = videos.clips(game), videos.storage(), None
    for film in clips:
        # An upload is being copied already.
        if not film.is_ours and not film.path.is_relative_to(videos.folder.resolve()):
            fits = storage.bytes + film.seconds * MOST_BYTES_A_SECOND <= storage.cap_bytes
            outside = OutsideFilm(film.path.name.encode(errors="replace").decode(), film.is_there, fits)
    playable = (
        ClipView(clip.id, clip.start, clip.seconds) for clip in clips if clip.is_ours and clip.is_there
    )
    return GameVideo(tuple(playable), videos.seconds(game), outside)


@control.post("/games/{game}/video", status_code=202)
def copy_video(site: ThisSite, game: GameId, language: InLanguage = "en") -> JobView:
    """Begin a copy of the file that the game was refereed from, which browsers can play."""
    return site.jobs.add("copy", {}, site.club.archive.scoresheet(game).start.game).view(language)


@control.delete("/games/{game}/video", status_code=204)
def delete_video(site: ThisSite, game: GameId) -> None:
    """Delete the video and keep the game. A file that it was refereed from is left alone."""
    site.jobs.forget_game(game)
    site.club.finish_clip(game)
    for clip in site.club.archive.videos.clips(game):
        site.club.archive.videos.discard(clip)


@control.get("/games/{game}/video/{clip}", response_class=Response, responses=MP4_REPLY)
def get_clip(site: ThisSite, game: GameId, clip: NumberInPath) -> Response:
    """One clip, as MP4. It takes range requests."""
    return FileResponse(site.club.archive.videos.playable(game, clip), media_type="video/mp4")


@control.get("/storage/video")
def get_video_storage(site: ThisSite) -> VideoStorage:
    """The cap on video, and how much is kept."""
    return site.club.archive.videos.storage()


@control.put("/storage/video")
def set_video_cap(site: ThisSite, settings: VideoSettings) -> VideoStorage:
    """Set the cap. The oldest clips that are over it are deleted at once."""
    site.club.archive.videos.set_cap(settings)
    return site.club.archive.videos.storage()
