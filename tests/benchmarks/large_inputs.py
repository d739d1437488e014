"""Kinds of large input, each with a grammar and plain scripts that make it and check it."""

from typing import NamedTuple


class Kind(NamedTuple):
    """In all three, N is the number of rows."""

    grammar: str
    make: str
    check: str


MAKE = """import random
from random import randint
N = {rows}
out = []
{body}
print("\\n".join(map(str, out)))"""
CHECK = """import sys
N = {rows}
lines = iter(sys.stdin)
def ints():
    return list(map(int, next(lines).split(" ")))
{body}
assert next(lines, None) is None"""
_JOIN = """parent = list(range(n + 1))
def root(x):
    while parent[x] != x:
        parent[x] = x = parent[parent[x]]
    return x
"""
_TREE = """label = list(range(1, n + 1))
random.shuffle(label)
edges = [(label[randint(0, v - 1)], label[v]) for v in range(1, n)]
"""

KINDS = {
    "weighted tree": Kind(
        """n where 1 <= n <= N
repeat n - 1:
  u v w where 1 <= w <= 10^9
where tree (u v) on 1..n""",
        f"""n = N
{_TREE}random.shuffle(edges)
out += [n, *(f"{{u}} {{v}} {{randint(1, 10**9)}}" for u, v in edges)]""",
        f"""[n] = ints()
{_JOIN}for _ in range(n - 1):
    u, v, w = ints()
    assert 1 <= u <= n and 1 <= v <= n and 1 <= w <= 10**9
    u, v = root(u), root(v)
    assert u != v
    parent[u] = v""",
    ),
    "connected graph": Kind(
        """n m where 1 <= n <= N / 2; 0 <= m <= N
repeat m:
  u v
where connected graph (u v) on 1..n""",
        f"""n = N // 2
{_TREE}seen = {{(min(edge), max(edge)) for edge in edges}}
while len(edges) < N:
    u, v = randint(1, n), randint(1, n)
    if u != v and (min(u, v), max(u, v)) not in seen:
        seen.add((min(u, v), max(u, v)))
        edges.append((u, v))
random.shuffle(edges)
out += [f"{{n}} {{N}}", *(f"{{u}} {{v}}" for u, v in edges)]""",
        f"""n, m = ints()
{_JOIN}seen = set()
for _ in range(m):
    u, v = ints()
    edge = min(u, v), max(u, v)
    assert 1 <= u <= n and 1 <= v <= n and u != v and edge not in seen
    seen.add(edge)
    parent[root(u)] = root(v)
assert len(set(map(root, range(1, n + 1)))) == 1""",
    ),
    "ranges": Kind(
        """n where 1 <= n <= N
repeat n:
  l r where 1 <= l <= r <= n""",
        """out.append(N)
for _ in range(N):
    l = randint(1, N)
    out.append(f"{l} {randint(l, N)}")""",
        """[n] = ints()
for _ in range(n):
    l, r = ints()
    assert 1 <= l <= r <= n""",
    ),
    "tagged queries": Kind(
        """n where 1 <= n <= N
repeat n:
  one of:
    1 i x where 1 <= i <= n; 1 <= x <= 10^9
    2 l r where 1 <= l <= r <= n""",
        """out.append(N)
for _ in range(N):
    a = randint(1, N)
    out.append(f"1 {a} {randint(1, 10**9)}" if randint(0, 1) else f"2 {a} {randint(a, N)}")""",
        """[n] = ints()
for _ in range(n):
    tag, a, b = ints()
    assert 1 <= a <= n and (tag == 1 and 1 <= b <= 10**9 or tag == 2 and a <= b <= n)""",
    ),
    "sorted list": Kind(
        """n where 1 <= n <= N
a[n] where 1 <= a <= 10^9; sorted a""",
        'out += [N, " ".join(map(str, sorted(randint(1, 10**9) for _ in range(N))))]',
        """[n], a = ints(), ints()
assert len(a) == n and all(1 <= x <= 10**9 for x in a) and a == sorted(a)""",
    ),
    "even numbers": Kind(
        """n where 1 <= n <= N
repeat n:
  a where 2 <= a <= 10^9; a % 2 = 0""",
        "out += [N, *(2 * randint(1, 10**9 // 2) for _ in range(N))]",
        """for _ in range(*ints()):
    [a] = ints()
    assert 2 <= a <= 10**9 and a % 2 == 0""",
    ),
    "many tests": Kind(
        """t where 1 <= t <= N / 20
repeat t:
  n where 1 <= n <= N
  a[n] where 1 <= a <= 10^9
where sum(n) <= N""",
        """cuts = [0, *sorted(random.sample(range(1, N), N // 20 - 1)), N]
out.append(N // 20)
for first, last in zip(cuts, cuts[1:]):
    out += [last - first, " ".join(str(randint(1, 10**9)) for _ in range(first, last))]""",
        """total = 0
for _ in range(*ints()):
    [n], a = ints(), ints()
    total += n
    assert len(a) == n >= 1 and total <= N and all(1 <= x <= 10**9 for x in a)""",
    ),
}
