"""The keys of problem.yaml."""

from judge.support.shapes import SIZE, TEXT, TIME, Key, choice, list_of, record, scalar

SPEC_NAME = "problem.yaml"
FORMAT = 1


def _format(text: str) -> int:
    if int(text) != FORMAT:
        raise ValueError
    return FORMAT


_LIMITS = record(
    {
        "time": Key(TIME, "CPU time for each case, such as 'time: 1s'.", required=True),
        "memory": Key(SIZE, "Peak resident memory, such as 'memory: 128MB'.", required=True),
        "output": Key(SIZE, "The most that a solution may print; 64MB by default."),
        "allowances": Key(choice("boj"), "Whose extra time and memory slower languages get."),
    }
)

SPEC = record(
    {
        "format": Key(
            scalar(
                f"format {FORMAT} (a later one needs a newer judge)", _format, {"const": FORMAT}
            ),
            "The version of this file's format.",
        ),
        "title": Key(TEXT, "The problem's name, such as 'title: Sum'.", required=True),
        "aliases": Key(list_of(TEXT), "Other names that commands accept for it."),
        "limits": Key(_LIMITS, "For example 'limits: {time: 1s, memory: 128MB}'.", required=True),
    }
)
