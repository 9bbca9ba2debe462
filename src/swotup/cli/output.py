"""The standard streams: results go to stdout, and messages to stderr."""

import codecs
import io
import locale
import os
import re
import sys

import click
lazy import msgspec

lazy from swotup.cardtext.encoding import clean

_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]")


def set_up_streams() -> None:
    """Gives the standard streams the locale's encoding, and escapes what that cannot spell."""
    # It is None if the shell has closed it.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    # Python chooses UTF-8 whatever the locale says, which is right for a Windows console.
    if os.name == "posix" and not (os.getenv("PYTHONIOENCODING") or os.getenv("PYTHONUTF8")):
        encoding = codecs.lookup(locale.getencoding()).name
        streams = [sys.__stdout__, sys.__stderr__]
        # UTF-8 reads all of ASCII, and does not garble an accented answer.
        if encoding != "ascii":
            streams.append(sys.__stdin__)
        for stream in streams:
            if stream and stream.encoding != encoding:
                stream.reconfigure(encoding=encoding, errors=stream.errors)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def result(text: str) -> None:
    """Prints a line to stdout, without control characters."""
    click.echo(clean(text))


def tell(message: str) -> None:
    """Prints a line to stderr, without control characters."""
    # With `err=True`, click would write UTF-8 to an ASCII stream.
    click.echo(clean(message), file=sys.stderr)


def print_json(value: object) -> None:
    data = msgspec.json.format(msgspec.json.encode(value))
    # JSON leaves DEL, the C1 controls and bidi overrides as they are, and some terminals obey them.
    data = _CONTROL.sub(lambda control: b"\\u%04x" % ord(control[0].decode()), data)
    click.echo(data)
