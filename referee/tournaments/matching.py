"""Pair people off at the least cost, with Edmonds' blossom algorithm from NetworkX."""

from collections.abc import Callable
from heapq import nsmallest
from itertools import combinations

Pair = tuple[int, int]
Cost = Callable[[int, int], int | None]

REPEAT = 10**18
"""The cost of meeting again, which is more than any other pairing can have."""
LARGEST_FIELD_TAKEN_WHOLE = 32
FIRST_CHOICES = 8


def cheapest_pairs(count: int, cost: Cost) -> list[Pair]:
    """As many pairs of `range(count)` as can be made, each in order. A cost of None forbids a pair.

    In a large field each is offered its cheapest partners, and more while anybody is left out or repeats.
    """
    prices = {pair: price for pair in combinations(range(count), 2) if (price := cost(*pair)) is not None}
    offers: list[list[Pair]] = [[] for _ in range(count)]
    for a, b in prices:
        offers[a].append((a, b))
        offers[b].append((a, b))
    choices = count if count <= LARGEST_FIELD_TAKEN_WHOLE else FIRST_CHOICES
    while choices < count:
        offered = (nsmallest(choices, own, lambda pair: (prices[pair], pair[1] - pair[0])) for own in offers)
        pairs = _matched({pair: prices[pair] for own in offered for pair in own})
        if len(pairs) == count // 2 and all(prices[pair] < REPEAT for pair in pairs):
            return pairs
        choices *= 3
    return _matched(prices)


def _matched(prices: dict[Pair, int]) -> list[Pair]:
    import networkx  # Only a desk needs it.

    ceiling = 1 + max(prices.values(), default=0)
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, ceiling - price) for (a, b), price in prices.items())
    return sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))
