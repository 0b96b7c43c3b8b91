"""Installs a plug-in in a folder of its own, and runs Python and Tussle with it."""

import shutil
import subprocess
import sys

from tests.serving import private_env


def python(*arguments, path, cwd):
    env = private_env(cwd) | {"PYTHONPATH": str(path), "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def tussle(*arguments, **where):
    return python("-m", "tussle.adapters.cli", *arguments, **where)


def install(package, folder):
    """Gives where it is installed. The copy that it was built from is `source`, beside that."""
    shutil.copytree(package, folder / "source")
    flags = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    ran = python("-m", "pip", "install", *flags, "--target", "site", "./source", path="", cwd=folder)
    assert ran.returncode == 0, ran.stderr
    return folder / "site"


def run_its_own_tests(site):
    return python("-m", "pytest", "-q", "-W", "error:Never legal", "source", path=site, cwd=site.parent)
