"""Results for other programs."""

import click
import msgspec


def print_json(value: object) -> None:
    data = msgspec.json.format(msgspec.json.encode(value))
    # JSON leaves the C1 controls as they are, and some terminals obey them.
    if b"\xc2" in data:
        data = data.decode().translate({n: f"\\u{n:04x}" for n in range(0x80, 0xA0)}).encode()
    click.echo(data)
