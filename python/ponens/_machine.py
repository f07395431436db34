"""The machine. Its queries are in the base class, which is written in Rust."""

import inspect
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from ._errors import Diagnostic, UsageError
from ._explanations import Conflict, Explanation
from ._native import Core
from ._terms import Compound, Variable
from ._types import Inputs

Function = TypeVar("Function", bound=Callable[..., Any])

# No query's text can have a variable of this name.
CLUES = "the clues"


class Machine(Core):
    """A Prolog with its own program. All its arguments are keywords.

    `time_limit` (seconds) and `inference_limit` count anew for each answer and each load. `memory_limit` is in bytes.
    `grant` has any of "files", "environment" and "processes"; without them, a program can reach none of these.
    `output` and `error_output` are text files, in place of `sys.stdout` and `sys.stderr`. `on_explanation` takes what
    `explain/1` and its like would print, and `on_progress` a line on how a long search is getting on.
    """

    def consult_file(self, path: str | os.PathLike[str], /) -> list[Diagnostic]:
        """Loads a file in place of its earlier clauses, and returns the warnings. Only files that it loads need a grant."""
        return self._consult_bytes(os.path.abspath(path), Path(path).read_bytes())

    def define(
        self, function: Function, /, *, name: str | None = None, inputs: int | None = None, outputs: int = 1
    ) -> Function:
        """Makes a function a predicate, with its inputs first and then its outputs. It also serves as a decorator.

        Several outputs are a tuple. None fails, and so does a false value if there are no outputs. A generator or
        another iterator has an answer for each item. By default, the inputs are the parameters that need a value.
        """
        if not callable(function):
            raise TypeError(f"{function!r} cannot be called")
        if name is None:
            name = getattr(function, "__name__", "")
            if not name.isidentifier():
                raise UsageError(f"{function!r} has no name: give it one with name=")
        self._define(name, required_parameters(function) if inputs is None else inputs, outputs, function)
        return function

    def explain(self, goal: str | Compound, inputs: Inputs = None, /, **keywords: Any) -> Explanation:
        """Argues the constraints that a goal posts. A keyword in lower case is an option of `explain/2`, not an input."""
        return self._explanation("explain", goal, inputs, keywords)

    def why(self, goal: str | Compound, inputs: Inputs = None, /, **keywords: Any) -> Explanation:
        """The proof of a goal's first answer. A keyword in lower case is an option of `why/2`, not an input."""
        return self._explanation("why", goal, inputs, keywords)

    def why_not(self, goal: str | Compound, inputs: Inputs = None, /, **keywords: Any) -> Explanation:
        """Why a goal fails. A keyword in lower case is an option of `why_not/2`, not an input."""
        return self._explanation("why_not", goal, inputs, keywords)

    def conflicting_clues(self, goal: str | Compound, inputs: Inputs = None, /, **more: Any) -> Conflict | None:
        """The clues that keep a goal from having a solution, or None if it has one."""
        question = Compound("conflicting_clues", self._as_term(goal), Variable(CLUES))
        answer = self.first(question, inputs, **more)
        return None if answer is None else Conflict(tuple(map(str, answer[CLUES])))

    def _as_term(self, goal: str | Compound) -> Any:
        return self.parse(goal) if isinstance(goal, str) else goal

    def _explanation(self, name: str, goal: str | Compound, inputs: Inputs, keywords: dict[str, Any]) -> Explanation:
        options = [self._option(key, value) for key, value in keywords.items() if key[0].islower()]
        more = {key: value for key, value in keywords.items() if not key[0].islower()}
        return self.explanations(Compound(name, self._as_term(goal), options), inputs, **more)[-1]

    def _option(self, name: str, value: Any) -> Compound:
        """A tuple is several arguments, a mapping is a list of pairs, and the text of `why` is a term."""
        if name in ("format", "to"):
            raise UsageError(f"there is no option {name}: an explanation has text, html, svg and json")
        if name == "why":
            return Compound(name, self._as_term(value))
        pair = "=" if name == "names" else "-"
        parts = value if isinstance(value, tuple) and name in ("values", "places") else (value,)
        return Compound(name, *(pairs(pair, part) if isinstance(part, Mapping) else part for part in parts))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Machine cannot be pickled, but a ponens.Recipe for one can")


def pairs(name: str, mapping: Mapping[Any, Any]) -> list[Compound]:
    return [Compound(name, key, value) for key, value in mapping.items()]


def required_parameters(function: Callable[..., Any]) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        raise UsageError(f"{function!r} has no signature: give inputs=") from None
    if any(it.kind == it.VAR_POSITIONAL for it in parameters):
        raise UsageError(f"{function!r} takes any number of arguments: give inputs=")
    return sum(
        it.kind in (it.POSITIONAL_ONLY, it.POSITIONAL_OR_KEYWORD) and it.default is it.empty for it in parameters
    )
