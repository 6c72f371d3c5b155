"""A teacher's class: seating it, and its report."""

from dataclasses import dataclass
from datetime import date
from random import Random

from fastapi import Response
from fastapi.concurrency import run_in_threadpool

from referee.live.class_groups import Lesson
from referee.records.class_report import ClassReport, class_report, report_rows
from referee.records.queries import Search
from referee.records.spreadsheets import csv_text
from referee.values import Separator
from web.access import limits
from web.access.guarded import router_for
from web.access.tokens import Role
from web.club import Club
from web.desk.hall import Hall
from web.routes.games import Filter
from web.site import CSV_REPLY, CsvResponse, InLanguage, ThisSite

control = router_for(Role.CONTROL, "Classes")
reporting = router_for(Role.CONTROL, "Classes", limits.EXPORTS)
routers = (control, reporting)


@dataclass(frozen=True)
class SeatedClass:
    tables: dict[str, tuple[str, ...]]
    """The pupils at each table, by its id."""


@control.post("/class")
async def start_class(site: ThisSite, lesson: Lesson) -> SeatedClass:
    """Share a class out among the first tables, add any that are lacking, and start a game at each.

    A table that is playing a tournament's match is left alone.
    """
    try:
        return await run_in_threadpool(_seated, site.club, site.desk.hall(), lesson)
    finally:
        site.stream.tables_changed()


def _seated(club: Club, hall: Hall, lesson: Lesson) -> SeatedClass:
    held = {each.key for each in hall.tables if each.availability == "held" and not each.machine}
    groups = lesson.groups(limits.MAX_TABLES - len(held), Random())
    while len(club.tables) - len(held) < len(groups):
        club.add_table(None)
    tables = dict(zip((each for each in club.tables if each not in held), groups, strict=False))
    for table_id, pupils in tables.items():
        lesson.start_at(club.table(table_id), pupils)
    return SeatedClass(tables)


@reporting.get("/class/report")
def get_class_report(
    site: ThisSite,
    event: Filter = None,
    since: date | None = None,
    until: date | None = None,
    language: InLanguage = "en",
) -> ClassReport:
    """Each pupil's sums, fouls and missed facts, over the classroom games of a class or of some days."""
    return class_report(site.club.archive, Search(None, None, since, until, event), language)


@reporting.get("/class/export", response_class=Response, responses=CSV_REPLY)
def export_class_report(
    site: ThisSite,
    event: Filter = None,
    since: date | None = None,
    until: date | None = None,
    separator: Separator = Separator.COMMA,
    language: InLanguage = "en",
) -> Response:
    """The same as CSV."""
    report = get_class_report(site, event, since, until, language)
    return CsvResponse(csv_text(report_rows(report), separator), "class")
