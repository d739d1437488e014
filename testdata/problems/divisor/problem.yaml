# Print any divisor of n other than 1. There are many right answers, so a checker judges them.
title: Any Divisor
limits: {time: 1s, memory: 128MB}
input: n where 2 <= n <= 1000
checker: checker.py
