"""The cell magic `%%prolog`."""

import hashlib
import itertools
import re
import sys
from typing import Any

from IPython.core import magic_arguments
from IPython.core.error import UsageError
from IPython.display import display

from ._errors import Error
from ._machine import Machine

DEFAULT_MACHINE = "prolog"
QUERY_START = re.compile(r"^(?=[ \t]*\?-)", re.MULTILINE)
COMMENT_OR_QUOTED = re.compile(r"""\b0'(?:\\.|''|.)|%[^\n]*|/\*.*?\*/|(['"`])(?:\\.|(?!\1).)*\1""", re.DOTALL)

parser = magic_arguments.MagicArgumentParser("%%prolog")
parser.add_argument("-m", "--machine", default=DEFAULT_MACHINE)
parser.add_argument("-n", "--answers", type=int, default=20)
parser.add_argument("-i", "--input", action="append", default=[])
parser.add_argument("name", nargs="?")


class PrologMagic:
    def __init__(self, shell: Any) -> None:
        self.shell = shell

    def prolog(self, line: str, cell: str) -> None:
        """Loads a program, and answers the queries after it, each of which starts a line with `?-`.

        %%prolog [-m MACHINE] [-n ANSWERS] [-i Variable=name]... [NAME]

        -m names the variable that holds the machine, by default `prolog`, which is made at need. -n is the most
        answers of a query, by default 20. -i gives a variable of the queries the value of a variable in Python.
        A cell replaces its own earlier clauses, or those of an earlier cell with the same NAME.
        """
        arguments = parser.parse_args(line.split())
        machine = self.machine_named(arguments.machine)
        inputs = dict(self.input_from(binding) for binding in arguments.input)
        starts = [found.start() for found in QUERY_START.finditer(bare_code(cell))]
        program, *queries = (cell[start:end] for start, end in itertools.pairwise([0, *starts, len(cell)]))
        if arguments.answers < 1:
            raise UsageError("-n takes a number from 1 on")
        for name in inputs:
            if not any(has_variable(query, name) for query in queries):
                raise UsageError(f"no query in this cell has the variable {name}")
        try:
            if program.strip():
                # The line of the magic is the cell's first.
                for warning in machine.consult("\n" + program, name=arguments.name or self.cell_name(program)):
                    print(f"Warning: {warning}", file=sys.stderr)
            for query in queries:
                own = {name: value for name, value in inputs.items() if has_variable(query, name)}
                show_answers(machine, query, own, arguments.answers)
        except Error as error:
            # The frames of this package would only hide the message.
            vars(error)["_render_traceback_"] = str(error).splitlines
            raise

    def machine_named(self, name: str) -> Machine:
        names = self.shell.user_ns
        if name not in names:
            names[name] = Machine(on_explanation=display)
        machine = names[name]
        if not isinstance(machine, Machine):
            raise UsageError(f"{name} is no ponens.Machine; name another variable with -m")
        return machine

    def input_from(self, binding: str) -> tuple[str, Any]:
        variable, _, name = binding.partition("=")
        if (name or variable) not in self.shell.user_ns:
            raise UsageError(f"Python has no variable {name or variable}")
        return variable, self.shell.user_ns[name or variable]

    def cell_name(self, program: str) -> str:
        """A front end that gives its cells no identity leaves only the text to know them by."""
        request = self.shell.get_parent() if hasattr(self.shell, "get_parent") else {}
        identity = request.get("metadata", {}).get("cellId") or program
        return f"cell-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"


def bare_code(text: str) -> str:
    """With spaces for comments and quoted text."""
    return COMMENT_OR_QUOTED.sub(lambda found: " " * len(found[0]), text)


def has_variable(query: str, name: str) -> bool:
    return re.search(rf"\b{re.escape(name)}\b", bare_code(query)) is not None


def show_answers(machine: Machine, goal: str, inputs: dict[str, Any], most: int) -> None:
    def show(line: str) -> None:
        machine.first("format('~N~a~n', [Line])", Line=line)

    with machine.query(goal, inputs) as query:
        for _ in itertools.islice(query, most):
            show(query.answer_text() + ("." if query.is_done else " ;"))
            if query.is_done:
                return
        show("false." if query.is_done else "… (-n shows more answers)")
