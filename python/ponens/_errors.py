"""What can go wrong. A machine can be used again after any of these, and each can be pickled."""

from typing import Any, NamedTuple

from ._native import term_text


class Place(NamedTuple):
    """A file or the name of a text, which is empty for a query. Line and column count from 1, and are 0 if unknown."""

    source: str
    line: int
    column: int

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


class Diagnostic(NamedTuple):
    """An error or a warning about a program."""

    is_error: bool
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Error(Exception):
    """The base of all exceptions of Ponens."""


class PrologError(Error):
    """A goal has thrown a term, or a query has a syntax error. A predicate in Python raises it to throw a term."""

    def __init__(self, term: Any, message: str | None = None, place: Place | None = None) -> None:
        super().__init__(term, message, place)
        self.term = term
        """What `catch/3` would get."""
        self.message = f"Unhandled exception: {term_text(term)}" if message is None else message
        """What the toplevel would say."""
        self.place = place
        """The innermost clause of the program that it passed, or the place of a syntax error."""

    def __str__(self) -> str:
        return self.message


class LoadError(Error):
    """A program has errors. Its other clauses are loaded."""

    def __init__(self, message: str, diagnostics: list[Diagnostic], stopped_by: Error | None) -> None:
        super().__init__(message, diagnostics, stopped_by)
        self.message = message
        self.diagnostics = diagnostics
        """All its errors and warnings."""
        self.stopped_by = stopped_by
        """The limit, interrupt or `halt` that then ended the load early, if any."""

    def __str__(self) -> str:
        return self.message


class LimitError(Error):
    """A goal has reached a limit of its machine."""


class TimeLimitError(LimitError):
    """It has run for longer than `time_limit`."""


class InferenceLimitError(LimitError):
    """It has made more calls than `inference_limit`."""


class MemoryLimitError(LimitError):
    """It needs more than `memory_limit`."""


class Interrupted(Error):
    """`Machine.interrupt` has stopped a goal."""


class Halted(Error):
    """A goal has called `halt`."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return f"The program has halted with status {self.status}"


class UsageError(Error, ValueError):
    """A call was given something that it cannot use, such as an input that is no variable of the query."""
