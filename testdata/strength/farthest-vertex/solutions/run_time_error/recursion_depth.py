import sys


def distances(adj, start):
    dist = [-1] * len(adj)

    def visit(u, d):
        dist[u] = d
        for v, w in adj[u]:
            if dist[v] < 0:
                visit(v, d + w)

    visit(start, 0)
    return dist


def main():
    sys.setrecursionlimit(10**4)
    numbers = map(int, sys.stdin.buffer.read().split())
    adj = [[] for _ in range(next(numbers))]
    for u, v, w in zip(numbers, numbers, numbers, strict=True):
        adj[u - 1].append((v - 1, w))
        adj[v - 1].append((u - 1, w))
    first = distances(adj, 0)
    left = distances(adj, first.index(max(first)))
    right = distances(adj, left.index(max(left)))
    print("\n".join(map(str, map(max, left, right))))


main()
