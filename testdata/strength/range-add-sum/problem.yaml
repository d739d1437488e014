# Query "1 l r x" adds x to each of a[l..r], and query "2 i j" prints the sum of a[i..j].
format: 2
title: Range Add, Range Sum
limits: {time: 1s, memory: 256MB}
input: |
  n q          where 1 <= n, q <= 2e5
  a[n]         where -10^6 <= a <= 10^6
  repeat q:
    one of op:
      1 l r x  where 1 <= l <= r <= n; -10^6 <= x <= 10^6
      2 i j    where 1 <= i <= j <= n
  where count(op = 2) >= 1
