"""Passes over tilts that move only blue."""

n, m = map(int, input().split())
board = "".join(input() for _ in range(n))


def roll(at, step):
    distance = 0
    while board[at + step] != "#" and board[at] != "O":
        at += step
        distance += 1
    return at, distance


def solve():
    queue = [(board.index("R"), board.index("B"), 0)]
    seen = set()
    while queue:
        red, blue, tilts = queue.pop(0)
        if tilts == 10:
            continue
        for step in (-1, 1, -m, m):
            (r, red_distance), (b, blue_distance) = roll(red, step), roll(blue, step)
            if board[b] == "O" or red_distance == 0:
                continue
            if board[r] == "O":
                return 1
            if r == b:
                r, b = (r - step, b) if red_distance > blue_distance else (r, b - step)
            if (r, b) not in seen:
                seen.add((r, b))
                queue.append((r, b, tilts + 1))
    return 0


print(solve())
