import sys
from pathlib import Path

ACCEPTED, WRONG = 42, 43
given, _answer, feedback = map(Path, sys.argv[1:4])
secret = int(given.read_text())


def reject(why: str) -> None:
    (feedback / "judgemessage.txt").write_text(why)
    sys.exit(WRONG)


for _ in range(7):
    guess = sys.stdin.buffer.readline(20).strip()
    if not guess.isdigit():
        reject("expected a guess")
    print("<" if secret < int(guess) else ">" if secret > int(guess) else "=", flush=True)
    if int(guess) == secret:
        sys.exit(ACCEPTED)
reject("seven guesses were not enough")
