"""Draws the pieces and which squares are attacked; of a large board, the busiest part."""

MAX_ROWS, MAX_COLUMNS = 16, 24
DIM, PLAIN = "\033[2m", "\033[0m"
COLOURS = {"Q": "1;35", "N": "1;36", "P": "1", "x": "31", "·": "32"}

rows, columns = map(int, input().split())
pieces = {}
for letter in "QNP":
    _, *numbers = map(int, input().split())
    pieces |= dict.fromkeys(zip(numbers[::2], numbers[1::2], strict=True), letter)

attacked = set()
for (row, column), letter in pieces.items():
    for down, right in ((d, r) for d in range(-2, 3) for r in range(-2, 3)):
        slides = letter == "Q" and max(abs(down), abs(right)) == 1
        jumps = letter == "N" and abs(down * right) == 2
        for distance in range(1, 1000 if slides else 1 + jumps):
            square = row + down * distance, column + right * distance
            if square in pieces or not (1 <= square[0] <= rows and 1 <= square[1] <= columns):
                break
            attacked.add(square)


def window(centre: tuple[int, int]) -> tuple[range, range]:
    top = max(1, min(centre[0] - MAX_ROWS // 2, rows - MAX_ROWS + 1))
    left = max(1, min(centre[1] - MAX_COLUMNS // 2, columns - MAX_COLUMNS + 1))
    return range(top, rows + 1)[:MAX_ROWS], range(left, columns + 1)[:MAX_COLUMNS]


shown_rows, shown_columns = max(
    map(window, pieces or [(1, 1)]),
    key=lambda view: sum(row in view[0] and column in view[1] for row, column in pieces),
)
margin = len(str(shown_rows[-1]))
print(DIM + " " * margin, *(column % 10 for column in shown_columns), end=PLAIN + "\n")
for row in shown_rows:
    cells = (pieces.get((row, c)) or ("x" if (row, c) in attacked else "·") for c in shown_columns)
    print(f"{DIM}{row:{margin}}{PLAIN}", *(f"\033[{COLOURS[cell]}m{cell}{PLAIN}" for cell in cells))
print(f"{DIM}Q queen  N knight  P pawn  x attacked  · safe{PLAIN}")
if (len(shown_rows), len(shown_columns)) != (rows, columns):
    spans = (f"{span[0]}-{span[-1]}" for span in (shown_rows, shown_columns))
    print("Cropped to rows {} and columns {}.".format(*spans))
safe = rows * columns - len(pieces) - len(attacked)
print(f"{rows}×{columns} - {len(pieces)} taken - {len(attacked)} attacked = {safe} safe")
