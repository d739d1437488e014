# Guess a number from 1 to 100 in seven tries. Each guess is answered with <, > or =.
title: Guess
limits: {time: 1s, memory: 128MB}
input: secret where 1 <= secret <= 100
interactor: interactor.py
