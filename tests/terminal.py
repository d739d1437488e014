"""A real terminal for tests: a command in a tmux server of its own."""

import os
import subprocess
import tempfile

from tests.helpers import JUDGE, need_command, wait_until


class Terminal:
    def __init__(self, command, folder):
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._start = "new-session", "-d", "-x100", "-y40", "-c", folder, *command

    def _tmux(self, *arguments):
        path = f"{os.path.dirname(JUDGE)}:{os.environ['PATH']}"
        env = {**os.environ, "PATH": path, "HOME": self._home.name, "LC_ALL": "C.UTF-8"}
        command = need_command("tmux"), "-f/dev/null", f"-S{self._home.name}/socket", *arguments
        return subprocess.check_output(command, env=env, text=True)

    def __enter__(self):
        self._tmux(*self._start)
        return self

    def __exit__(self, *_):
        self._tmux("kill-server")
        self._home.cleanup()

    def type(self, text):
        self._tmux("send-keys", "-l", "--", text)

    def wait_for(self, text):
        """Returns the screen."""
        try:
            return wait_until(lambda: text in (screen := self._screen()) and screen, 15)
        except AssertionError:
            raise AssertionError(f"no {text!r} in:\n{self._screen()}") from None

    def _screen(self):
        return self._tmux("capture-pane", "-p", "-J")

    def shows_cursor(self):
        return self._tmux("display-message", "-p", "#{cursor_flag}") == "1\n"
