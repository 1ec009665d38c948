"""Run a command in the project's own environment, which is made in .venv on first use.

python3 run.py ludograph games
python3 run.py pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {"pytest": "[test]", "ruff": "[lint]", "mypy": "[lint]", "lint-imports": "[lint]"}


def install(extra: str) -> None:
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{extra}".encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing Ludograph{extra} into {ENVIRONMENT} (first run only) ...", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; see pip's message above.")
    stamp.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python may be asked to run
        sys.exit("Ludograph needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    command, *arguments = sys.argv[1:]
    install(EXTRAS.get(command, ""))
    program = str(PROGRAMS / command)
    try:
        if os.name == "nt":
            sys.exit(subprocess.call([program, *arguments]))
        os.execv(program, [program, *arguments])
    except FileNotFoundError:
        sys.exit(f"There is no command {command!r}. Try: python3 run.py ludograph {' '.join(sys.argv[1:])}")


if __name__ == "__main__":
    main()
