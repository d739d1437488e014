"""The puzzle's rules, for the generator and the explainer."""

Square = tuple[int, int]  # column and row, both from 0

MOVES = {
    "R": (1, 0),
    "L": (-1, 0),
    "T": (0, 1),
    "B": (0, -1),
    "RT": (1, 1),
    "LT": (-1, 1),
    "RB": (1, -1),
    "LB": (-1, -1),
}
SQUARES = [(column, row) for column in range(8) for row in range(8)]


def name_of(square: Square) -> str:
    return "ABCDEFGH"[square[0]] + str(square[1] + 1)


def step(square: Square, move: str) -> Square:
    return square[0] + MOVES[move][0], square[1] + MOVES[move][1]


def play(king: Square, stone: Square, move: str) -> tuple[Square, Square, str]:
    """Where the two are afterwards, and what happened: step, push, edge or stuck."""
    target = step(king, move)
    if target not in SQUARES:
        return king, stone, "edge"
    if target != stone:
        return target, stone, "step"
    if step(stone, move) not in SQUARES:
        return king, stone, "stuck"
    return target, step(stone, move), "push"
