"""Print a script that completes commands, flags and problems in your shell.

examples:
  eval "$(judge completion bash)"    in ~/.bashrc
  eval "$(judge completion zsh)"     in ~/.zshrc, after compinit
  judge completion fish | source     in config.fish
"""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace
from itertools import pairwise

from judge.cli import COMMANDS, OK, command_parser
from judge.problem.lookup import known_folders
from judge.report.screen import print_plain

# Each passes the words typed so far, and falls back to file names when given no candidates.
SCRIPTS = {
    "bash": """\
_judge() {
    local IFS=$'\\n'
    COMPREPLY=($(judge completion bash --after="${COMP_WORDS[*]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _judge judge
""",
    "zsh": """\
_judge() {
    local -a found=(${(f)"$(judge completion zsh --after="${(F)words[2,CURRENT]}" 2>/dev/null)"})
    if (( $#found )); then compadd -- $found; else _files; fi
}
compdef _judge judge
""",
    "fish": """\
function __judge_complete
    set -l typed (commandline -opc)[2..] (commandline -ct | string collect -a)
    judge completion fish --after=(string join \\n -- $typed | string collect -N) 2>/dev/null
end
complete -c judge -a '(__judge_complete)'
""",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", metavar="SHELL", choices=SCRIPTS, help="bash, zsh or fish")
    parser.add_argument("--after", help=SUPPRESS)


def _candidates(before: list[str], word: str) -> list[str]:
    if not before:
        return [*COMMANDS, "--help", "--version"]
    if before[0] not in COMMANDS:
        return []
    usage = command_parser(before[0]).format_usage()
    if word.startswith("-"):
        return ["--help", *re.findall(r"--[\w-]+", usage)]
    if before[0] == "completion":
        return list(SCRIPTS)
    takes_value = re.findall(r"\[(-[\w-]+) [A-Z]", usage)
    if before[-1] in takes_value:
        return []
    pairs = pairwise(before)
    positionals = [this for last, this in pairs if this[:1] != "-" and last not in takes_value]
    wants_problem = "[PROBLEM ...]" in usage or (
        re.search(r"\sPROBLEM\b(?!\])", usage) and not positionals
    )
    slugs = (folder.name for folder in known_folders()) if wants_problem else ()
    return [slug for slug in slugs if re.fullmatch(r"[\w.-]+", slug)]


def execute(options: Namespace) -> int:
    if options.after is None:
        print_plain(SCRIPTS[options.shell])
        return OK
    typed = options.after.removesuffix("\n") if options.shell == "fish" else options.after
    *before, word = typed.split("\n")
    print_plain("".join(f"{each}\n" for each in _candidates(before, word) if each.startswith(word)))
    return OK
