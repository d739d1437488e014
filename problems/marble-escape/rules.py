"""The puzzle's rules, for the generator and the explainer, with the mistakes that people make.

A board is its rows joined into one string, and a marble is an index into it.
"""

FALLEN = -1
WAYS = ("left", "right", "up", "down")

State = tuple[int, int]


class Board:
    def __init__(self, cells: str, width: int, mistake: str = "", only_way: str = "") -> None:
        self.cells, self.width = cells, width
        self.mistake, self.only_way = mistake, only_way
        self.steps = dict(zip(WAYS, (-1, 1, -width, width), strict=True))
        self.start = cells.index("R"), cells.index("B")

    def roll(self, marble: int, step: int, other: int, mistake: str) -> int:
        cells = self.cells
        while cells[marble + step] != "#" and marble + step != other:
            marble += step
            if cells[marble] == "O" and mistake != "rolls-over-hole":
                break
        return FALLEN if cells[marble] == "O" else marble

    def tilt(self, red: int, blue: int, way: str) -> State:
        step = self.steps[way]
        mistake = self.mistake if self.only_way in ("", way) else ""
        red_leads = (red - blue) * step > 0
        if mistake in ("red-first", "blue-first"):
            red_leads = mistake == "red-first"
        solid = mistake not in ("overlap", "swap")
        if red_leads:
            new_red = self.roll(red, step, blue if solid else FALLEN, mistake)
            new_blue = self.roll(blue, step, new_red if solid else FALLEN, mistake)
        else:
            new_blue = self.roll(blue, step, red if solid else FALLEN, mistake)
            new_red = self.roll(red, step, new_blue if solid else FALLEN, mistake)
        if mistake == "swap" and new_red == new_blue != FALLEN:
            return (new_red - step, new_blue) if red_leads else (new_red, new_blue - step)
        if mistake == "both-may-fall" and new_red == FALLEN and red_leads:
            return FALLEN, blue
        if mistake == "blue-first-may-fall" and new_red == FALLEN and not red_leads:
            return FALLEN, blue
        if mistake == "blue-never-falls" and new_blue == FALLEN != new_red:
            return new_red, self.cells.index("O")
        if mistake == "red-must-move" and new_red == red:
            return red, blue
        return new_red, new_blue

    def key(self, state: State) -> object:
        """What a search remembers of a state."""
        if self.mistake == "forgets-blue":
            return state[0]
        return tuple(sorted(state)) if self.mistake == "forgets-colours" else state

    def shortest_win(self) -> list[tuple[str, State]] | None:
        """Each tilt with the state after it."""
        paths: list[tuple[State, list[tuple[str, State]]]] = [(self.start, [])]
        seen = {self.key(self.start)}
        while paths:
            state, path = paths.pop(-1 if self.mistake == "depth-first" else 0)
            if self.mistake == "depth-first" and len(path) == 10:
                continue
            for way in WAYS:
                red, blue = after = self.tilt(*state, way)
                if blue == FALLEN and self.mistake == "gives-up" and self.only_way in ("", way):
                    return None
                if red == FALLEN != blue:
                    return [*path, (way, after)]
                if blue != FALLEN and self.key(after) not in seen:
                    seen.add(self.key(after))
                    paths.append((after, [*path, (way, after)]))
        return None
