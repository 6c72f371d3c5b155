"""Every text, by language: `<language>/<topic>.toml`. docs/contributing/translating.md has the format."""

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
