"""Types that the classes in Rust and those in Python share."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

Access: TypeAlias = Literal["files", "environment", "processes"]
Inputs: TypeAlias = Mapping[str, Any] | None


class Turn(NamedTuple):
    """A channel program `sends` a message, `waits` for one, draws a `chance` value, `ends` in win, draw or loss, or
    ends with what it `scores`."""

    kind: Literal["sends", "waits", "chance", "ends", "scores"]
    value: Any
