"""The terms that Python has no type for, and answers."""

import operator
from collections import UserString
from collections.abc import Iterable, Mapping, Sequence, ValuesView
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field
from typing import Any

from ._native import Handle, term_text


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Compound:
    """The term `name(args…)`. `str` gives it as `writeq/1` does."""

    name: str
    args: tuple[Any, ...]

    def __init__(self, name: str, *args: Any) -> None:
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "args", args)

    def __repr__(self) -> str:
        return f"Compound({', '.join(map(repr, (self.name, *self.args)))})"

    def __str__(self) -> str:
        return term_text(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Compound, (self.name, *self.args)


@dataclass(frozen=True, slots=True, repr=False)
class Variable:
    """An unbound variable. Within a query, those with one name are one; each `_` is a variable of its own."""

    name: str = "_"

    def __repr__(self) -> str:
        return f"Variable({self.name!r})"

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return Variable, (self.name,)


class String(str):
    """A Prolog string. Any other `str` is an atom."""

    __slots__ = ()


class Dict(dict[str | int, Any]):
    """A dict with a tag, such as `point{x: 1}`. Any other `dict` has none."""

    def __init__(self, tag: str, entries: Mapping[Any, Any] | Iterable[tuple[Any, Any]] = ()) -> None:
        super().__init__(entries)
        self.tag = tag

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and getattr(other, "tag", self.tag) == self.tag

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"Dict({self.tag!r}, {dict(self)!r})"


@dataclass(frozen=True)
class Opaque:
    """A stream or the like, which means something only to the machine that gave it. A pickle keeps only its text."""

    text: str
    handle: Handle | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        return Opaque, (self.text,)


class Answer(dict[str, Any]):
    """The values of a query's variables, by their names. It is true even if there are none."""

    __slots__ = ("_constraints",)

    @property
    def constraints(self) -> tuple[Any, ...]:
        """The goals that still wait on the variables, such as `dif(X, a)`."""
        return getattr(self, "_constraints", ())

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer, (dict(self),), (None, {"_constraints": self.constraints})

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        waiting = f" where {', '.join(map(str, self.constraints))}" if self.constraints else ""
        return super().__repr__() + waiting


def simplified(value: Any) -> Any:
    """The same as a plain value, for numbers and arrays of NumPy and pandas, and for other collections."""
    if isinstance(value, UserString):
        return str(value)
    is_time = getattr(getattr(value, "dtype", None), "kind", None) in ("m", "M")
    if is_time:
        raise TypeError("a time is no Prolog term: give it as a number or as text")
    if hasattr(value, "tolist") and type(plain := value.tolist()) is not type(value):
        return plain
    if hasattr(value, "__index__"):
        return operator.index(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence | AbstractSet | ValuesView) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a value of the type {type(value).__qualname__} is no Prolog term")
