"""Usage: generator.py SEED tilts COUNT [WAY]         the shortest win takes COUNT tilts
       generator.py SEED ANSWER MISTAKE [WAY]      the answer is ANSWER, and MISTAKE gets it wrong

WAY, from 1 to 4, is the direction of the last tilt or of the mistake. Such boards are rare,
so this searches for them.
"""

import random
import sys

from rules import WAYS, Board

chance = random.Random(int(sys.argv[1])).random


def pick(options):
    return options[int(chance() * len(options))]


def inner_cells(height: int, width: int) -> list[int]:
    return [row * width + column for row in range(1, height - 1) for column in range(1, width - 1)]


def random_board(height: int, width: int) -> str:
    cells, inner = ["#"] * (height * width), inner_cells(height, width)
    walls = 0.1 + 0.25 * chance()
    for cell in inner:
        cells[cell] = "#" if chance() < walls else "."
    for letter in "ORB":
        cells[inner.pop(pick(range(len(inner))))] = letter
    return "".join(cells)


def tilts(board: Board) -> int:
    return len(board.shortest_win() or ())


def with_tilts(count: int, way: str) -> tuple[str, int]:
    """Change one thing at a time, and keep the change unless it leads away from the count."""
    while True:
        height, width = (pick((7, 8, 9, 10, 10)) for _ in range(2))
        inner, cells, miss = inner_cells(height, width), random_board(height, width), 99
        for _ in range(400):
            changed, a, b = list(cells), pick(inner), pick(inner)
            if chance() < 0.3:
                b = cells.index(pick("ORB"))
            changed[a], changed[b] = changed[b], changed[a]
            win = Board("".join(changed), width).shortest_win() or []
            if win and abs(len(win) - count) <= miss:
                cells, miss = "".join(changed), abs(len(win) - count)
                if miss == 0 and way in ("", win[-1][0]):
                    return cells, width


def exposing(answer: bool, mistake: str, way: str) -> tuple[str, int]:
    while True:
        height, width = (pick((5, 6, 7, 8, 9, 10)) for _ in range(2))
        cells = random_board(height, width)
        if (0 < tilts(Board(cells, width)) <= 10) == answer:
            mistaken = 0 < tilts(Board(cells, width, mistake, way)) <= 10
            if mistaken != answer:
                return cells, width


goal, detail = sys.argv[2:4]
way = WAYS[(int(sys.argv[4]) - 1) % 4] if sys.argv[4:] else ""
cells, width = (
    with_tilts(int(detail), way) if goal == "tilts" else exposing(goal == "1", detail, way)
)
print(len(cells) // width, width)
for start in range(0, len(cells), width):
    print(cells[start : start + width])
