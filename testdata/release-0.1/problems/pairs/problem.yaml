# This folder was made and recorded with judge 0.1.0. Never regenerate it.
format: 1
title: Pairs
aliases: [77]
limits: {time: 1s, memory: 128MB, output: 1MB, allowances: boj}
input: |
  n word       where 2 <= n <= 9; word of [a-c]; 1 <= len(word) <= n
  a[n]         where 0 <= a <= 99; distinct a
  repeat n - 1:
    u v x      where 0 <= x <= 1; x has 2 decimals
  where tree (u v) on 1..n
validator: validator.py
compare: {mode: tokens, ignore_case: true}
generate:
  - {name: smallest, style: smallest}
  - {name: small, style: small}
  - {name: random, count: 2}
  - {name: boundary, style: boundary}
  - {name: largest, style: largest, where: n <= 5}
  - {name: made, generator: generator.py, args: ["{n}"]}
  - {name: written, text: "2 a\n5 6\n2 1 0.50\n"}
groups:
  - {name: few, points: 30, where: n <= 2}
  - {name: all, points: 70, needs: few, scoring: each}
