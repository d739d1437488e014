# For each vertex of a weighted tree, print the distance to the vertex farthest from it.
format: 2
title: Farthest Vertex
limits: {time: 2s, memory: 256MB}
input: |
  n        where 1 <= n <= 2e5
  repeat n - 1:
    u v w  where 1 <= w <= 10^6
  where tree (u v) on 1..n
