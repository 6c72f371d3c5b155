"""The two apps: the whole site over HTTP, and the phone's part of it over HTTPS."""

from collections.abc import Iterable, Mapping
from importlib.metadata import version

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from referee.live import StaleError
from referee.messages import LANGUAGES, Message
from referee.records.errors import InUseError, NotFoundError, StorageError
from referee.values import InputError
from web.access.shield import Shield
from web.errors import Code, Refusal
from web.openapi import add_openapi
from web.routes import (
    about,
    access,
    backups,
    cameras,
    classes,
    corrections,
    events,
    frames,
    games,
    hands,
    house_rules,
    jobs,
    pages,
    players,
    tables,
    tournaments,
    videos,
)
from web.site import Site

ROUTERS = [
    router
    for module in (
        about,
        house_rules,
        tables,
        hands,
        cameras,
        frames,
        games,
        corrections,
        videos,
        jobs,
        players,
        tournaments,
        classes,
        backups,
        access,
        events,
    )
    for router in module.routers
]
_CODE_BY_ERROR = {
    StaleError: Code.STALE,
    NotFoundError: Code.NOT_FOUND,
    InUseError: Code.CONFLICT,
    StorageError: Code.NOT_SAVED,
}
_MAX_QUOTED_CHARACTERS = 300


def create_app(site: Site) -> FastAPI:
    app = _assemble(site, ROUTERS, pages.PAGES)
    add_openapi(app, ROUTERS)
    pages.add_swagger_files(app)
    return app


def create_phone_app(site: Site) -> FastAPI:
    return _assemble(site, frames.routers, pages.CAMERA_PAGE)


def _assemble(site: Site, routers: Iterable[APIRouter], page_files: Mapping[str, str]) -> FastAPI:
    app = FastAPI(
        title="dominoref",
        version=version("dominoref"),
        openapi_url=None,
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
    )
    app.state.site = site
    for router in routers:
        app.include_router(router)
    pages.add_pages(app, page_files)
    for kind in (Refusal, InputError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Shield, gate=site.gate)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    language = request.query_params.get("language", "en")
    return _as_refusal(request, error).response(language if language in LANGUAGES else "en")


def _as_refusal(request: Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case InputError():
            codes = (code for kind, code in _CODE_BY_ERROR.items() if isinstance(error, kind))
            return Refusal(
                next(codes, Code.INVALID),
                error.sentence if isinstance(error.sentence, Message) else str(error),
            )
        case RequestValidationError():
            first = error.errors()[0]
            where = ".".join(str(part) for part in first["loc"][1:]) or "The request"
            return Refusal(Code.INVALID, f"{where}: {first['msg']}"[:_MAX_QUOTED_CHARACTERS] + ".")
        case HTTPException(status_code=405):
            return Refusal(Code.WRONG_METHOD, f"This route does not take {request.method}.", error.headers)
        case HTTPException():
            return Refusal(Code.NOT_FOUND, "There is no such route: /docs lists them.")
    return Refusal(Code.INTERNAL, "Something went wrong in the server: its terminal has the details.")
