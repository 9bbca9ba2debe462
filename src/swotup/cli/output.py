"""Results go to stdout, and messages to stderr."""

import re

import click
lazy import msgspec

lazy from swotup.display.safe import clean

_C1 = re.compile(rb"\xc2[\x80-\x9f]")


def result(text: str) -> None:
    click.echo(_safe(text))


def tell(message: str) -> None:
    click.echo(_safe(message), err=True)


def _safe(text: str) -> str:

    return clean(text)


def print_json(value: object) -> None:

    data = msgspec.json.format(msgspec.json.encode(value))
    # JSON leaves the C1 controls as they are, and some terminals obey them.
    data = _C1.sub(lambda control: b"\\u%04x" % control[0][1], data)
    click.echo(data)
