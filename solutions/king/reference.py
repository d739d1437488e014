"""Play the moves one by one, and keep a move only if both pieces stay on the board."""

Square = tuple[int, int]  # column and row, both from 1

STEPS = {
    "R": (1, 0),
    "L": (-1, 0),
    "T": (0, 1),
    "B": (0, -1),
    "RT": (1, 1),
    "LT": (-1, 1),
    "RB": (1, -1),
    "LB": (-1, -1),
}
COLUMNS = "ABCDEFGH"


def parse(name: str) -> Square:
    return COLUMNS.index(name[0]) + 1, int(name[1])


def name_of(square: Square) -> str:
    return COLUMNS[square[0] - 1] + str(square[1])


def step(square: Square, move: str) -> Square:
    right, up = STEPS[move]
    return square[0] + right, square[1] + up


def on_board(square: Square) -> bool:
    return 1 <= square[0] <= 8 and 1 <= square[1] <= 8


def main() -> None:
    king_name, stone_name, count = input().split()
    king, stone = parse(king_name), parse(stone_name)
    for _ in range(int(count)):
        move = input().strip()
        next_king = step(king, move)
        next_stone = step(stone, move) if next_king == stone else stone
        if on_board(next_king) and on_board(next_stone):
            king, stone = next_king, next_stone
    print(name_of(king))
    print(name_of(stone))


main()
