# For each test, count the non-empty runs of adjacent elements of a whose sum is k.
format: 2
title: Subarray Sums
limits: {time: 1s, memory: 256MB}
input: |
  t       where 1 <= t <= 10^5
  repeat t:
    n k   where 1 <= n <= 2e5; -10^9 <= k <= 10^9
    a[n]  where -10^9 <= a <= 10^9
  where sum(n) <= 2e5
