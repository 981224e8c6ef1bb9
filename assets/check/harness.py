"""Runs solution.py on the puzzles that come on standard input. src/check/language.rs has the protocol."""

import contextlib
import importlib
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

# What the judge imports for a solution, in its order.
MODULES = [
    "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random", "statistics",
    "itertools", "functools", "operator", "io", "sys", "json", "builtins", "typing", "sortedcontainers",
]  # fmt: skip


def load() -> Any:
    names: dict[str, Any] = {"__name__": "solution", "xrange": range}
    modules = {}
    for module in MODULES:
        with contextlib.suppress(ImportError):
            modules[module] = importlib.import_module(module)
            exec(f"from {module} import *", names)  # noqa: S102 - running the solution is the job
    names.update(modules)
    source = Path(__file__).with_name("solution.py")
    exec(compile(source.read_text(encoding="utf-8"), str(source), "exec"), names)  # noqa: S102
    return names["Solution"]


def arguments(function: str, line: str) -> tuple[object, ...]:
    first, second, _, *rows = line.split()
    if function == "canMouseWin":
        return rows, int(first), int(second)
    if function == "canIWin":
        return int(first), int(second)
    return ([[int(cell) for cell in row] for row in rows],)


def serve(function: str, marker: str) -> None:
    requests, answers = sys.stdin, sys.stdout
    try:
        solution = load()
        print(f"\n{marker}ready", file=answers, flush=True)
        for line in requests:
            answer = getattr(solution(), function)(*arguments(function, line))
            print(f"\n{marker}{bool(answer)}", file=answers, flush=True)
    except Exception as error:  # noqa: BLE001 - whatever it is, it is the solution's to report
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename != __file__]
        lines = traceback.format_list(own[-6:]) + traceback.format_exception_only(type(error), error)
        print("".join(lines), file=sys.stderr)


sys.setrecursionlimit(200_000)
threading.stack_size(255 << 20)
thread = threading.Thread(target=serve, args=sys.argv[1:])
thread.start()
thread.join()
