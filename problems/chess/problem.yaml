format: 1
title: Chess
aliases: [1986, 체스]
limits: {time: 2s, memory: 128MB, allowances: boj}
