from collections import deque


def main():
    n, m = map(int, input().split())
    grid = [input() for _ in range(n)]
    row, col = divmod("".join(grid).index("S"), m)
    dist = [[-1] * m for _ in range(n)]
    dist[row][col] = 0
    todo = deque([(row, col)])
    while todo:
        r, c = todo.popleft()
        if grid[r][c] == "T":
            return dist[r][c]
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < n and 0 <= x < m and grid[y][x] != "#" and dist[y][x] < 0:
                dist[y][x] = dist[r][c] + 1
                todo.append((y, x))
    return -1


print(main())
