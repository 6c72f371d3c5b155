"""The whole history as one file, and merging such a file back in."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from referee.messages import Message, say
from referee.records.errors import StorageError
from referee.records.history import Restored
from referee.values import InputError
from web.access import limits
from web.access.guarded import body_chunks, raw_body, router_for
from web.access.tokens import Role
from web.site import InLanguage, ThisSite

MEDIA_TYPE = "application/vnd.sqlite3"

control = router_for(Role.CONTROL, "Games", limits.BACKUPS)
routers = (control,)


class _BackupResponse(FileResponse):
    """Its temporary folder goes once it has been sent, or the asker has left."""

    def __init__(self, folder: TemporaryDirectory[str], file: Path) -> None:
        super().__init__(file, media_type=MEDIA_TYPE, filename=f"dominoref-{date.today()}.sqlite3")
        self._folder = folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._folder:
            await super().__call__(scope, receive, send)


@control.get("/backup", response_class=Response, responses={200: {"content": {MEDIA_TYPE: {}}}})
def get_backup(site: ThisSite) -> Response:
    """Every game with its photos, as one file. Tables can play on meanwhile."""
    folder = TemporaryDirectory(prefix="dominoref-")
    file = Path(folder.name) / "backup"
    try:
        site.club.archive.backup(file)
    except InputError:
        folder.cleanup()
        raise
    return _BackupResponse(folder, file)


@control.post("/restore", openapi_extra=raw_body("application/octet-stream"))
async def restore_backup(site: ThisSite, request: Request, language: InLanguage = "en") -> Restored:
    """Add the games and photos of a backup that are missing here. Nothing is removed."""
    with TemporaryDirectory(prefix="dominoref-") as folder:
        file = Path(folder) / "backup"
        try:
            with file.open("wb") as upload:
                async for chunk in body_chunks(request, limits.BACKUPS):
                    await run_in_threadpool(upload.write, chunk)
        except OSError as error:
            raise StorageError(f"The backup cannot be held in {folder}: {error.strerror}.") from error
        return await run_in_threadpool(site.club.restore, file, say(Message("import.the-file"), language))
