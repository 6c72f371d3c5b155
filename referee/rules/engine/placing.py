"""Work out where a tile goes, or why it may not."""

from collections.abc import Hashable, Sequence

from referee.rules.actions import Play
from referee.rules.fouls import AmbiguousPlayError, Foul
from referee.rules.layouts import Layout
from referee.rules.standing import Standing


def allowed_ways(game: Standing, play: Play, ways: Sequence[Layout] | Foul) -> Sequence[Layout] | Foul:
    """Of the placements that match, those that are on an end open to the seat and break no other rule."""
    if barred := _aim_objection(game, play, has_a_way=not isinstance(ways, Foul)):
        return barred
    if isinstance(ways, Foul):
        return ways
    objections = [_way_objection(game, play, way) for way in ways]
    allowed = [way for way, objection in zip(ways, objections, strict=True) if objection is None]
    return allowed or next(filter(None, objections))


def _aim_objection(game: Standing, play: Play, has_a_way: bool) -> Foul | None:
    """A place that the seat may not use is a foul before the tile is looked at."""
    aim = game.layout.aim_of(play)
    if isinstance(aim, Foul) or play.seat is None:
        return aim if isinstance(aim, Foul) else None
    if aim:
        return game.end_objection(play.seat, aim)
    due = () if play.contact or has_a_way else game.due_ends(play.seat)
    return game.double_open(due) if due else None


def _way_objection(game: Standing, play: Play, way: Layout) -> Foul | None:
    placed = way.tiles[-1]
    if placed.contact and not play.contact:
        exact = Play(play.seat, placed.faces, placed.contact, train=placed.train)
        if barred := _aim_objection(game, exact, has_a_way=True):
            return barred
    return game.variant.objection(game, way)


def chosen_way(game: Standing, play: Play, ways: Sequence[Layout]) -> Layout:
    """The one layout that the play means, or any of several that come to the same thing."""
    if len(ways) == 1:
        return ways[0]
    variant = game.variant
    is_last = game.counts_known and play.seat is not None and game.held[play.seat - 1] == 1

    def consequences(way: Layout) -> Hashable:
        ends_the_round = is_last and variant.goes_out(game, way)
        return variant.points_for(game, way) if ends_the_round else variant.outlook(way)

    distinct = list({consequences(way): way for way in reversed(ways)}.values())
    if len(distinct) > 1 and not play.found:
        examples = " or ".join(_spelled(way, distinct) for way in sorted(distinct, key=ways.index)[:2])
        raise AmbiguousPlayError(f"It matters where {play.tile} goes, so say which place: {examples}.")
    return ways[0].or_else(ways[1:])


def _spelled(way: Layout, ways: Sequence[Layout]) -> str:
    placed = way.tiles[-1]
    if not placed.contact:
        return "at " + " ".join(f"{x},{y}" for x, y in placed.cells or ())
    place = f"on @{placed.contact.tile}/{placed.contact.value}"
    if placed.train is not None and placed.contact.tile == 1:
        return f"{place} train {placed.train}"
    either_way_round = sum(other.tiles[-1].contact == placed.contact for other in ways) > 1
    return f"{placed.faces[0]}-{placed.faces[1]} {place}" if either_way_round and placed.faces else place
