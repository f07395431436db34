"""What the machine says about a goal. Jupyter shows each as HTML."""

import html
import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Explanation:
    """The result of `explain`, `why` or `why_not`."""

    title: str
    """The verdict, in a sentence."""
    text: str
    """As the toplevel prints it."""
    html: str
    """An element with steps that fold, and their grids or schedules."""
    svg: str
    """All of it as one picture."""
    json: str
    """The text of `data`."""

    @property
    def data(self) -> dict[str, Any]:
        """It has `title`, `steps` and `closing`. A step has `text`, `note`, `style` and its own `steps`."""
        data: dict[str, Any] = json.loads(self.json)
        return data

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True, repr=False)
class Conflict:
    """Clues that have no solution together, and of which none can be spared."""

    clues: tuple[str, ...]

    @property
    def title(self) -> str:
        if not self.clues:
            return "The constraints conflict without any clue."
        return "These clues conflict, and none of them can be spared:"

    @property
    def text(self) -> str:
        printable = ("".join(char if char.isprintable() else " " for char in clue) for clue in self.clues)
        return self.title + "\n" + "".join(f"• {clue}\n" for clue in printable)

    @property
    def html(self) -> str:
        items = "".join(f"<li>{html.escape(clue)}</li>" for clue in self.clues)
        return f"<div><strong>{self.title}</strong><ul>{items}</ul></div>"

    @property
    def data(self) -> dict[str, Any]:
        return {"title": self.title, "clues": list(self.clues)}

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str:
        return self.html
