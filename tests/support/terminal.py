import os
import sys
import time
from contextlib import contextmanager

import pexpect
import pyte


class Terminal:
    """A program in a real pseudo-terminal, and the screen that it has drawn."""

    def __init__(self, command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
        self.child = pexpect.spawn(command[0], command[1:], dimensions=size[::-1], env=env)
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.child.send(keys)

    def read(self, timeout):
        """Takes in what the program writes next. Returns when it came, or None if nothing did."""
        try:
            data = self.child.read_nonblocking(1 << 20, timeout)
        except pexpect.TIMEOUT:
            return None
        arrived = time.perf_counter()
        self.take(data)
        return arrived

    def take(self, data):
        self.raw += data
        self._stream.feed(data)

    def wait_for(self, text):
        """Returns when it came."""
        arrived = time.perf_counter()
        while text not in self.text:
            arrived = self.read(60)
            assert arrived, f"{text!r} never showed:\n{self.text}"
        return arrived

    def exit_status(self):
        self.child.expect(pexpect.EOF, timeout=60)
        self.raw += self.child.before
        self.child.close()
        return self.child.exitstatus


@contextmanager
def swotup_in_terminal(*arguments, **options):
    terminal = Terminal([sys.executable, "-m", "swotup", *arguments], **options)
    try:
        yield terminal
    finally:
        terminal.child.close(force=True)
