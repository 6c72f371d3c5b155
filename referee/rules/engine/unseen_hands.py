"""The hands that the seats could really hold, given what was shown and which tiles are left."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from math import comb

from referee.rules.round import Hand
from referee.rules.settings import Drawing
from referee.rules.standing import Standing
from referee.values import Tile

MOST_SHARINGS_LISTED = 60
"""Past this, only the most lopsided sharings and the most even one are tried."""
_MOST_HANDS_PERMUTED = 4
_NOBODY = 0

Sizes = Mapping[int, int]
"""How many unseen tiles each seat holds."""


def incomplete_hands(game: Standing) -> tuple[int, ...]:
    """The seats whose hands are hidden, or were shown with tiles missing."""
    return tuple(sorted({seat for sizes in _possible_sizes(game) for seat, size in sizes.items() if size}))


def possible_hands(game: Standing) -> Iterator[tuple[Hand, ...]]:
    """Every seat's whole hand, for each way of sharing out the unseen tiles that could change a score."""
    pool = sorted(game.unseen, key=lambda tile: tile.pips)
    for sizes in _possible_sizes(game):
        for shares in _sharings({seat: size for seat, size in sizes.items() if size}, pool):
            yield tuple((*(hand or ()), *shares.get(seat, ())) for seat, hand in enumerate(game.hands, 1))


def _possible_sizes(game: Standing) -> list[Sizes]:
    hidden = game.hidden_hands
    if game.counts_known:
        return [{seat: game.held[seat - 1] for seat in hidden}]
    counted = {seat: max(game.held[seat - 1], 1) for seat in hidden} | dict(game.round.short)
    if game.variant.drawing is not Drawing.NEVER:
        # Untold draws only add to a hand, so the count is the least that it holds.
        return [counted, *_with_spare(counted, len(game.unseen) - sum(counted.values()))]
    # Tiles may have been put down to the wrong seats, but the total in all the hands is sure.
    laid = len(game.layout.tiles) - game.variant.starts_from_stock
    shown = sum(len(hand or ()) for hand in game.hands)
    total = game.variant.dealt(len(game.seats)) * len(game.seats) - laid - shown
    if sum(counted.values()) == total:
        return [counted]
    least = {seat: int(seat in hidden) for seat in counted}
    return _with_spare(least, total - sum(least.values())) or [least]


def _with_spare(least: Sizes, spare: int) -> list[Sizes]:
    """The spare tiles all in one hand, for each hand in turn, and then shared evenly."""
    if spare <= 0 or not least:
        return []
    lopsided: list[Sizes] = [{**least, seat: size + spare} for seat, size in least.items()]
    even = {seat: size + (spare + index) // len(least) for index, (seat, size) in enumerate(least.items())}
    return lopsided if even in lopsided else [*lopsided, even]


def _sharings(sizes: Sizes, pool: Sequence[Tile]) -> Iterator[Mapping[int, Sequence[Tile]]]:
    ways, left = 1, len(pool)
    for size in sizes.values():
        ways, left = ways * comb(max(left, 0), size), left - size
    if 0 < ways <= MOST_SHARINGS_LISTED:
        yield from _every_sharing(list(sizes.items()), pool)
        return
    sizes = {**sizes, _NOBODY: left} if left > 0 else sizes
    for order in _orders(list(sizes)):
        tiles = iter(pool)
        yield {seat: [tile for _, tile in zip(range(sizes[seat]), tiles, strict=False)] for seat in order}
    yield _even_sharing(sizes, pool)


def _every_sharing(sizes: list[tuple[int, int]], pool: Sequence[Tile]) -> Iterator[dict[int, list[Tile]]]:
    if not sizes:
        yield {}
        return
    (seat, size), *others = sizes
    for taken in combinations(range(len(pool)), size):
        rest = [tile for index, tile in enumerate(pool) if index not in taken]
        for shares in _every_sharing(others, rest):
            yield shares | {seat: [pool[index] for index in taken]}


def _orders(seats: list[int]) -> Iterator[Sequence[int]]:
    """Orders in which to take the lightest tiles. Each seat comes first in one, and last in another."""
    if len(seats) <= _MOST_HANDS_PERMUTED:
        return permutations(seats)
    return (seats[first:] + seats[:first] for first in range(len(seats)))


def _even_sharing(sizes: Sizes, pool: Sequence[Tile]) -> Mapping[int, Sequence[Tile]]:
    shares: dict[int, list[Tile]] = {seat: [] for seat in sizes}
    for tile in reversed(pool):
        with_room = [seat for seat in sizes if len(shares[seat]) < sizes[seat]]
        lightest = min(with_room, key=lambda seat: (seat == _NOBODY, sum(each.pips for each in shares[seat])))
        shares[lightest].append(tile)
    return shares
