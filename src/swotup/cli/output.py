"""Results go to stdout, and messages to stderr."""

import click


def result(text: str) -> None:
    click.echo(_safe(text))


def tell(message: str) -> None:
    click.echo(_safe(message), err=True)


def _safe(text: str) -> str:
    from swotup.display.safe import clean

    return clean(text)


def print_json(value: object) -> None:
    import msgspec

    data = msgspec.json.format(msgspec.json.encode(value))
    # JSON leaves the C1 controls as they are, and some terminals obey them.
    if b"\xc2" in data:
        data = data.decode().translate({n: f"\\u{n:04x}" for n in range(0x80, 0xA0)}).encode()
    click.echo(data)
