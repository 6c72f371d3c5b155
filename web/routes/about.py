"""What a page needs to know before any game: who it is, and what can be played."""

import random
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Query, Request

from referee.messages import LANGUAGES
from referee.rules.options import JsonValue
from referee.variants import variant_class, variant_names
from referee.variants.multiple import roll_base
from web.access.guarded import router_for
from web.access.tokens import Role
from web.site import InLanguage, ThisSite

watch = router_for(Role.WATCH, "Server")
control = router_for(Role.CONTROL, "Server")
routers = (watch, control)


@dataclass(frozen=True)
class Server:
    version: str
    role: Role
    """What the asker may do."""
    lan: bool
    demo: bool
    languages: tuple[str, ...]
    recording: tuple[str, ...]
    """The ids of the tables whose video is being kept."""


@dataclass(frozen=True)
class OptionEntry:
    name: str
    type: Literal["number", "numbers", "yes-no", "choice", "tiles"]
    choices: list[str]
    choice_labels: list[str]
    """One for each choice, in the reply's language."""
    default: JsonValue
    """Null where the option is required, or where leaving it unset has a meaning of its own."""
    required: bool
    advanced: bool
    """A setup form should tuck it away."""
    minimum: int | None
    maximum: int | None
    label: str
    help: str


@dataclass(frozen=True)
class VariantEntry:
    name: str
    title: str
    summary: str
    group: str
    """family, trains, club, points, classroom or other."""
    min_players: int
    max_players: int
    teams: bool
    """Odd seats play against even seats."""
    score_unit: str
    """`points`, `marks`, or `none` for a game that is won by going out."""
    options: tuple[OptionEntry, ...]


@dataclass(frozen=True)
class VariantList:
    variants: tuple[VariantEntry, ...]


@dataclass(frozen=True)
class Roll:
    dice: tuple[int, ...]
    """The base is their sum."""


@watch.get("/server")
async def get_server(site: ThisSite, request: Request) -> Server:
    """The release, and what your token allows."""
    role = site.gate.page_role(request) or Role.WATCH
    recording = tuple(table.id for table in site.club.tables.values() if table.state.recording)
    return Server(
        request.app.version, role, site.gate.tokens is not None, site.demo, tuple(LANGUAGES), recording
    )


@watch.get("/variants")
def list_variants(language: InLanguage = "en") -> VariantList:
    """The games that can be played, with their rules in short and their options."""
    return VariantList(tuple(_entry(name, language) for name in variant_names()))


def _entry(variant: str, language: str) -> VariantEntry:
    described = variant_class(variant).describe(language)
    options = tuple(OptionEntry(**each) for each in described.pop("options"))
    return VariantEntry(**described, options=options)


@control.post("/base-roll")
async def roll_dice(set_name: Annotated[str, Query(alias="set", max_length=40)] = "double-six") -> Roll:
    """Roll the base for a game of `multiple` with this set."""
    return Roll(tuple(roll_base(set_name, random.Random())))
