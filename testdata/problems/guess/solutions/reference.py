low, high, reply = 1, 100, ""
while reply != "=":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    low, high = (low, guess - 1) if reply == "<" else (guess + 1, high)
