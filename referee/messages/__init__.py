"""Every sentence, by language: `<language>/<topic>.toml` has lines of `code = "A sentence, {value}."`.

A value is a number, text, another message, or a list of those. After a colon, a template may say how to
show it: `{ends}` is "5, 3 and 2", `{ends:or}` "5, 3 or 2", `{ends:+}` "5 + 3 + 2", `{parts:space}` puts only
spaces between, and `{marks:mark|marks}` picks the singular or the plural.
"""

from referee.messages.catalogue import LANGUAGES, NAME_VALUES, catalogue, language_named, say
from referee.messages.message import Message, Value
from referee.messages.refusals import refusal, sentence_of

__all__ = [
    "LANGUAGES",
    "NAME_VALUES",
    "Message",
    "Value",
    "catalogue",
    "language_named",
    "refusal",
    "say",
    "sentence_of",
]
