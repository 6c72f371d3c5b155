"""Write a record that people can read, and that checks to the same rulings."""

from collections.abc import Iterator
from dataclasses import replace

from referee.records.dom.record import DESCRIPTIVE_TAGS, FORMAT_VERSION, Record
from referee.records.dom.spelling import write_action
from referee.records.dom.tags import escaped, write_names, write_players
from referee.rules import Action, Contact, Game, NextRound, Play, Ruling, Step
from referee.rules.options import option_text
from referee.values import InputError

_COMMENT_COLUMN = 24


def write_record(record: Record) -> str:
    lines = [*_tag_lines(record), "", *_action_lines(record), record.closing or ""]
    return "\n".join(lines).rstrip("\n") + "\n"


def _tag_lines(record: Record) -> Iterator[str]:
    yield f'[Format "{FORMAT_VERSION}"]'
    yield f'[Variant "{escaped(record.variant.name)}"]'
    yield f'[Players "{write_players(record.players)}"]'
    if any(record.team_names):
        yield f'[Team-Names "{write_names(record.team_names)}"]'
    for name, value in record.tags.items():
        if name not in DESCRIPTIVE_TAGS:
            raise InputError(f"A record has no tag '{name}': choose from {', '.join(DESCRIPTIVE_TAGS)}.")
        yield f'[{name} "{escaped(value)}"]'
    values = record.variant.options()
    for each in record.variant.describe_options():
        if values[each.name] != each.default or each.name == "target":
            yield f'[{each.name.title()} "{escaped(option_text(values[each.name]))}"]'


def _action_lines(record: Record) -> Iterator[str]:
    game = record.new_game()
    for action in record.actions:
        step = game.apply(action)
        line, comment = write_action(_by_name(game, action, step)), _comment(step.ruling)
        if isinstance(action, NextRound):
            yield ""
        yield f"{line:<{_COMMENT_COLUMN}} # {comment}" if comment else line
        game = step.game


def _by_name(game: Game, action: Action, step: Step) -> Action:
    """The same play `on 6-4` instead of `on @3/6`, if that is ruled just the same."""
    if not (isinstance(action, Play) and action.contact and isinstance(action.contact.tile, int)):
        return action
    if not 1 <= action.contact.tile <= len(game.layout.tiles):
        return action
    target = game.layout.tiles[action.contact.tile - 1].tile
    named = replace(action, contact=Contact(target, end=action.contact.end))
    try:
        other = game.apply(named)
    except InputError:
        return action
    same = replace(other.ruling, action=action) == step.ruling and other.game.layout == step.game.layout
    return named if same and game.layout.holds(target) == 1 else action


def _comment(ruling: Ruling) -> str:
    if ruling.reason:
        return f"foul: {ruling.reason}"
    return f"+{ruling.points}" if ruling.points else ""
