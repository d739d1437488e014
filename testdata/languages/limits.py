import os
import sys


def depth(n):
    return depth(n - 1) + 1 if n else 0


action = input()
if action == "deep":
    sys.setrecursionlimit(10**6)
    depth(100_000)
if action == "hog":
    kept = [b"x" * (1 << 20) + bytes([i % 256]) for i in range(600)]
if action == "refused":
    kept = bytearray(1 << 50)
if action == "garbage":
    for i in range(1000):
        kept = b"x" * (1 << 18) + bytes([i % 256])
print("ok" if os.environ.get("ONLINE_JUDGE") else "offline")
