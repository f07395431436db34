"""A fast Prolog that shows its reasoning.

>>> machine = Machine()
>>> machine.consult("parent(tom, ann). parent(tom, bob).")
[]
>>> [answer["Child"] for answer in machine.query("parent(Parent, Child)", Parent="tom")]
['ann', 'bob']
"""

from typing import Any

from ._errors import (
    Diagnostic,
    Error,
    Halted,
    InferenceLimitError,
    Interrupted,
    LimitError,
    LoadError,
    MemoryLimitError,
    Place,
    PrologError,
    TimeLimitError,
    UsageError,
)
from ._explanations import Conflict, Explanation
from ._machine import Machine
from ._native import Conversation, Query
from ._recipe import Recipe
from ._terms import Answer, Compound, Dict, Opaque, String, Variable
from ._types import Turn

__all__ = [
    "Answer",
    "Compound",
    "Conflict",
    "Conversation",
    "Diagnostic",
    "Dict",
    "Error",
    "Explanation",
    "Halted",
    "InferenceLimitError",
    "Interrupted",
    "LimitError",
    "LoadError",
    "Machine",
    "MemoryLimitError",
    "Opaque",
    "Place",
    "PrologError",
    "Query",
    "Recipe",
    "String",
    "TimeLimitError",
    "Turn",
    "UsageError",
    "Variable",
]

# Pickles and tracebacks name the package, so they do not depend on how it is split into files.
for _name in __all__:
    if _name not in ("Conversation", "Query"):
        globals()[_name].__module__ = __name__


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext ponens` calls this, to add the cell magic `%%prolog`."""
    from ._magic import PrologMagic

    shell.register_magic_function(PrologMagic(shell).prolog, "cell", "prolog")
