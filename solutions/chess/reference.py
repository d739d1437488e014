"""Mark every square that is taken or attacked; the rest are safe.

A queen walks at most 4,000 squares, so 100 queens take well under a million steps.
"""

Square = tuple[int, int]

RAYS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def read_pieces() -> list[Square]:
    """Squares counted from 0."""
    _, *numbers = map(int, input().split())
    return [(numbers[i] - 1, numbers[i + 1] - 1) for i in range(0, len(numbers), 2)]


def main() -> None:
    rows, columns = map(int, input().split())
    queens, knights, pawns = read_pieces(), read_pieces(), read_pieces()
    taken = {*queens, *knights, *pawns}
    safe = [[True] * columns for _ in range(rows)]

    def is_empty(row: int, column: int) -> bool:
        return 0 <= row < rows and 0 <= column < columns and (row, column) not in taken

    for row, column in taken:
        safe[row][column] = False

    for row, column in knights:
        for down, right in JUMPS:
            if is_empty(row + down, column + right):
                safe[row + down][column + right] = False

    for queen in queens:
        for down, right in RAYS:
            row, column = queen
            while is_empty(row + down, column + right):
                row, column = row + down, column + right
                safe[row][column] = False

    print(sum(map(sum, safe)))


main()
