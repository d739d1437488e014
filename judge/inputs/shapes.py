"""Random grids and graphs."""

from bisect import bisect
from itertools import accumulate, islice

from judge.inputs.chance import Chance
from judge.inputs.grammar import Field
from judge.inputs.state import Broken


def random_letters(chance: Chance, alphabet: str, count: int) -> list[str]:
    """The letters' shares vary from call to call, so that some grids are open and some dense."""
    edges = list(accumulate(0.05 + chance.fraction() for _ in alphabet))
    total = edges.pop()
    return [alphabet[bisect(edges, chance.fraction() * total)] for _ in range(count)]


def random_grid(
    chance: Chance, field: Field, size: tuple[int, int], counts: dict[str, int], *, plain: bool
) -> list[str]:
    margin = 2 * bool(field.border)
    height, width = (max(0, side - margin) for side in size)
    if sum(counts.values()) > height * width:
        needed = " and ".join(f"{count} '{letter}'" for letter, count in counts.items())
        raise Broken(f"a {size[0]} by {size[1]} {field.name} has no room for {needed}")
    cells = random_letters(chance, field.free_letters[: 1 if plain else None], height * width)
    places = chance.order(len(cells))
    for letter, count in counts.items():
        for place in islice(places, count):
            cells[place] = letter
    rows = ["".join(cells[row * width : (row + 1) * width]) for row in range(height)]
    if not field.border:
        return rows
    wall = field.border * size[1]
    return [wall, *(f"{field.border}{row}{field.border}"[: size[1]] for row in rows), wall][
        : size[0]
    ]


def random_edges(
    chance: Chance, vertices: int, count: int, *, connected: bool
) -> list[tuple[int, int]]:
    """A simple graph on range(vertices). Its spanning tree is a path, a star or in between."""
    pairs = vertices * (vertices - 1) // 2
    if vertices < 0 or count > pairs or (connected and count < vertices - 1):
        raise Broken(f"no such graph has {vertices} vertices and {count} edges")
    edges: dict[tuple[int, int], None] = {}
    if connected:
        reach = chance.pick((1, 3, vertices, vertices, 0))
        for child in range(1, vertices):
            parent = chance.between(max(0, child - reach), child - 1) if reach else 0
            edges[parent, child] = None
    for index in chance.order(pairs):
        if len(edges) >= count:
            break
        # Vertex v and the one `gap` further round a circle: each pair comes up once.
        gap, vertex = divmod(index, vertices)
        other = (vertex + gap + 1) % vertices
        edges[min(vertex, other), max(vertex, other)] = None
    used = sorted({end for edge in edges for end in edge})
    labels = dict(zip(used, chance.order(vertices), strict=False))
    listed = [(labels[u], labels[v]) for u, v in edges]
    return [listed[index] for index in chance.order(len(listed))]
