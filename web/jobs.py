"""Long work on videos, done by other processes so that it holds up no live table."""

import json
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from secrets import token_hex
from typing import Literal, get_args

from referee.messages import Message, refusal, say
from referee.records.archive import Archive
from referee.records.errors import InUseError, NotFoundError, StorageError
from referee.records.videos import RESERVED_BYTES

MAX_UNFINISHED_JOBS = 8
MAX_JOBS = 24
KEPT_SECONDS = 3600.0
"""After it has finished, or last got a part of its upload."""
LEFT_OVER_SECONDS = 48 * 3600.0
"""A work folder this old belongs to a server that was killed."""
CANCEL_SECONDS = 10.0
_DIED = Message("film.job-died")

Kind = Literal["referee", "copy", "film"]


class JobState(StrEnum):
    UPLOADING = "uploading"
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class JobView:
    id: str
    kind: Kind
    name: str
    """The uploaded file's."""
    state: JobState
    stage: str | None
    """While it runs: refereeing, copying or filming."""
    progress: float
    """Of the upload or the stage, from 0 to 1."""
    games: tuple[str, ...]
    """The game that it works on, or those that it found."""
    warnings: tuple[str, ...]
    failure: str | None


@dataclass(eq=False)
class Job:
    id: str
    kind: Kind
    order: Mapping[str, object]
    folder: Path
    games: tuple[str, ...]
    upload_bytes: int
    state: JobState = JobState.UPLOADING
    stage: str | None = None
    progress: float = 0.0
    warnings: tuple[Message, ...] = ()
    failure: Message | None = None
    touched: float = field(default_factory=time.monotonic)
    is_cancelled: bool = False
    process: "subprocess.Popen[bytes] | None" = None

    @property
    def file(self) -> Path:
        """The upload, or the film."""
        return self.folder / "video"

    @property
    def is_finished(self) -> bool:
        return self.state in (JobState.DONE, JobState.FAILED)

    def view(self, language: str) -> JobView:
        warnings = tuple(say(each, language) for each in self.warnings)
        failure = say(self.failure, language) if self.failure else None
        name = str(self.order.get("name", ""))
        return JobView(
            self.id, self.kind, name, self.state, self.stage, self.progress, self.games, warnings, failure
        )


class Jobs:
    """One of each kind runs at a time. `command` starts a worker, as `dominoref.video.worker` describes."""

    def __init__(self, archive: Archive, command: Sequence[str]) -> None:
        self._archive, self._command = archive, command
        self._folder = archive.videos.folder / "work"
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}
        self._lanes = {kind: threading.Lock() for kind in get_args(Kind)}
        with suppress(OSError):
            for folder in self._folder.iterdir():
                if time.time() - folder.stat().st_mtime > LEFT_OVER_SECONDS:
                    shutil.rmtree(folder)

    def all(self) -> list[Job]:
        """The oldest first."""
        for job in list(self._jobs.values()):
            is_idle = job.is_finished or job.state is JobState.UPLOADING
            is_crowded = job.is_finished and len(self._jobs) > MAX_JOBS
            if is_crowded or (is_idle and time.monotonic() - job.touched > KEPT_SECONDS):
                self.remove(job)
        return list(self._jobs.values())

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise refusal("no-job", NotFoundError)

    def add(
        self, kind: Kind, order: Mapping[str, object], game: str | None = None, upload_bytes: int = 0
    ) -> Job:
        """One with an upload waits for `start`. The same order twice is one job, while that is under way."""
        order = {**order, "game": game}
        unfinished = [job for job in self.all() if not job.is_finished]
        for job in unfinished:
            if (job.kind, job.order) == (kind, order) and not upload_bytes:
                return job
        if len(unfinished) >= MAX_UNFINISHED_JOBS:
            raise refusal("too-many-jobs", InUseError, most=MAX_UNFINISHED_JOBS)
        job_id = token_hex(8)
        job = Job(job_id, kind, order, self._folder / job_id, (game,) if game else (), upload_bytes)
        try:
            self._archive.videos.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            still_coming = sum(
                each.upload_bytes * (1 - each.progress)
                for each in unfinished
                if each.state is JobState.UPLOADING
            )
            if shutil.disk_usage(self._archive.folder).free < upload_bytes + still_coming + RESERVED_BYTES:
                raise refusal("disk-nearly-full", StorageError)
            job.folder.mkdir(parents=True)
        except OSError as error:
            raise refusal("video-unwritable", StorageError, cause=str(error.strerror).lower()) from None
        self._jobs[job_id] = job
        if not upload_bytes:
            self.start(job)
        return job

    def start(self, job: Job) -> None:
        job.state, job.progress = JobState.QUEUED, 0.0
        threading.Thread(target=self._run, args=(job,), name=f"job {job.id}", daemon=True).start()

    def remove(self, job: Job, patience_seconds: float = CANCEL_SECONDS) -> None:
        """If it is under way, it first takes back all that it has stored."""
        with self._lock:
            job.is_cancelled = True
            self._jobs.pop(job.id, None)
        if (process := job.process) and process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(patience_seconds)
        shutil.rmtree(job.folder, ignore_errors=True)

    def forget_game(self, game: str) -> None:
        """Its films go with it."""
        for job in self.all():
            if job.order["game"] == game:
                self.remove(job)

    def close(self) -> None:
        for job in self.all():
            self.remove(job, patience_seconds=0.2)

    def _run(self, job: Job) -> None:
        with self._lanes[job.kind]:
            try:
                job.failure = self._follow_worker(job)
            except (OSError, ValueError):  # It could not start, or cancelling closed its input.
                job.failure = _DIED
            if job.failure or job.kind != "film":
                shutil.rmtree(job.folder, ignore_errors=True)
            job.stage, job.touched = None, time.monotonic()
            job.state = JobState.FAILED if job.failure else JobState.DONE

    def _follow_worker(self, job: Job) -> Message | None:
        """The answer is why it failed, if it did."""
        with self._lock:
            if job.is_cancelled:
                return _DIED
            job.state, job.process = JobState.RUNNING, self._new_worker()
        with job.process as process:
            assert process.stdin and process.stdout
            order = {"kind": job.kind, "data": str(self._archive.folder), "file": str(job.file), **job.order}
            process.stdin.write(json.dumps(order).encode() + b"\n")
            process.stdin.flush()
            for reply in map(json.loads, process.stdout):
                if "failure" in reply:
                    return Message.from_json(reply["failure"])
                if "done" in reply:
                    job.games, job.progress = tuple(reply.get("games", job.games)), 1.0
                    job.warnings = tuple(map(Message.from_json, reply.get("warnings", ())))
                    return None
                job.stage, job.progress = reply["stage"], reply["progress"]
        return _DIED

    def _new_worker(self) -> "subprocess.Popen[bytes]":
        """Ctrl-C does not reach it, so that it can clear up once the server has gone."""
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        pipe = subprocess.PIPE
        return subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, start_new_session=True, creationflags=flags
        )
