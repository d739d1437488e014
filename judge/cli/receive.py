"""Save the problems that the browser extension Competitive Companion sends, each as a folder here.

examples:
  judge receive
  judge receive --port 12345
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from judge.cli import INTERRUPTED
from judge.cli.options import number
from judge.report.problems import show_received
from judge.report.screen import Screen
from judge.workflows.exchange.receive import PORT, Receiver


def configure(parser: ArgumentParser) -> None:
    about = f"to listen on (default: {PORT}); 0 takes a free one"
    parser.add_argument("--port", metavar="N", type=number(int, 0, 65535), default=PORT, help=about)


def execute(options: Namespace) -> int:
    screen = Screen()
    with Receiver(Path.cwd(), options.port, partial(show_received, screen)) as receiver:
        port = receiver.server_address[1]
        screen.say(f"Listening on port {port}. Click the extension's button; Ctrl-C stops.")
        with suppress(KeyboardInterrupt):  # it is how listening ends, and so no error
            receiver.serve_forever()
    return INTERRUPTED
