"""A desktop of its own, on which the Orca screen reader listens to a browser."""

import os
import re
import signal
import subprocess
import time
from contextlib import ExitStack, suppress

from .programs import ORCA_ADVICE, find_chromium, find_orca
from .servers import eventually

_SPOKEN = re.compile(r"(?s)SPEECH OUTPUT: '(.*?)'\s*(?:voice=\w+\s*)?\[?\{")
_FILES = {
    # Speech goes nowhere, and the log is written as it happens.
    ".config/speech-dispatcher/speechd.conf": 'AudioOutputMethod "libao"\n',
    ".libao": "default_driver=null\n",
    ".local/share/orca/orca-customizations.py": (
        "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
    ),
    ".local/share/orca/user-settings.conf": (
        '{"general": {"enableKeyEcho": false, "sayAllOnLoad": false, "pageSummaryOnLoad": false},'
        ' "profiles": {"default": {"profile": ["Default", "default"]}},'
        ' "pronunciations": {}, "keybindings": {}}'
    ),
    # The real one mounts a folder, which would stay mounted once the desktop is killed.
    "dbus-1/services/org.freedesktop.portal.Documents.service": (
        "[D-BUS Service]\nName=org.freedesktop.portal.Documents\nExec=/bin/false\n"
    ),
}


class Desktop:
    def __init__(self, home):
        self.home, self.log, self._read_to = home, home / "orca.log", 0
        self._started = ExitStack()
        self.environ = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        self.environ |= {"XDG_RUNTIME_DIR": str(home), "ACCESSIBILITY_ENABLED": "1"}

    def __enter__(self):
        orca = find_orca()
        assert orca, ORCA_ADVICE
        for name, text in _FILES.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text)
        with self._started:
            screen = self._start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24")
            self.environ["DISPLAY"] = f":{screen.readline().strip()}"
            bus = self._start("dbus-daemon", "--session", "--nofork", "--print-address")
            self.environ["DBUS_SESSION_BUS_ADDRESS"] = bus.readline().strip()
            self._start("openbox")
            self._start("speech-dispatcher", "--run-single", "--timeout", "0")
            self._start("/usr/bin/python3", orca, "--disable", "braille", "--debug-file", self.log)
            self.hear("Screen reader on")
            self._started = self._started.pop_all()
        return self

    def __exit__(self, *_):
        self._started.close()

    def _start(self, *command):
        """Returns the program's output."""
        process = subprocess.Popen(
            command,
            env=self.environ,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self._started.callback(_kill, process)
        return process.stdout

    def browser(self, playwright):
        return playwright.chromium.launch(
            executable_path=find_chromium(playwright, whole=True),
            headless=False,
            env=self.environ,
            args=["--disable-gpu", "--force-renderer-accessibility"],
        )

    def press(self, *keys):
        subprocess.run(["xdotool", "key", "--delay", "150", *keys], env=self.environ, check=True)

    def type(self, text):
        subprocess.run(["xdotool", "type", "--delay", "60", text], env=self.environ, check=True)

    def hear(self, pattern=""):
        """All that was said since the last call, once it matches and Orca has fallen silent."""
        with suppress(AssertionError):
            eventually(lambda: re.search(pattern, " ".join(self._said()[self._read_to :])))
        said = None
        while said != (said := self._said()):
            time.sleep(0.8)
        new, self._read_to = " ".join(said[self._read_to :]), len(said)
        assert re.search(pattern, new), f"{pattern!r} was not in {new!r}"
        return new

    def _said(self):
        text = self.log.read_text(errors="replace") if self.log.exists() else ""
        return [" ".join(line.split()) for line in _SPOKEN.findall(text)]


def _kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    process.stdout.close()
