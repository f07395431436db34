"""How to make a machine, in a form that can go to another process."""

import copy
import os
import threading
import uuid
from collections.abc import Callable, Iterable
from operator import methodcaller
from pathlib import Path
from typing import Any

from ._machine import Machine
from ._types import Access

FORMAT = 1
KEPT_MACHINES = 4


class Built(threading.local):
    """Each thread's machines by the identities of their recipes, the latest last."""

    def __init__(self) -> None:
        self.machines: dict[str, Machine] = {}


built = Built()


class Recipe:
    """The settings, programs and predicates of a machine. It never changes: each method gives a longer recipe.

    It can be pickled if its functions can. It holds the contents of its files, but not of those that they load.
    """

    def __init__(
        self,
        *,
        time_limit: float | None = None,
        inference_limit: int | None = None,
        memory_limit: int | None = None,
        grant: Access | Iterable[Access] = (),
    ) -> None:
        self._format = FORMAT
        self._identity = uuid.uuid4().hex
        self._settings: dict[str, Any] = {
            "time_limit": time_limit,
            "inference_limit": inference_limit,
            "memory_limit": memory_limit,
            "grant": (grant,) if isinstance(grant, str) else tuple(grant),
        }
        self._steps: tuple[methodcaller, ...] = ()
        # A bad setting is refused here, and not in some worker.
        self.build()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["_format"] > FORMAT:
            raise ValueError("this recipe comes from a later version of Ponens")
        vars(self).update(state)

    def _then(self, step: methodcaller) -> "Recipe":
        longer = copy.copy(self)
        longer._identity, longer._steps = uuid.uuid4().hex, (*self._steps, step)
        return longer

    def consult(self, text: str, /, *, name: str | None = None) -> "Recipe":
        """Adds a step of `Machine.consult`."""
        return self._then(methodcaller("consult", text, name=name))

    def consult_file(self, path: str | os.PathLike[str], /) -> "Recipe":
        """Adds a step of `Machine.consult_file`, with the file as it is now."""
        return self._then(methodcaller("_consult_bytes", os.path.abspath(path), Path(path).read_bytes()))

    def define(
        self, function: Callable[..., Any], /, *, name: str | None = None, inputs: int | None = None, outputs: int = 1
    ) -> "Recipe":
        """Adds a step of `Machine.define`."""
        return self._then(methodcaller("define", function, name=name, inputs=inputs, outputs=outputs))

    def build(self) -> Machine:
        """Makes a new machine."""
        machine = Machine(**self._settings)
        for step in self._steps:
            step(machine)
        return machine

    def machine(self) -> Machine:
        """This thread's machine for the recipe and its copies, so that a worker's tasks need not each build one."""
        machines = built.machines
        machines[self._identity] = machines.pop(self._identity) if self._identity in machines else self.build()
        if len(machines) > KEPT_MACHINES:
            del machines[next(iter(machines))]
        return machines[self._identity]
