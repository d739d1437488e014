import pytest

from judge.model.errors import BadInput
from tests.inputs.grammars import parse


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("n", "1:1: 'n' needs a lower bound"),
        ("n where 5 <= n <= 1", "can have no value"),
        ("n m where 1 <= n <= 10, 1 <= m <= 10", "';' between rules"),
        ("n r c where 1 <= n <= 9; 1 <= r <= n, c <= n", "';' between rules"),
        ("n where 0 <= n <= 100,000", "write 100000"),
        ("x where 0.5 <= x <= 1.5", "x has 2 decimals"),
        ("n where 1 <= n[i] <= 5", "is no list"),
        ("repeat 2:\n  one of:\n    x", "a word of its own"),
        ('s where s matches "(a"', "a ')' is missing"),
        ("s where s of [a-z]; 1 <= |s| <= 9", "len(s)"),
        ("size where 1 <= sise <= 9", "Did you mean 'size'"),
        ("a[n] n", "1:3: nothing before this is called 'n'"),
        ('n where n = 1; answer != ""', "word by word"),
        ("n n", "1:3: the name 'n' is taken"),
        ("n 1 <= n <= 9", "rules go after 'where'"),
        ("a[2]\nb[3] where 1 <= a <= b <= 9", "lists of different lengths"),
        ("repeat 3:\n  a where 1 <= a <= 9; distinct a", "after them"),
        ("s where s of [a-z]; 1 <= s <= 9", "Its length is len(s)"),
        ("n where 1 <= n <= 9^9^9", "at most 400,000 bits"),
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
