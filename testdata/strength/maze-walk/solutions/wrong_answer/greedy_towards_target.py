from heapq import heappop, heappush


def main():
    n, m = map(int, input().split())
    grid = [input() for _ in range(n)]
    row, col = divmod("".join(grid).index("S"), m)
    goal_row, goal_col = divmod("".join(grid).index("T"), m)
    seen = [[False] * m for _ in range(n)]
    seen[row][col] = True
    todo = [(0, 0, row, col)]
    while todo:
        _, steps, r, c = heappop(todo)
        if grid[r][c] == "T":
            return steps
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < n and 0 <= x < m and grid[y][x] != "#" and not seen[y][x]:
                seen[y][x] = True
                heappush(todo, (abs(y - goal_row) + abs(x - goal_col), steps + 1, y, x))
    return -1


print(main())
