"""Times `ponens lsp` from a change of a file of 2,000 lines to its diagnostics.

Usage: lsp.py [FILE]. Without a file, the text is made of the examples, with their predicates renamed apart.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from typing import IO, Any

PONENS = os.environ.get("PONENS", "target/release/ponens")
LINES = 2000
CHANGES = 50


def program() -> str:
    texts = [path.read_text() for path in sorted(Path("examples").glob("*.pl"))]
    lines: list[str] = []
    for number in count():
        text = texts[number % len(texts)]
        for name in set(re.findall(r"^([a-z]\w*)", text, re.MULTILINE)):
            text = re.sub(rf"\b{name}\b", f"{name}_{number}", text)
        lines += text.splitlines()
        if len(lines) >= LINES:
            break
    return "\n".join(lines) + "\n"


def send(pipe: IO[bytes], **message: Any) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    length = int(pipe.readline().split(b":")[1])
    pipe.readline()
    return json.loads(pipe.read(length))


def main(file: str | None = None) -> None:
    text, uri = Path(file).read_text() if file else program(), Path(file or "sample.pl").absolute().as_uri()
    server = subprocess.Popen([PONENS, "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert server.stdin and server.stdout
    send(server.stdin, id=1, method="initialize", params={"capabilities": {}})
    receive(server.stdout)
    send(server.stdin, method="initialized", params={})
    times, found = [], 0
    for version in range(CHANGES + 1):
        typed = f"{text}typed(X) :- member(X, Lst), lenght{version}(X).\n"
        document = {"uri": uri, "version": version, "text": None if version else typed}
        started = time.perf_counter()
        parameters = {"textDocument": document, "contentChanges": [{"text": typed}] if version else []}
        send(server.stdin, method=f"textDocument/{'didChange' if version else 'didOpen'}", params=parameters)
        found = len(receive(server.stdout)["params"]["diagnostics"])
        times.append((time.perf_counter() - started) * 1000)
    server.kill()
    print(f"{text.count(chr(10))} lines, {found} findings: {times[0]:.0f} ms on opening;", end=" ")
    print(f"after a change {statistics.median(times[1:]):.0f} ms in the median, and {max(times[1:]):.0f} at most")


if __name__ == "__main__":
    main(*sys.argv[1:])
