from collections import deque


def main():
    n, m = map(int, input().split())
    cells = "".join(input() for _ in range(n))
    start = cells.index("S")
    dist = [-1] * (n * m)
    dist[start] = 0
    todo = deque([start])
    while todo:
        u = todo.popleft()
        for v in u + m, u - m, u + 1, u - 1:
            if 0 <= v < n * m and cells[v] != "#" and dist[v] < 0:
                dist[v] = dist[u] + 1
                todo.append(v)
    return dist[cells.index("T")]


print(main())
