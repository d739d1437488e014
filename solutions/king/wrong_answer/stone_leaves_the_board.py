"""Checks only the king against the edges."""

king, stone, count = input().split()
kx, ky = ord(king[0]) - 64, int(king[1])
sx, sy = ord(stone[0]) - 64, int(stone[1])
for _ in range(int(count)):
    move = input()
    dx, dy = ("R" in move) - ("L" in move), ("T" in move) - ("B" in move)
    x, y = kx + dx, ky + dy
    if not (1 <= x <= 8 and 1 <= y <= 8):
        continue
    if (x, y) == (sx, sy):
        sx, sy = sx + dx, sy + dy
    kx, ky = x, y
print(f"{chr(64 + kx)}{ky}\n{chr(64 + sx)}{sy}")
