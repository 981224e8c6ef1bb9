"""Runs solution.py on the puzzles that come on standard input. src/checker/language.rs has the protocol."""

import contextlib
import importlib
import inspect
import sys
import threading
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

# What the judge imports for a solution, in its order.
MODULES = [
    "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random", "statistics",
    "itertools", "functools", "operator", "io", "sys", "json", "array", "builtins", "typing", "sortedcontainers",
]  # fmt: skip

DEPTH = 200_000


def allow_deep_calls_through_c() -> None:
    """Python 3.12 and 3.13 count calls through C, as of `cache` and `any`, against a small limit with no setting."""
    if (3, 12) <= sys.version_info[:2] <= (3, 13):
        with contextlib.suppress(ImportError, AttributeError):
            leave = importlib.import_module("ctypes").pythonapi.Py_LeaveRecursiveCall
            # Each call gives this thread one more level.
            for _ in range(DEPTH):
                leave()


def load() -> Any:
    # A dataclass looks its module up by name.
    sys.modules["solution"] = ModuleType("solution")
    names = vars(sys.modules["solution"])
    names["xrange"] = range
    modules = {}
    for module in MODULES:
        with contextlib.suppress(ImportError):
            modules[module] = importlib.import_module(module)
            exec(f"from {module} import *", names)  # noqa: S102 - running the solution is the job
    names.update(modules)
    source = Path(__file__).with_name("solution.py")
    exec(compile(source.read_text(encoding="utf-8"), str(source), "exec"), names)  # noqa: S102
    return names.get("Solution", object)


def arguments(function: str, line: str) -> tuple[object, ...]:
    first, second, _, *rows = line.split()
    if function == "canMouseWin":
        return rows, int(first), int(second)
    if function == "canIWin":
        return int(first), int(second)
    return ([[int(cell) for cell in row] for row in rows],)


def takes(method: Any, puzzle: tuple[object, ...]) -> bool:
    try:
        inspect.signature(method).bind(*puzzle)
    except TypeError:
        return False
    return True


def serve(function: str, marker: str) -> None:
    requests, answers = sys.stdin, sys.stdout
    allow_deep_calls_through_c()
    try:
        solution = load()
        print(f"\n{marker}ready", file=answers, flush=True)
        for line in requests:
            method, puzzle = getattr(solution(), function, None), arguments(function, line)
            answer = bool(method(*puzzle)) if method and takes(method, puzzle) else "signature"
            print(f"\n{marker}{answer}", file=answers, flush=True)
    except Exception as error:  # noqa: BLE001 - whatever it is, it is the solution's to report
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename != __file__]
        lines = traceback.format_list(own[-6:]) + traceback.format_exception_only(type(error), error)
        print("".join(lines), file=sys.stderr)


sys.setrecursionlimit(DEPTH)
threading.stack_size(255 << 20)
thread = threading.Thread(target=serve, args=sys.argv[1:])
thread.start()
thread.join()
