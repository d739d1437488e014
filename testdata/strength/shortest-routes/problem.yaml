# Print the distance from vertex 1 to each vertex of an undirected graph, or -1 if there is no path.
format: 2
title: Shortest Routes
limits: {time: 1s, memory: 256MB}
input: |
  n m      where 2 <= n <= 10^5; 0 <= m <= 2e5
  repeat m:
    u v w  where 1 <= w <= 10^9
  where graph (u v) on 1..n
