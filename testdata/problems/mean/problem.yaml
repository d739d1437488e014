# Print the mean of n numbers, to within a millionth.
title: Mean & Co_
limits: {time: 1500ms, memory: 128MB}
input: |
  n      where 1 <= n <= 100
  a[n]   where 0 <= a <= 1000; a has 2 decimals
compare: float
