format: 1
title: King
aliases: [1063, 킹]
limits: {time: 2s, memory: 128MB, allowances: boj}
