"""Shapes of trees and graphs, for all the tests of an input at once.

Vertices are numbered throughout the input, and an edge leads from the lower to the higher.
"""

from collections.abc import Callable, Iterator

import numpy as np

from judge.inputs.arithmetic import Array
from judge.inputs.chance import Chance
from judge.inputs.groups import Groups
from judge.inputs.slots import Stuck

RANDOM_ROUNDS = 6
LABELLINGS = ("shuffled", "in-order", "in-reverse")

TREES: dict[str, Callable[[Array, Array, Chance], Array]] = {
    "path": lambda at, count, _: at - 1,
    "star": lambda at, count, _: 0 * at,
    "caterpillar": lambda at, count, chance: np.where(
        2 * at < count, at - 1, chance.below((count + 1) // 2, len(at))
    ),
    "broom": lambda at, count, _: np.minimum(at - 1, count // 2),
    "binary": lambda at, count, _: (at - 1) // 2,
    "shallow": lambda at, count, chance: chance.below(at, len(at)),
    "uniform": lambda at, count, chance: np.where(
        chance.below(count, len(at)) >= at, at - 1, chance.below(at, len(at))
    ),
    "deep": lambda at, count, chance: at - 1 - chance.below(np.minimum(at, 3), len(at)),
}
"""Each vertex's parent, from its place in its tree and the tree's size. The uniform tree is
made by the Aldous-Broder walk: it goes on from the last vertex, or else from a random one."""


def draw_parents(shape: str | None, vertices: Groups, chance: Chance) -> Array:
    """As places in the tree. The root's is its own."""
    build = TREES[shape or chance.pick(("uniform", "uniform", "shallow", "deep", "star", "path"))]
    return np.maximum(build(vertices.position, vertices.length, chance), 0)


def _width(vertices: Groups) -> Array:
    return np.maximum(np.sqrt(vertices.length).astype(np.int64), 1)


def _steps(vertices: Groups, most: int) -> Iterator[Array]:
    return (
        vertices.position - step
        for step in range(1, min(most, int(vertices.counts.max(initial=0))) + 1)
    )


def _lattice(vertices: Groups, width: Array | int) -> Iterator[Array]:
    at = vertices.position
    yield np.where(at % width > 0, at - 1, at - width)
    yield at - width


def _fan(vertices: Groups) -> Iterator[Array]:
    """A path to a hub, which is reached ever more cheaply from each step and leads to the rest."""
    at, hub = vertices.position, vertices.length // 2
    yield np.minimum(at - 1, hub)


GRAPHS: dict[str, Callable[[Groups], Iterator[Array]]] = {
    "cycle": lambda v: iter([v.position - 1, np.where(v.position == v.length - 1, 0, -1)]),
    "complete": lambda v: iter([0 * v.position]),
    "bipartite": lambda v: iter([v.position - 1]),
    "lattice": lambda v: _lattice(v, _width(v)),
    "thin": lambda v: _steps(v, 1000),
    "several-parts": lambda v: iter([np.where(v.position % _width(v) > 0, v.position - 1, -1)]),
    "against-bellman-ford": lambda v: _lattice(v, 10),
    "against-dijkstra": _fan,
}
"""Layers of edges, each as the place that every vertex is joined to; negative for none."""


class _EdgeList:
    """Takes what it is offered, as far as the graph's traits and its number of edges allow."""

    def __init__(self, vertices: Groups, wanted: Array, traits: frozenset[str]) -> None:
        self._vertices, self._wanted, self._traits = vertices, wanted, traits
        self.tails = self.heads = np.zeros(0, np.int64)
        self.missing = wanted
        self.is_two_way = "directed" in traits and not traits & {"acyclic", "forest"}

    def offer(self, tails: Array, heads: Array, *, may_repeat: bool = False) -> None:
        vertices, traits = self._vertices, self._traits
        is_fit = (tails != heads) | ("loops" in traits and may_repeat)
        if "bipartite" in traits:
            is_fit &= (tails + heads) % 2 == 1
        tails, heads = tails[is_fit], heads[is_fit]
        if not self.is_two_way:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        tails, heads = np.append(self.tails, tails), np.append(self.heads, heads)
        if not ("parallel" in traits and may_repeat):
            is_new = ~Groups(np.array([len(tails)])).repeats(tails, heads)
            is_new[: len(self.tails)] = True
            tails, heads = tails[is_new], heads[is_new]
        owners = vertices.owner[tails]
        order, groups = (
            np.argsort(owners, kind="stable"),
            Groups(np.bincount(owners, minlength=len(self._wanted))),
        )
        kept = order[groups.position < groups.spread(self._wanted)]
        self.tails, self.heads = tails[kept], heads[kept]
        self.missing = np.maximum(self._wanted - groups.counts, 0)

    def offer_layer(self, places: Array, order: Array | slice = slice(None)) -> None:
        vertices = self._vertices
        heads = np.arange(vertices.size)[order]
        heads = heads[places[heads] >= 0]
        self.offer(heads - vertices.position[heads] + places[heads], heads)

    def offer_random(self, chance: Chance, reach: Array | None) -> None:
        tries = Groups(np.where(self.missing > 0, self.missing + self.missing // 2 + 4, 0))
        start, count = tries.spread(self._vertices.starts), tries.spread(self._vertices.counts)
        tails, heads = chance.below(count, tries.size), chance.below(count, tries.size)
        if reach is not None:
            width = reach[start]
            heads = np.minimum(tails - tails % width + heads % width, count - 1)
        self.offer(start + tails, start + heads, may_repeat=True)

    def offer_every_pair(self, chance: Chance | None) -> None:
        """The clique on the first vertices first, unless shuffled."""
        vertices = self._vertices
        enough = vertices.spread(np.where(self.missing > 0, 4 * np.sqrt(self._wanted) + 4, 0))
        pairs = Groups(np.where(vertices.position < enough, vertices.position + 1, 0))
        heads, tails = pairs.owner, pairs.owner - pairs.length + 1 + pairs.position
        if self.is_two_way:
            tails, heads = np.stack([tails, heads], 1).ravel(), np.stack([heads, tails], 1).ravel()
        order = np.argsort(chance.fractions(len(tails)), kind="stable") if chance else slice(None)
        self.offer(tails[order], heads[order], may_repeat="parallel" not in self._traits)


def _weights(
    shape: str | None, vertices: Groups, tails: Array, heads: Array, chance: Chance
) -> Array | None:
    if shape == "against-bellman-ford":  # cheap rungs between costly rails, and no shortcuts
        gaps, rails = np.abs(heads - tails), chance.fractions(len(tails)) / 1000
        return np.where(gaps == 1, 0.0, np.where(gaps == 10, rails, 1.0))
    if shape == "against-dijkstra":
        hub = (vertices.length // 2)[heads]
        cheaper = 1 - vertices.position[tails] / np.maximum(hub, 1)
        is_path = (heads - tails == 1) & (vertices.position[heads] < hub)
        return np.where(vertices.position[heads] == hub, cheaper, np.where(is_path, 0.0, 1.0))
    return None


def draw_edges(
    shape: str | None, traits: frozenset[str], counts: Array, edges: Groups, chance: Chance
) -> tuple[Groups, Array, Array, Array | None]:
    """The vertices that are used, the ends of the edges, and weights as fractions if it has any."""
    vertices = Groups(np.maximum(np.minimum(counts, 2 * edges.counts + 1), 1).astype(np.int64))
    found = _EdgeList(
        vertices, edges.counts, traits | {"bipartite"} if shape == "bipartite" else traits
    )
    reach = _width(vertices) if shape == "several-parts" else None
    if shape in GRAPHS and (shape != "complete" or "connected" in traits):
        for layer in GRAPHS[shape](vertices):
            if found.missing.any():
                found.offer_layer(layer)
    if (
        shape in TREES
        or (not shape and traits & {"forest", "connected"})
        or {"bipartite", "connected"} <= traits
    ):
        at, parents = (
            vertices.position,
            draw_parents(shape if shape in TREES else None, vertices, chance),
        )
        if "bipartite" in traits:
            parents = np.where((at + parents) % 2 == 1, parents, parents + 1)
        is_whole = shape or "connected" in traits
        found.offer_layer(
            np.where(at > 0, parents, -1),
            slice(None) if is_whole else np.argsort(chance.fractions(len(at)), kind="stable"),
        )
    if shape == "against-dijkstra":
        before = np.flatnonzero(vertices.position < vertices.length // 2)
        found.offer(before, before - vertices.position[before] + vertices.length[before] // 2)
    for _ in range(0 if shape == "complete" else RANDOM_ROUNDS):
        if found.missing.any():
            found.offer_random(chance, reach)
    if found.missing.any():
        found.offer_every_pair(None if shape == "complete" else chance)
    for _ in range(10 * RANDOM_ROUNDS if "parallel" in traits else 0):
        if found.missing.any():
            found.offer_random(chance, None)
    if found.missing.any():
        group = int(np.flatnonzero(found.missing)[0])
        raise Stuck(f"no such graph has {counts[group]} vertices and {edges.counts[group]} edges")
    return (
        vertices,
        found.tails,
        found.heads,
        _weights(shape, vertices, found.tails, found.heads, chance),
    )


def draw_labels(labelling: str, vertices: Groups, counts: Array, chance: Chance) -> Array:
    """From zero. Where a graph has more vertices than its edges could use, they are spaced out."""
    stride = vertices.spread(np.maximum(counts // vertices.counts, 1))
    if labelling == "in-order":
        return vertices.position
    if labelling == "in-reverse":
        return np.subtract(vertices.spread(counts) - 1, vertices.position)
    places = vertices.position[vertices.order(chance.fractions(vertices.size))]
    return np.add(places * stride, chance.below(stride, vertices.size))
