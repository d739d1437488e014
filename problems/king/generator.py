"""Usage: generator.py SEED edge|stuck|push NUMBER   one rule, at the NUMBERth of its 16 places
       generator.py SEED walk LENGTH              a long game with many pushes

Walls make positions converge, so a mistake early in a long game is often undone by its end.
Each rule therefore gets short cases of its own.
"""

import random
import sys

from rules import MOVES, SQUARES, Square, name_of, play, step

Game = tuple[Square, Square, list[str]]

# Each move with the sides of the board that it may run into: one, the other, or a corner.
PLACES = [
    (move, (x, y))
    for move, (right, up) in MOVES.items()
    for x in sorted({0, right})
    for y in sorted({0, up})
    if x or y
]
chance = random.Random(int(sys.argv[1])).random


def pick(options):
    return options[int(chance() * len(options))]


def sides_passed(square: Square) -> tuple[int, ...]:
    return tuple((value > 7) - (value < 0) for value in square)


def moves_that(outcome: str, king: Square, stone: Square) -> list[str]:
    return [move for move in MOVES if play(king, stone, move)[2] == outcome]


def one_rule(rule: str, number: int) -> Game:
    """The rule's move, and then a move that shows whether the game went on from the right place."""
    move, sides = PLACES[(number - 1) % len(PLACES)]
    reach = {"edge": 1, "stuck": 2, "push": 3}[rule]
    while True:
        king = ahead = pick(SQUARES)
        stone = pick(SQUARES) if rule == "edge" else step(king, move)
        for _ in range(reach):
            ahead = step(ahead, move)
        is_legal = stone != king and stone in SQUARES
        if is_legal and sides_passed(ahead) == sides and play(king, stone, move)[2] == rule:
            after = moves_that("step", *play(king, stone, move)[:2])
            return king, stone, [move, pick(after)]


def walk(length: int) -> Game:
    """The king keeps near the stone, and the last move counts."""
    start = king, stone = pick([(k, s) for k in SQUARES for s in SQUARES if k != s])
    moves: list[str] = []
    while len(moves) < length:
        pushes, steps = moves_that("push", king, stone), moves_that("step", king, stone)
        distance = {
            m: max(abs(a - b) for a, b in zip(step(king, m), stone, strict=True)) for m in steps
        }
        nearer = [move for move in steps if distance[move] == min(distance.values())]
        is_last = len(moves) == length - 1
        options = (
            (pushes or steps) if is_last else pick([pushes, nearer, steps, [*MOVES], [*MOVES]])
        )
        if options:
            moves.append(pick(options))
            king, stone, _ = play(king, stone, moves[-1])
    return *start, moves


kind, number = sys.argv[2], int(sys.argv[3])
king, stone, moves = walk(number) if kind == "walk" else one_rule(kind, number)
print(name_of(king), name_of(stone), len(moves))
print(*moves, sep="\n")
