# Count the places where p occurs in s. Occurrences may overlap.
format: 2
title: Occurrences
limits: {time: 2s, memory: 256MB}
input: |
  s  where s of [a-z]; 1 <= len(s) <= 10^6
  p  where p of [a-z]; 1 <= len(p) <= len(s)
