# Print 1 + 2 + ... + n.
title: Triangle Number
limits: {time: 1s, memory: 128MB}
input: n where 1 <= n <= 10^9
groups:
  - {name: small, points: 30, where: n <= 1000}
  - {name: large, points: 70, needs: small}
