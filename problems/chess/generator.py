"""Usage: generator.py SEED ROWS COLUMNS QUEENS KNIGHTS PAWNS

Scattered at random on a large board, pieces hardly ever meet. Here each one is put where it
matters: in a corner, on an edge, in a queen's line, or a knight's jump from another piece.
"""

import random
import sys

seed, rows, columns, *counts = map(int, sys.argv[1:])
chance = random.Random(seed).random


def pick(options):
    return options[int(chance() * len(options))]


def somewhere(placed: list[tuple[int, int]]) -> tuple[int, int]:
    row, column = pick(range(1, rows + 1)), pick(range(1, columns + 1))
    way = pick(
        ("anywhere", "corner", "edge", "in line", "in line", "jump") if placed else ("corner",)
    )
    if way == "corner":
        return pick((1, rows, rows)), pick((1, columns, columns))
    if way == "edge":
        return pick(((pick((1, rows)), column), (row, pick((1, columns)))))
    if way == "in line":
        row, column = pick(placed[: max(1, counts[0])])
        distance = pick((1, 2, pick(range(1, max(rows, columns) + 1))))
        return row + distance * pick((-1, 0, 1)), column + distance * pick((-1, 0, 1))
    if way == "jump":
        (row, column), (down, right) = pick(placed), pick(((1, 2), (2, 1)))
        return row + down * pick((-1, 1)), column + right * pick((-1, 1))
    return row, column


placed: list[tuple[int, int]] = []
while len(placed) < sum(counts):
    row, column = somewhere(placed)
    if 1 <= row <= rows and 1 <= column <= columns and (row, column) not in placed:
        placed.append((row, column))

print(rows, columns)
for count in counts:
    print(count, *(number for square in placed[:count] for number in square))
    placed = placed[count:]
