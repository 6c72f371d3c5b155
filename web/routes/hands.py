"""Counting a hand from a photo."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from statistics import median

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from referee.messages import Message, say
from referee.values import Advice, Sighting, Snapshot, TileSet
from web.access import limits
from web.access.guarded import raw_body, router_for
from web.access.tokens import Role
from web.site import InLanguage, ThisSite, ThisTable

control = router_for(Role.CONTROL, "Tables", limits.PHOTOS)
routers = (control,)

_HELD_UP = 1.25
"""How much larger than the lying tiles they look."""


@dataclass(frozen=True)
class HandTile:
    tile: str
    confidence: float
    unsure: bool


@dataclass(frozen=True)
class Hand:
    tiles: tuple[HandTile, ...]
    """From left to right."""
    pips: int
    advice: tuple[str, ...]
    """What would make the photo easier to read."""


@control.post(
    "/tables/{table}/hand-photo",
    openapi_extra=raw_body("image/jpeg", "image/png", "image/webp", "image/heic"),
)
async def count_hand(site: ThisSite, table: ThisTable, request: Request, language: InLanguage = "en") -> Hand:
    """Read the lying or held tiles in a photo. Nothing changes and it is not kept: send `shows` next."""
    async with site.photo_turn:
        snapshot = await run_in_threadpool(_read, await request.body(), table.tile_set)
    sightings = sorted(_the_hand(snapshot.sightings), key=lambda each: each.middle)
    advice = [each for each in snapshot.advice if not (sightings and each is Advice.NO_TILES)]
    return Hand(
        tiles=tuple(HandTile(str(each.tile), round(each.confidence, 3), each.unsure) for each in sightings),
        pips=sum(each.tile.pips for each in sightings),
        advice=tuple(say(Message(f"advice.{each}"), language) for each in advice),
    )


def _the_hand(sightings: Sequence[Sighting]) -> Sequence[Sighting]:
    """Every tile, unless some are held up to the lens: what lies behind those is the layout."""
    held, lying = (
        [dist(*each.centres) for each in sightings if each.lying is flat] for flat in (False, True)
    )
    if held and lying and median(held) > _HELD_UP * median(lying):
        return [each for each in sightings if not each.lying]
    return sightings


def _read(photo: bytes, tile_set: TileSet | None) -> Snapshot:
    # A server that is played by taps alone need never load OpenCV or the nets.
    from vision.photos import decode_photo
    from vision.reader import Reader

    picture = decode_photo(photo, "The photo")
    return Reader(tile_set).read(picture)
