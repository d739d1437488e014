import sys

print(f"2 b\n{int(sys.argv[1]) % 50 + 2} {sys.argv[2]}\n1 2 1.00")
