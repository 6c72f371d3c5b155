"""Dates as people write them, in English, Spanish and French."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from referee.messages import LANGUAGES, Message, refusal
from referee.rules.notation import plain, quoted

LONGEST_DATE_CHARACTERS = 80
_YEAR_FIRST = re.compile(r"([0-9]{4})[-./ ]+([0-9]{1,2})[-./ ]+([0-9]{1,2})(?![0-9])t?(.*)")
_TIME = re.compile(r"[0-9]\s*(?::[0-9]|h(?![a-z])|[ap]\.?\s?m\b)")


class WrittenDate(NamedTuple):
    moment: datetime
    """By the clock at the table."""
    has_time: bool
    month_first: date | None = None
    """What it would be with the month before the day, if that differs."""

    @property
    def iso(self) -> str:
        return self.moment.isoformat(timespec="seconds") if self.has_time else self.moment.date().isoformat()


def read_date(text: str) -> WrittenDate | None:
    """None for text that does not give a day, a month and a year. Raises `InputError` for 31 February."""
    written = plain(text)
    if len(written) > LONGEST_DATE_CHARACTERS or "?" in written:
        return None
    has_time = bool(_TIME.search(written))
    with suppress(ValueError):
        return WrittenDate(datetime.fromisoformat(written.upper()).replace(tzinfo=None), has_time)
    if year_first := _YEAR_FIRST.fullmatch(written):
        year, month, day, time = year_first.groups()
        try:
            readings = [_parsed(f"{date(int(year), int(month), int(day))} {time}", "YMD")]
        except ValueError:
            readings = []
    else:
        readings = [_parsed(written, order) for order in ("DMY", "MDY")]
    # A day that its month lacks must not be passed off as a two-digit year.
    years = re.findall(r"[0-9]{4}", written) or re.findall(r"[-./']([0-9]{2})(?![-./0-9])", written)
    possible = [each for each in readings if each and str(each.year).endswith(tuple(years))]
    if possible:
        other = possible[-1].date()
        return WrittenDate(possible[0], has_time, other if other != possible[0].date() else None)
    if (
        years
        and len(re.findall(r"[0-9]+", written)) > 1
        and (year_first or not re.fullmatch(r"\d+\D\d+", written))
    ):
        raise refusal("impossible-date", date=quoted(text))
    return None


def both_readings(text: str, taken: date, other: date) -> Message:
    def in_words(day: date) -> Message:
        month = Message(f"import.month.{day.month}")
        return Message(
            "import.day", {"day": day.day, "month": month, "year": day.year, "iso": f"{day:%Y-%m-%d}"}
        )

    return Message(
        "import.ambiguous-date", {"date": quoted(text), "taken": in_words(taken), "other": in_words(other)}
    )


def _parsed(text: str, order: str) -> datetime | None:
    import dateparser  # It takes a third of a second, which a date in ISO 8601 need not cost.

    settings: Any = {"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found = dateparser.parse(text, languages=list(LANGUAGES), settings=settings)
    return found and found.replace(tzinfo=None)
