"""Run Rank and File from a clone, setting up what it needs in `.venv` the first time.

python run.py [COMMAND ...]    the product
python run.py test [ARGS ...]  the linters, the type checker and the tests
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")


def tool(name: str, *arguments: str) -> None:
    """Run one of the environment's programs in the project's folder, and stop if it fails."""
    if status := subprocess.call([TOOLS / name, *arguments], cwd=ROOT):
        sys.exit(status)


def install(extra: str = "") -> None:
    """Install the project, unless that has been done since it was moved or `pyproject.toml` changed."""
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    receipt = VENV / f"installed{extra}"
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Setting up in .venv; this happens once.", file=sys.stderr)
    if not any(TOOLS.glob("pip*")):  # pip comes last, so a set-up that stopped half-way is done again
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    tool("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}")
    receipt.write_bytes(wanted)


def get_chromium() -> None:
    """The browser tests use the system's Chromium. Without one, get it from the system's packages or Playwright."""
    if shutil.which("chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.check_call(["apt-get", "update", "-qq"])
        packages = ["chromium", "fonts-liberation"]  # the layout tests need a text font of ordinary width
        subprocess.check_call(["apt-get", "install", "-qq", "--yes", "--no-install-recommends", *packages])
    else:
        tool("playwright", "install", "chromium")


def test(arguments: list[str]) -> None:
    install("[dev]")
    get_chromium()
    tool("ruff", "check")
    tool("ruff", "format", "--check")
    tool("mypy")
    tool("lint-imports")
    tool("pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments)


def product(arguments: list[str]) -> None:
    install()
    with subprocess.Popen([TOOLS / "rankandfile", *arguments]) as running:
        try:
            sys.exit(running.wait())
        except KeyboardInterrupt:
            sys.exit(running.wait())  # it had the same Ctrl+C, and is closing down


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rank and File needs Python 3.11 or newer.")
    if sys.argv[1:2] == ["test"]:
        test(sys.argv[2:])
    else:
        product(sys.argv[1:])
