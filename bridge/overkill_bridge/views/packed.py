"""HTML in the form that it is sent in, so that a part which has not changed is only copied."""

from typing import NewType

import orjson

Packed = NewType("Packed", bytes)
"""The inside of a JSON string, in UTF-8. As a `str`, one suit or arrow would double the size of it all."""


def pack(*parts: str | Packed) -> Packed:
    """Joins HTML, packing what is not packed yet."""
    return Packed(b"".join([part if type(part) is bytes else orjson.dumps(part)[1:-1] for part in parts]))


def as_json(html: Packed) -> orjson.Fragment:
    return orjson.Fragment(b'"%b"' % html)
