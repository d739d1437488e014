"""Breadth-first search over where the two marbles can be, one layer for each tilt.

There are at most 64 * 63 placements, so the search is tiny.
"""

from __future__ import annotations

Square = tuple[int, int]

MAX_TILTS = 10
DIRECTIONS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


def roll(board: list[str], marble: Square, way: Square, other: Square | None) -> Square | None:
    """Where a marble stops, or None if it falls."""
    while True:
        row, column = marble[0] + way[0], marble[1] + way[1]
        if board[row][column] == "O":
            return None
        if board[row][column] == "#" or (row, column) == other:
            return marble
        marble = row, column


def tilt(
    board: list[str], red: Square, blue: Square, way: Square
) -> tuple[Square | None, Square | None]:
    """Roll red, then blue, then red again in case blue was in its way."""
    next_red = roll(board, red, way, blue)
    next_blue = roll(board, blue, way, next_red)
    if next_red is not None:
        next_red = roll(board, next_red, way, next_blue)
    return next_red, next_blue


def find(board: list[str], letter: str) -> Square:
    return next((row, line.index(letter)) for row, line in enumerate(board) if letter in line)


def can_win(board: list[str]) -> bool:
    layer = {(find(board, "R"), find(board, "B"))}
    for _ in range(MAX_TILTS):
        next_layer = set()
        for red, blue in layer:
            for way in DIRECTIONS:
                next_red, next_blue = tilt(board, red, blue, way)
                if next_blue is None:
                    continue
                if next_red is None:
                    return True
                next_layer.add((next_red, next_blue))
        layer = next_layer
    return False


def main() -> None:
    rows, _ = map(int, input().split())
    board = [input().strip() for _ in range(rows)]
    print(int(can_win(board)))


main()
