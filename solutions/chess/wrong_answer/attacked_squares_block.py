"""Stops a ray at any marked square, not only at a piece."""

n, m = map(int, input().split())
lines = [list(map(int, input().split()))[1:] for _ in range(3)]
queens, knights, pawns = (list(zip(v[::2], v[1::2], strict=True)) for v in lines)
pieces = {*queens, *knights, *pawns}
unsafe = set(pieces)
for r, c in knights:
    for dr, dc in (1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1):
        if 1 <= r + dr <= n and 1 <= c + dc <= m:
            unsafe.add((r + dr, c + dc))
for r, c in queens:
    for dr, dc in (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1):
        y, x = r + dr, c + dc
        while 1 <= y <= n and 1 <= x <= m and (y, x) not in unsafe:
            unsafe.add((y, x))
            y, x = y + dr, x + dc
print(n * m - len(unsafe))
