"""Work that takes a while: refereeing an uploaded video, and making a film."""

import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from referee.messages import refusal
from referee.records.errors import InUseError, NotFoundError, StorageError
from referee.rules import Game
from referee.rules.options import JsonValue
from referee.values import InputError
from referee.variants import make_variant
from web.access import limits
from web.access.guarded import body_chunks, raw_body, router_for
from web.access.tokens import Role
from web.jobs import Job, JobState, JobView
from web.routes.games import GameId
from web.site import InLanguage, ThisSite

WRITE_BYTES = 2**20
MP4_REPLY: dict[int | str, dict[str, object]] = {200: {"content": {"video/mp4": {}}}}

control = router_for(Role.CONTROL, "Video")
uploading = router_for(Role.CONTROL, "Video", limits.VIDEOS)
routers = (control, uploading)


@dataclass(frozen=True)
class JobList:
    jobs: tuple[JobView, ...]


class Upload(BaseModel, extra="forbid"):
    bytes: int = Field(ge=1)
    name: str = Field("video", max_length=255)
    variant: str
    players: list[str] = []
    options: dict[str, JsonValue] = {}


class FilmOrder(BaseModel, extra="forbid"):
    highlights: bool = False


async def _job(site: ThisSite, job: Annotated[str, Path(max_length=100)]) -> Job:
    return site.jobs.get(job)


ThisJob = Annotated[Job, Depends(_job)]


@control.post("/uploads", status_code=202)
def announce_upload(site: ThisSite, upload: Upload, language: InLanguage = "en") -> JobView:
    """Say which game a video shows, and how large it is. Then send it to the job that this answers with."""
    if upload.bytes > limits.VIDEOS.max_bytes:
        raise refusal("video-too-large", most=limits.VIDEOS.max_bytes // 10**9)
    Game.new(make_variant(upload.variant, upload.options | {"draws": "untold"}), upload.players or None)
    return site.jobs.add("referee", upload.model_dump(), upload_bytes=upload.bytes).view(language)


@uploading.put("/jobs/{job}/file", openapi_extra=raw_body("application/octet-stream"))
async def send_upload(site: ThisSite, job: ThisJob, request: Request, language: InLanguage = "en") -> JobView:
    """Send the video, which is then refereed. An upload that breaks off takes its job with it."""
    if job.state is not JobState.UPLOADING or job.stage:
        raise InUseError("This job is not waiting for a video.")
    job.stage = "uploading"
    try:
        await _receive(job, request)
    except BaseException:
        site.jobs.remove(job)
        raise
    job.stage = None
    site.jobs.start(job)
    return job.view(language)


async def _receive(job: Job, request: Request) -> None:
    held, size = bytearray(), 0
    try:
        with job.file.open("wb") as file:
            async for chunk in body_chunks(request, limits.VIDEOS):
                held += chunk
                if (size := size + len(chunk)) > job.upload_bytes or job.is_cancelled:
                    break
                if len(held) >= WRITE_BYTES or size == job.upload_bytes:
                    await run_in_threadpool(file.write, held)
                    held, job.progress, job.touched = bytearray(), size / job.upload_bytes, time.monotonic()
    except OSError as error:
        raise refusal("video-unwritable", StorageError, cause=str(error.strerror).lower()) from None
    if size != job.upload_bytes:
        raise InputError(f"The upload is not the {job.upload_bytes:,} bytes that were announced.")


@control.post("/games/{game}/film", status_code=202)
def make_film(
    site: ThisSite, game: GameId, order: FilmOrder | None = None, language: InLanguage = "en"
) -> JobView:
    """Begin a film to share. When the job is done, its file is the MP4."""
    site.club.finish_clip(game)
    style = {"highlights": bool(order and order.highlights), "language": language}
    return site.jobs.add("film", style, site.club.archive.scoresheet(game).start.game).view(language)


@control.get("/jobs")
def list_jobs(site: ThisSite, language: InLanguage = "en") -> JobList:
    """Those under way, and those that finished within the hour."""
    return JobList(tuple(job.view(language) for job in site.jobs.all()))


@control.get("/jobs/{job}")
async def get_job(job: ThisJob, language: InLanguage = "en") -> JobView:
    """Its progress, or what came of it."""
    return job.view(language)


@control.delete("/jobs/{job}", status_code=204)
def remove_job(site: ThisSite, job: ThisJob) -> None:
    """Cancel a job, which takes back what it has stored, or dismiss one that has finished."""
    site.jobs.remove(job)


@control.get("/jobs/{job}/file", response_class=Response, responses=MP4_REPLY)
def get_film(site: ThisSite, job: ThisJob) -> Response:
    """The film that a job has made."""
    if job.kind != "film" or job.state is not JobState.DONE:
        raise NotFoundError("This job has made no film.")
    game = site.club.archive.full_id(job.games[0])  # It may have been deleted from a terminal.
    name = f"dominoref-{game}{'-highlights' if job.order['highlights'] else ''}.mp4"
    return FileResponse(job.file, media_type="video/mp4", filename=name)
