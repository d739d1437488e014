import json
import os
import subprocess

import jsonschema
import pytest
import yaml

from tests.helpers import JUDGE, ROOT, SPEC, judge, need_command


def test_the_shipped_schema_is_the_loaders_and_fits_real_specs():
    text = judge("schema", code=0).stdout
    assert text == (ROOT / "problems/problem.schema.json").read_text(), "rerun 'judge schema'"
    jsonschema.Draft7Validator.check_schema(json.loads(text))
    validator = jsonschema.Draft7Validator(json.loads(text))
    for path in (
        *ROOT.glob("problems/*/problem.yaml"),
        *ROOT.glob("testdata/problems/*/problem.yaml"),
    ):
        validator.validate(yaml.safe_load(path.read_text()))
    for broken in (SPEC + "titel: x", SPEC.replace("1s", "1 parsec"), "title: x"):
        assert not validator.is_valid(yaml.safe_load(broken))


SCRIPTS = {
    "bash": 'eval "$(judge completion bash)"; COMP_WORDS=(judge {words}); '
    'COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _judge; printf "%s\\n" "${{COMPREPLY[@]}}"',
    "zsh": 'compdef() {{ :; }}; compadd() {{ shift; print -l -- "$@"; }}; '
    'eval "$(judge completion zsh)"; words=(judge {words}); CURRENT=$#words; _judge',
    "fish": "judge completion fish | source; complete -C 'judge {line}'",
}


@pytest.mark.parametrize("shell", SCRIPTS)
@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("che", {"check"}),
        ("run -j 2 ma", {"marble-escape"}),
        ("run --req", {"--require-sandbox"}),
        ("check king ", {"chess", "king", "marble-escape"}),
    ],
)
def test_completion_in_a_real_shell(tmp_path, shell, line, wanted):
    script = SCRIPTS[shell].format(line=line, words=line + "''")
    env = {**os.environ, "PATH": f"{os.path.dirname(JUDGE)}:{os.environ['PATH']}"}
    out = subprocess.check_output(
        [need_command(shell), "-c", script], env=env, cwd=tmp_path, text=True
    )
    assert set(out.split()) == wanted
