"""Which vertices of a graph belong together."""

import numpy as np

from judge.inputs.arithmetic import Array


def components(tails: Array, heads: Array, vertices: int) -> Array:
    """For each vertex, one that stands for its whole part."""
    label = np.arange(vertices)
    while (is_split := tails != heads).any():
        tails, heads = tails[is_split], heads[is_split]
        label[np.maximum(tails, heads)] = np.minimum(tails, heads)
        label = roots(label)
        tails, heads = label[tails], label[heads]
    return label


def roots(parents: Array) -> Array:
    """Follows each vertex's parents to one that is its own, or else into a cycle."""
    for _ in range(len(parents).bit_length()):
        parents, before = parents[parents], parents
        if (parents == before).all():
            break
    return parents


class Parts:
    """Joins vertices one edge at a time."""

    def __init__(self) -> None:
        self._parent: dict[int, int] = {}

    def root(self, vertex: int) -> int:
        parent = self._parent
        while vertex in parent:
            parent[vertex] = parent.get(parent[vertex], parent[vertex])
            vertex = parent[vertex]
        return vertex

    def join(self, root: int, into: int) -> None:
        self._parent[root] = into


def closing_edges(tails: Array, heads: Array) -> Array:
    """Whether each joins vertices that the earlier edges had joined already."""
    parts, closes = Parts(), []
    for tail, head in zip(tails.tolist(), heads.tolist(), strict=True):
        tail, head = parts.root(tail), parts.root(head)
        closes.append(tail == head)
        if tail != head:
            parts.join(tail, head)
    return np.array(closes, bool)


def edges_after_cycles(tails: Array, heads: Array, vertices: int) -> Array:
    """Whether each directed edge is left when all that no cycle leads to is taken away."""
    if (tails < heads).all() or (tails > heads).all():
        return np.zeros(len(tails), bool)
    waiting = np.bincount(heads, minlength=vertices).tolist()
    targets = heads[np.argsort(tails, kind="stable")].tolist()
    starts = [0, *np.cumsum(np.bincount(tails, minlength=vertices)).tolist()]
    ready = [vertex for vertex, count in enumerate(waiting) if not count]
    for vertex in ready:
        for head in targets[starts[vertex] : starts[vertex + 1]]:
            waiting[head] -= 1
            if not waiting[head]:
                ready.append(head)
    return np.array(waiting, bool)[tails]
