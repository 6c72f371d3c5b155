"""The one kind of error that a person can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Unusable input. Its text is one sentence that names the file or value, and the cause."""

    sentence: object = None
    """The same as a `Message`, where it has been translated."""


def did_you_mean(given: str, valid: Iterable[str]) -> str:
    """The end of an error's sentence: the nearest valid name, or all of them when none is near."""
    names = list(valid)
    if nearest := get_close_matches(given.casefold(), names, n=1, cutoff=0.5):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from {', '.join(names)}."
