"""Never separates two marbles that stop on the same square."""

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
            (r, _), (b, _) = roll(red, step), roll(blue, step)
            if board[b] == "O":
                continue
            if board[r] == "O":
                return 1
            if (r, b) not in seen:
                seen.add((r, b))
                queue.append((r, b, tilts + 1))
    return 0


print(solve())
