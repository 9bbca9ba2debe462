import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
lazy import termios

import pexpect
import pyte
from pexpect.fdpexpect import fdspawn

_SWOTUP_ON_A_FIXED_CLOCK = f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
import swotup.model.clock, tests.support.clock
swotup.model.clock.SystemClock = tests.support.clock.FixedClock
import swotup.__main__
"""


class Child(fdspawn):
    """Like `pexpect.spawn`, but without `forkpty`, which is unsafe in a process with threads."""

    def __init__(self, command, size, env):
        ours, theirs = os.openpty()
        termios.tcsetwinsize(ours, size[::-1])
        # The first terminal that a session leader opens becomes its controlling terminal.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" <>"$0"', os.ttyname(theirs), *command],
            stdout=theirs,
            stderr=theirs,
            env=env,
            start_new_session=True,
        )
        os.close(theirs)
        super().__init__(ours)
        self.pid = self.process.pid

    def close(self, force=False):
        """Closes the terminal, and returns the program's exit status. `force` kills it first."""
        if force:
            self.process.kill()
        super().close()
        return self.process.wait(60)


class Terminal:
    """A program in a real pseudo-terminal, and the screen that it has drawn."""

    def __init__(self, command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
        self.child = Child(command, size, env)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.child.send(keys)

    def read(self, timeout):
        """Reads what the program writes next. Returns when it came, or None if nothing did."""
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
        """Reads until the text is on the screen, and returns the time at which it came."""
        arrived = time.perf_counter()
        while text not in self.text:
            arrived = self.read(60)
            assert arrived, f"{text!r} never showed:\n{self.text}"
        return arrived

    def exit_status(self):
        self.child.expect(pexpect.EOF, timeout=60)
        self.raw += self.child.before
        return self.child.process.wait(60)


@contextmanager
def swotup_in_terminal(*arguments, **options):
    terminal = Terminal([sys.executable, "-c", _SWOTUP_ON_A_FIXED_CLOCK, *arguments], **options)
    try:
        yield terminal
    finally:
        terminal.child.close(force=True)
