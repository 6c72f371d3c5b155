"""A variant's options: what each may be, how it is read from text, and how it is described to a page."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from typing import Any, ClassVar

from referee.messages import Message, catalogue, say
from referee.rules.notation import letters, plain, quoted, read_tiles
from referee.values import InputError, Tile, did_you_mean

JsonValue = str | int | bool | list[str] | None

_NOTHING = ("", "none")
_YES = ("yes", "true", "on", "y", "1", "si", "sí", "oui")
_NO = ("no", "false", "off", "n", "0", "non")
_ADVANCED = ("draws", "tiles", "false-pass", "round-to")
_MOST_NUMBERS = 100
_SYNONYMS = {"counterclockwise": "anticlockwise", "ccw": "anticlockwise", "cw": "clockwise"}


class OptionError(InputError):
    """It names the option at fault, so that whoever read it from a file can name the line."""

    def __init__(self, sentence: str, option: str = "") -> None:
        super().__init__(sentence)
        self.option = option

    def is_about(self, name: str) -> bool:
        return letters(name) == letters(self.option)


def refused_option(name: str, cause: str) -> OptionError:
    return OptionError(f"The option '{name}' {cause}", name)


@dataclass(frozen=True, slots=True)
class Number:
    type: ClassVar[str] = "number"
    minimum: int
    maximum: int

    words: tuple[str, ...] = ()
    """What may be given in place of a number."""

    def read(self, given: object) -> int | str:
        text = plain(str(given))
        if text in self.words:
            return text
        if not re.fullmatch(r"\+?[0-9]{1,9}(\.0+)?", text) or not self.minimum <= float(text) <= self.maximum:
            words = "".join(f", or '{word}'" for word in self.words)
            raise InputError(f"it must be a whole number from {self.minimum} to {self.maximum}{words}.")
        return int(float(text))


@dataclass(frozen=True, slots=True)
class Double(Number):
    """A double, by its number: `9`, `9-9` or `double-nine`."""

    def read(self, given: object) -> int | str:
        numbers = {letters(f"double-{value}"): value for value in range(self.maximum + 1)}
        halves = re.fullmatch(r"\[? ?([0-9]+) ?[-|:] ?\1 ?]?", plain(str(given)))
        return Number.read(self, halves[1] if halves else numbers.get(letters(str(given)), given))


@dataclass(frozen=True, slots=True)
class Numbers:
    type: ClassVar[str] = "numbers"
    each: Number

    def read(self, given: object) -> tuple[int | str, ...]:
        text = plain(" ".join(map(str, given)) if isinstance(given, list | tuple) else str(given))
        words = [] if text in _NOTHING else re.findall(r"[^\s,;/]+", text)
        if len(words) > _MOST_NUMBERS:
            raise InputError(f"it may list {_MOST_NUMBERS} numbers at most.")
        return tuple(self.each.read(word) for word in words)


@dataclass(frozen=True, slots=True)
class YesNo:
    type: ClassVar[str] = "yes-no"

    def read(self, given: object) -> bool:
        text = plain(str(given))
        if text not in _YES + _NO:
            raise InputError(did_you_mean(text[:40], ("yes", "no")))
        return text in _YES


@dataclass(frozen=True, slots=True)
class Choice:
    type: ClassVar[str] = "choice"
    choices: tuple[str, ...]

    def read(self, given: object) -> str:
        wanted = letters(str(given))
        for choice in self.choices:
            if letters(choice) == _SYNONYMS.get(wanted, wanted):
                return choice
        # All are named: the nearest in spelling to a set that the game lacks is no help.
        raise InputError(f"choose from {', '.join(self.choices)}.")


@dataclass(frozen=True, slots=True)
class Tiles:
    type: ClassVar[str] = "tiles"

    def read(self, given: object) -> tuple[Tile, ...]:
        text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        return () if plain(text) in _NOTHING else read_tiles(text)


Kind = Number | Numbers | YesNo | Choice | Tiles


def option(kind: Kind, default: Any = MISSING, *, help: str = "", entry: str = "") -> Any:
    """Declare a field of a variant as an option. With no default, it is required.

    `help` is for variants from other packages, whose sentences are not in the catalogue. `entry` names its
    sentences there, if other variants mean something else by the same name. A subclass changes the default
    with a plain field, as in `target: int = 500`.
    """
    return field(default=default, metadata={"kind": kind, "help": help, "entry": entry})


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    kind: Kind
    default: JsonValue
    """None where the option is required, or where leaving it unset has a meaning of its own."""
    required: bool
    label: Message
    help: Message

    @property
    def type(self) -> str:
        return self.kind.type

    @property
    def choices(self) -> tuple[str, ...]:
        if isinstance(self.kind, Number):
            return self.kind.words
        return self.kind.choices if isinstance(self.kind, Choice) else ()

    @property
    def minimum(self) -> int | None:
        return self.kind.minimum if isinstance(self.kind, Number) else None

    @property
    def maximum(self) -> int | None:
        return self.kind.maximum if isinstance(self.kind, Number) else None

    @property
    def advanced(self) -> bool:
        """Whether a setup form should tuck it away."""
        return self.name in _ADVANCED

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    def read(self, given: object) -> object:
        """The value meant by text, or by a value from JSON or TOML."""
        if given is None or (isinstance(given, str) and plain(given) in _NOTHING):
            if self.default is None and not self.required:
                return None
            given = given or ""
        try:
            return self.kind.read(given)
        except InputError as error:
            raise refused_option(self.name, f"cannot be {quoted(given)}: {error}") from None

    def to_json(self, language: str = "en") -> dict[str, Any]:
        return {
            "name": self.name,
            "type": self.type,
            "choices": list(self.choices),
            "choice_labels": [say(self._choice_label(each), language) for each in self.choices],
            "default": self.default,
            "required": self.required,
            "advanced": self.advanced,
            "minimum": self.minimum,
            "maximum": self.maximum,
            "label": say(self.label, language),
            "help": say(self.help, language),
        }

    def _choice_label(self, choice: str) -> Message:
        own = f"option.{self.name}.choice.{choice}"
        return from_catalogue(own if own in catalogue("en") else f"choice.{choice}", choice)


def options_of(variant_class: Any) -> tuple[Option, ...]:
    """A variant's own options first, then the ones that it inherits."""
    declared: dict[str, Mapping[str, Any]] = {}
    for base in filter(is_dataclass, variant_class.__mro__):
        for each in fields(base):
            if "kind" in each.metadata and each.name in vars(base).get("__annotations__", ()):
                declared.setdefault(each.name, each.metadata)
    defaults = {each.name: each.default for each in fields(variant_class)}
    described = []
    for attribute, metadata in declared.items():
        if attribute not in defaults:
            continue
        name, required = attribute.replace("_", "-"), defaults[attribute] is MISSING
        entry = f"option.{metadata['entry'] or name}"
        label = from_catalogue(f"{entry}.label", name)
        help = Message.literal(metadata["help"]) if metadata["help"] else from_catalogue(f"{entry}.help", "")
        default = None if required else json_value(defaults[attribute])
        described.append(Option(name, metadata["kind"], default, required, label, help))
    return tuple(described)


def from_catalogue(code: str, otherwise: str) -> Message:
    return Message(code) if code in catalogue("en") else Message.literal(otherwise)


def json_value(value: Any) -> JsonValue:
    return [str(each) for each in value] if isinstance(value, tuple) else value


def option_text(value: JsonValue) -> str:
    """A value as a person would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(value) or "none"
    return "none" if value is None else str(value)
