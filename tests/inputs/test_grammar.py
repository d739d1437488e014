import hashlib
import random
from pathlib import Path

import pytest

from judge.inputs import reader
from judge.inputs.generator import Unsatisfiable, generate
from judge.inputs.parser import parse_grammar
from judge.inputs.reader import Invalid, read_input
from judge.inputs.shrinker import shrink, smaller_inputs
from judge.inputs.writer import write_input
from judge.model.errors import BadInput
from judge.model.problem import Notation
from judge.problem.load import load_folder
from tests.helpers import PUZZLES, ROOT, TESTDATA

STYLES = ("smallest", "small", "random", "boundary", "largest")
TYPICAL = sorted(path.stem for path in (TESTDATA / "grammars").iterdir())


def parse(text):
    return parse_grammar(Notation(text, Path("g"), 0, 0))


def named(name):
    if name in PUZZLES:
        return parse_grammar(load_folder(ROOT / "problems" / name).grammar)
    return parse((TESTDATA / f"grammars/{name}.txt").read_text())


def made(grammar, seed, style="random"):
    return write_input(grammar, generate(grammar, seed, style))


def outcome(grammar, data):
    try:
        return read_input(grammar, data)
    except Invalid as invalid:
        return str(invalid)


@pytest.mark.parametrize("name", [*TYPICAL, *PUZZLES])
def test_whatever_is_generated_validates_and_reads_back(name):
    grammar = named(name)
    for style in STYLES:
        for seed in range(6):
            record = generate(grammar, seed, style)
            assert read_input(grammar, write_input(grammar, record)) == record


@pytest.mark.parametrize("name", [*TYPICAL, *PUZZLES])
def test_any_slip_in_the_layout_is_rejected(name):
    grammar, chance = named(name), random.Random(2)
    for seed in range(20):
        data = made(grammar, seed, "small")
        gap = chance.choice([i for i, byte in enumerate(data) if byte in b" \n"])
        for slip in (b" ", b"\n", b"\t", b" 1", b"?"):
            assert isinstance(outcome(grammar, data[:gap] + slip + data[gap:]), str)
        assert isinstance(outcome(grammar, data[:gap]), str)


@pytest.mark.parametrize("name", ["range-queries", "permutation", "several-tests", "chess"])
def test_reading_in_bulk_agrees_with_reading_value_by_value(name, monkeypatch):
    grammar, chance = named(name), random.Random(3)
    for seed in range(60):
        words = made(grammar, seed).split(b" ")
        others = [b"0", b"-0", b"01", b"-1", b"", b"1-", b"9999999999", b"1", *words[-9:-1]]
        words[chance.randrange(len(words))] = chance.choice(others)
        outcomes = []
        for threshold in (1, 10**9):
            monkeypatch.setattr(reader, "BULK_FROM", threshold)
            outcomes.append(outcome(grammar, b" ".join(words)))
        assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("two-numbers", "1 1000000000000000001", "1:3: b = 1000000000000000001 breaks '-10^18 <="),
        ("two-numbers", "+1 1", "1:1: expected a, an integer"),
        ("range-queries", "2 1/0 0/2 1", "3:3: r = 1 breaks '1 <= l <= r <= n' (l is 2)"),
        ("range-queries", "2 1/0 2147483648/1 1", "2:3: a = 2147483648 breaks"),
        ("several-tests", "1/2/7 7", "3:3: a = 7 repeats 7, against 'distinct a'"),
        ("permutation", "1 3/1 2 4", "2:5: p = 4 breaks 'permutation p'"),
        ("tree", "4/1 2 1/2 3 1/3 1 1", "4:3: v = 1 closes a cycle"),
        ("tree", "2/1 1 1", "2:3: v = 1 joins a vertex to itself"),
        ("graph", "3 2/0 1/0 1", "3:3: v = 1 repeats (0, 1)"),
        ("graph", "4 3/0 1/1 2/0 2", "5:1: the edges leave 2 separate parts"),
        ("strings", "1/aB", "2:2: s may not hold 'B'"),
        ("strings", "6" + "".join(f"/{c * 100}" for c in "abcdef"), "7:1: s = ffff"),
        ("points", "1 1/0.5 0.00", "2:1: expected x, a number with 2 decimals"),
        ("points", "1 0.000/0.00 0.00", "1:3: r = 0.000 breaks '0 < r <= 2.5'"),
        ("maze", "1 1/S", "1:3: w = 1 breaks '2 <= h * w <= 900'"),
        ("commands", "2 0/011", "2:1: bits = 011 breaks 'len(bits) = n'"),
        ("commands", "2 1/01/swap 1 1", "3:8: j = 1 breaks 'i != j'"),
        ("king", "A1 A1 1/R", "1:4: stone = A1 repeats A1"),
        ("king", "A1 A2 1/TR", "2:1: expected move, one of R, L,"),
        ("king", "A1 A2 2/R", "3:1: expected move, but found the end of the file"),
        ("chess", "2 2/1 1 2/0/1 1 2", "4:5: pc = 2 repeats (1, 2)"),
        ("chess", "2 3/1 3 1/0/0", "2:3: qr = 3 breaks '1 <= qr, kr, pr <= n' (n is 2)"),
        ("marble-escape", "3 5/#####/#ORB./#####", "3:5: the border of board must be '#'"),
        ("marble-escape", "3 5/#####/#ORR#/#####", "3:4: board has more than 1 'R'"),
        ("marble-escape", "3 5/#####/#OR.#/#####", "2:1: board must have 1 'B', but has 0"),
        ("marble-escape", "3 5/####/#ORB#/#####", "2:5: this row of board has 4 characters"),
    ],
)
def test_each_rule_is_enforced_at_its_place(name, text, complaint):
    assert outcome(named(name), text.replace("/", "\n").encode() + b"\n").startswith(complaint)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("n", "1:1: 'n' needs a lower bound"),
        ("n where 5 <= n <= 1", "can have no value"),
        ("n m where 1 <= n <= 10, 1 <= m <= 10", "';' between rules"),
        ("n r c where 1 <= n <= 9; 1 <= r <= n, c <= n", "';' between rules"),
        ("n where 0 <= n <= 100,000", "write 100000"),
        ("x where 0.5 <= x <= 1.5", "x has 2 decimals"),
        ("a[3] where 1 <= a[i] <= 10**5", "holds for each element"),
        ("s where s of [a-z]; 1 <= |s| <= 9", "len(s)"),
        ("size where 1 <= sise <= 9", "Did you mean 'size'"),
        ("a[n] n", "1:3: nothing before this is called 'n'"),
        ("n n", "1:3: the name 'n' is taken"),
        ("n 1 <= n <= 9", "rules go after 'where'"),
        ("a[2]\nb where 1 <= a <= b <= 9", "'a' has many values"),
        ("repeat 3:\n  a where 1 <= a <= 9; distinct a", "after them"),
        ("s where s of [a-z]; 1 <= s <= 9", "Its length is len(s)"),
        ("n where 1 <= n <= 9^9^9", "at most 4096 bits"),
        ("n where 1 <= n <= 1 / 0", "division by zero"),
        ("n where 1 <= n <= __import__(1)", "unknown function"),
        ("n where n <= " + "(" * 100, "nest at most 30"),
        ("n where n in " + "[0-9]" * 9, "choices"),
        ('grid g 2 by 2 where g of "."; g has border "#"', "no '#' in its alphabet"),
    ],
)
def test_a_wrong_grammar_is_explained(text, complaint):
    with pytest.raises(BadInput) as error:
        parse(text)
    assert complaint in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "a[10] where 1 <= a <= 9; distinct a",
        "a b where 1 <= a, b <= 10^9; a + b = 1",
        'grid g 2 by 2 where g of ".X"; g has 5 "X"',
        "n where n = 5\nrepeat 2:\n  u v\nwhere tree (u v) on 1..-n",
        "a[10^12] where 0 <= a <= 1",
        "repeat 4:\n  u v\nwhere graph (u v) on 1..3",
    ],
)
def test_an_unsatisfiable_grammar_ends_in_an_error(text):
    with pytest.raises(Unsatisfiable):
        generate(parse(text), 1)


@pytest.mark.parametrize(
    ("name", "style", "start"),
    [
        ("chess", "smallest", b"1 1\n0\n0\n0\n"),
        ("marble-escape", "smallest", b"4 4\n"),
        ("chess", "largest", b"1000 1000\n100 1000 1000 "),
        ("maze", "largest", b"100 9\n"),
        ("several-tests", "largest", b"20\n100\n150 "),
    ],
)
def test_extreme_styles(name, style, start):
    assert made(named(name), 0, style).startswith(start)


def test_the_bytes_are_pinned():
    """Users' manifests hold hashes of generated data, so this changes only with their format."""
    everything = b"".join(made(named(name), 7, style) for name in TYPICAL for style in STYLES)
    assert hashlib.sha256(everything).hexdigest()[:16] == "9f9a9d86454fd5aa"


@pytest.mark.parametrize(
    ("name", "fails", "wanted"),
    [
        ("range-queries", lambda r: max(r["a"]) >= 1000, b"1 1\n1000\n1 1\n"),
        ("permutation", lambda r: r["p"] != sorted(r["p"]), b"1 2\n2 1\n"),
        ("chess", lambda r: r["knights"] and r["kr"][0] > 1, b"2 1\n0\n1 2 1\n0\n"),
        ("king", lambda r: r["move"].count("LT") > 1, b"A1 A2 2\nLT\nLT\n"),
        ("commands", lambda r: "11" in r["bits"], b"2 0\n11\n"),
        ("two-numbers", lambda r: abs(r["a"]) > 2**31, None),
        ("tree", lambda r: max(r["w"]) > 9, None),
        ("marble-escape", lambda r: True, None),
    ],
)
def test_shrinking_ends_where_no_step_helps(name, fails, wanted):
    grammar = named(name)

    def failing(data):
        return bool(fails(read_input(grammar, data)))

    start = next(filter(failing, (made(grammar, seed) for seed in range(99))))
    *_, smallest = shrink(grammar, start, failing)
    assert smallest == wanted if wanted else len(smallest) < 40
    assert not any(failing(data) for _, data in smaller_inputs(grammar, smallest))
