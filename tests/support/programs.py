"""Finds the programs that the tests need. Run as a module, it installs the missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT_USER = hasattr(os, "geteuid") and os.geteuid() == 0

CHROMIUM_ADVICE = (
    "The browser tests need Chromium. Put `chromium` on PATH (Debian: `sudo apt-get install"
    " chromium`), or run `.venv/bin/playwright install --with-deps chromium`."
)
POSTGRES_ADVICE = (
    "The PostgreSQL tests need its server programs (Debian: `sudo apt-get install postgresql`;"
    " macOS: `brew install postgresql`)."
)
PGBOUNCER_ADVICE = (
    "The pooler tests need PgBouncer (Debian: `sudo apt-get install pgbouncer`;"
    " macOS: `brew install pgbouncer`)."
)

_INSTALLERS = {
    "apt-get": (["apt-get", "update"], ["apt-get", "install", "-y"], "postgresql"),
    "dnf": (None, ["dnf", "install", "-y"], "postgresql-server"),
    "pacman": (None, ["pacman", "-S", "--noconfirm"], "postgresql"),
}


def find_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    candidates = [*map(shutil.which, names), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch_chromium(playwright):
    path = find_chromium(playwright)
    if path is None:
        raise RuntimeError(CHROMIUM_ADVICE)
    return playwright.chromium.launch(
        executable_path=path, args=["--disable-gpu", "--disable-quic"]
    )


def find_postgres():
    """The folder that holds initdb and pg_ctl."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and found.parent


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def _install_from_system(program):
    manager = next(filter(shutil.which, _INSTALLERS), None)
    if manager is None or not (ROOT_USER or shutil.which("sudo")):
        return
    refresh, install, postgres = _INSTALLERS[manager]
    sudo = [] if ROOT_USER else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    print(f"Installing {program} with {manager}.", flush=True)
    for command in filter(
        None, [refresh, [*install, postgres if program == "postgres" else program]]
    ):
        subprocess.run([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command], check=False)


def main():
    with sync_playwright() as playwright:
        if not find_chromium(playwright) and ROOT_USER:
            _install_from_system("chromium")  # brings its libraries, which the download does not
        if not find_chromium(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not find_chromium(playwright) and not ROOT_USER:
            _install_from_system("chromium")
        if not find_chromium(playwright):
            sys.exit(CHROMIUM_ADVICE)
    if not find_postgres():
        _install_from_system("postgres")
    if not find_pgbouncer():
        _install_from_system("pgbouncer")


if __name__ == "__main__":
    main()
