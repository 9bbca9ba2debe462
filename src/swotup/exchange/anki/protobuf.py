"""The few protobuf fields that Anki's newest packages keep their settings in."""

from collections import defaultdict
from typing import Any

_VARINT, _BYTES = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def fields(data: bytes) -> defaultdict[int, list[Any]]:
    """Returns each field's values (integers or bytes) by its number. Damage raises ValueError."""
    found: defaultdict[int, list[Any]] = defaultdict(list)
    at = 0
    while at < len(data):
        key, at = _varint(data, at)
        number, wire_type = divmod(key, 8)
        if wire_type == _VARINT:
            value, at = _varint(data, at)
            found[number].append(value)
            continue
        size, at = (
            _varint(data, at) if wire_type == _BYTES else (_FIXED_SIZES.get(wire_type, -1), at)
        )
        if not 0 <= size <= len(data) - at:
            raise ValueError("a protobuf field is cut short")
        found[number].append(data[at : at + size])
        at += size
    return found


def text(values: list[Any]) -> str:
    """Returns a string field's last value, which is the one that counts."""
    return str(values[-1], "utf-8") if values else ""


def integer(values: list[Any]) -> int:
    """Returns a signed integer field's last value, or 0."""
    return int((values[-1] + 2**63) % 2**64 - 2**63) if values else 0


def _varint(data: bytes, start: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(data[start : start + 10]):
        value |= (byte & 0x7F) << (7 * index)
        if byte < 0x80:
            return value, start + index + 1
    raise ValueError("a protobuf number has no end")
