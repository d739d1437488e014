import sys
from pathlib import Path

ACCEPTED, WRONG = 42, 43
given, _answer, feedback = map(Path, sys.argv[1:4])
n, words = int(given.read_text()), sys.stdin.buffer.read().split()

if len(words) != 1 or not words[0].isdigit() or len(words[0]) > 4:
    complaint = "expected one number"
elif int(words[0]) < 2 or n % int(words[0]):
    complaint = f"{int(words[0])} is not a divisor of {n} above 1"
else:
    sys.exit(ACCEPTED)
(feedback / "judgemessage.txt").write_text(complaint)
sys.exit(WRONG)
