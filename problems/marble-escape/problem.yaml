format: 1
title: Marble Escape
aliases: [13459, 구슬 탈출]
limits: {time: 2s, memory: 512MB, allowances: boj}
