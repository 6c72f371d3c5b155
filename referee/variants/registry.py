"""Find a variant by name, among ours and those that other packages add."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from referee.rules import Variant
from referee.rules.notation import keyword, letters, quoted
from referee.values import InputError, did_you_mean

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "dominoref.variants"

# Each lives in the module and class of its name, and is imported only when it is asked for.
BUILT_IN = (
    "double-six",
    "double-nine",
    "wild",
    "multiple",
    "gone-dotty",
    "mathable",
    "block",
    "draw",
    "all-fives",
    "partners",
    "cuban",
    "fives-and-threes",
    "mexican-train",
    "chicken-foot",
    "bergen",
    "matador",
    "muggins",
    "sebastopol",
    "cross",
    "dominican",
    "puerto-rican",
    "jamaican",
    "venezuelan",
    "federation",
)


def _added() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import, and our own variants do without.

    return {keyword(each.name): each for each in entry_points(group=ENTRY_POINT_GROUP)}


def variant_names() -> tuple[str, ...]:
    """Ours, then those of other packages. One that cannot be loaded is left out until it is named."""
    return BUILT_IN + tuple(name for name in sorted(_added()) if name not in BUILT_IN and _loads(name))


def _loads(name: str) -> bool:
    try:
        variant_class(name)
    except InputError:
        return False
    return True


def variant_class(name: str) -> type[Variant]:
    wanted = keyword(name)
    for ours in BUILT_IN:
        if letters(ours) == letters(name):
            module = import_module(f"referee.variants.{ours.replace('-', '_')}")
            found: type[Variant] = getattr(module, ours.title().replace("-", ""))
            return found
    added = _added()
    if wanted not in added:
        hint = did_you_mean(wanted[:40], [*BUILT_IN, *added])
        raise InputError(f"There is no variant called {quoted(name)}: {hint}")
    return _loaded(wanted, added[wanted])


def _loaded(name: str, entry: "EntryPoint") -> type[Variant]:
    try:
        found = entry.load()
    except Exception as error:  # Another package's code may fail in any way.
        raise InputError(f"The variant {name} could not be loaded from {entry.value}: {error}.") from error
    if not (isinstance(found, type) and issubclass(found, Variant) and getattr(found, "name", None) == name):
        raise InputError(f"{entry.value} must be a subclass of Variant whose name is '{name}'.")
    return found


def make_variant(name: str, options: Mapping[str, object] | None = None) -> Variant:
    """A variant with its options, given as text or as values from JSON or TOML."""
    return variant_class(name).with_options(options or {})
