"""Ctrl-C while the command is still importing Ludograph.

Both `ludograph` and `python -m ludograph` import the whole package before `main` can catch anything, so the package
imports this first. Until `main` takes over, Ctrl-C ends the command as it ends any program, with no traceback.
A program that only imports Ludograph keeps its KeyboardInterrupt.
"""

import signal
import sys
from pathlib import PurePath

# Python's own options come first, then the script or the module, and then that one's arguments.
_PROGRAM = "".join(sys.orig_argv[-len(sys.argv) :][:1])
_IS_COMMAND = PurePath(_PROGRAM).name in ("ludograph", "ludograph.exe", "-mludograph")
_TAKEN = _IS_COMMAND and signal.getsignal(signal.SIGINT) is signal.default_int_handler  # a background job ignores it
if _TAKEN:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def finish() -> None:
    if _TAKEN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
