"""What a channel program does next."""

from typing import Any, Literal, NamedTuple


class Turn(NamedTuple):
    """It `sends` a message, `waits` for one, draws a `chance` value, `ends` in win, draw or loss, or `scores` and ends."""

    kind: Literal["sends", "waits", "chance", "ends", "scores"]
    value: Any
