"""Draws the board before and after, and lists the moves with what became of each."""

import sys

from rules import Square, name_of, play

KING, STONE, DIM, PLAIN = "\033[1;33m", "\033[1;36m", "\033[2m", "\033[0m"
REMARKS = {
    "push": f"{STONE}pushes the stone to {{}}{PLAIN}",
    "edge": "\033[31mskipped: the king would leave the board\033[0m",
    "stuck": "\033[31mskipped: the stone would leave the board\033[0m",
}


def draw(king: Square, stone: Square, trail: set[Square]) -> list[str]:
    marks = dict.fromkeys(trail, "+") | {king: f"{KING}K{PLAIN}", stone: f"{STONE}O{PLAIN}"}
    rows = [
        f"{row + 1} " + " ".join(marks.get((column, row), f"{DIM}·{PLAIN}") for column in range(8))
        for row in reversed(range(8))
    ]
    return [*rows, "  A B C D E F G H"]


first, second, _, *moves = sys.stdin.read().split()
king, stone = start = [(ord(name[0]) - ord("A"), int(name[1]) - 1) for name in (first, second)]
trail, story = {king}, []
for number, move in enumerate(moves, 1):
    king, stone, outcome = play(king, stone, move)
    trail.add(king)
    remark = REMARKS.get(outcome, "").format(name_of(stone))
    story.append(f"{number:2}. {move:2} {name_of(king)}  {remark}".rstrip())

print("  start                end")
for before, after in zip(draw(*start, set()), draw(king, stone, trail), strict=True):
    print(before, after, sep="    ")
print(f"{DIM}K king   O stone   + where the king has been{PLAIN}\n")
print(*story, sep="\n")
