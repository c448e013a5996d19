#!/usr/bin/env python3
"""Puts an agent into a Doom deathmatch. It installs what it needs under target/doom. Try --help."""

import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

from deathmatch.options import parse

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
HOME = ROOT / "target" / "doom"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = HOME / "installed"
SOURCES = ("src/**/*.rs", "grammar/*", "agents/std/*", "bindings/python/src/*", "bindings/python/thymos/*.py")


def is_current() -> bool:
    sources = [HERE / "requirements.txt", *(path for pattern in SOURCES for path in ROOT.glob(pattern))]
    return INSTALLED.exists() and all(path.stat().st_mtime <= INSTALLED.stat().st_mtime for path in sources)


def install() -> None:
    if not shutil.which("cargo"):
        sys.exit("error: building Thymos needs Rust, which https://rustup.rs installs")
    print(f"Installing ViZDoom and building Thymos in {HOME}. It takes a few minutes, once.", file=sys.stderr)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The engine takes nearly all of a match's time, so the build that is quickest to make will do.
    unoptimised = {**os.environ, "MATURIN_PEP517_ARGS": "--profile dev"}
    if subprocess.call([*pip, "--requirement", str(HERE / "requirements.txt"), str(ROOT)], env=unoptimised):
        sys.exit("error: the installation failed, as told above")
    INSTALLED.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("error: this needs Python 3.11 or later")
    options = parse()
    if Path(sys.prefix) == HOME or all(map(find_spec, ["thymos", "vizdoom", "PIL", "scipy"])):
        from deathmatch import command

        return command.main(options)
    if not is_current():
        install()
    arguments = [str(PYTHON), __file__, *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, arguments)
    return subprocess.call(arguments)


if __name__ == "__main__":
    sys.exit(main())
