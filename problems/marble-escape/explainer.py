"""Draws the board tilt by tilt along a shortest win, or shows why there is none."""

import sys

from rules import FALLEN, Board, State

PAGE_WIDTH = 56
MAX_FRAMES = 16
ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
COLOURS = {"R": "1;31", "B": "1;34", "O": "1;33", "#": "2", ".": "2"}


def frame(board: Board, state: State) -> list[str]:
    cells = [cell if cell in "#O" else "." for cell in board.cells]
    for letter, place in zip("RB", state, strict=True):
        if place != FALLEN:
            cells[place] = letter
    painted = [f"\033[{COLOURS[cell]}m{cell}\033[0m" for cell in cells]
    return ["".join(painted[at : at + board.width]) for at in range(0, len(cells), board.width)]


def draw(board: Board, path: list[tuple[str, State]]) -> None:
    frames = [("start", board.start)]
    frames += [(f"{n} {ARROWS[way]}", state) for n, (way, state) in enumerate(path, 1)]
    if len(frames) > MAX_FRAMES:
        frames = frames[: MAX_FRAMES - 1] + frames[-1:]
    width = max(board.width, 5) + 2
    for first in range(0, len(frames), PAGE_WIDTH // width):
        row = frames[first : first + PAGE_WIDTH // width]
        print("\n" + "".join(title.ljust(width) for title, _ in row).rstrip())
        for lines in zip(*(frame(board, state) for _, state in row), strict=True):
            print(*lines, sep=" " * (width - board.width))


def path_on_which_both_fall(board: Board) -> list[tuple[str, State]]:
    paths = {board.start: []}
    queue = [board.start]
    for state in queue:
        for way in ARROWS:
            after = board.tilt(*state, way)
            if after == (FALLEN, FALLEN):
                return [*paths[state], (way, after)]
            if FALLEN not in after and after not in paths:
                paths[after] = [*paths[state], (way, after)]
                queue.append(after)
    return []


_, width, *rows = sys.stdin.read().split()
board = Board("".join(rows), int(width))
if path := board.shortest_win():
    tilts = f"{len(path)} tilt" + "s" * (len(path) > 1)
    is_win = len(path) <= 10
    print(f"Red falls alone after {tilts}." if is_win else f"No win: it takes {tilts}, not 10.")
elif path := path_on_which_both_fall(board):
    print("No win: whenever red falls, blue falls too. For example:")
else:
    print("No win: red can never reach the hole before blue does.")
draw(board, path)
