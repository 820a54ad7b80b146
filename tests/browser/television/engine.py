"""Debian's QtWebEngine, which is Chromium 87. Run as a module, it installs that if it can.

TELEVISION_PYTHON in the environment names another Python with PyQtWebEngine, for another version.
"""

import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from tests.support.services import apt_install, eventually

PYTHON = os.environ.get("TELEVISION_PYTHON", "/usr/bin/python3")
DEBIAN = ("python3-pyqt5.qtwebengine", "xvfb", "xauth")
PATIENCE = 60
_BROWSER = Path(__file__).with_name("qt_browser.py")
_HAS_QT = "import importlib.util as u, sys; sys.exit(not u.find_spec('PyQt5.QtWebEngineWidgets'))"
_IS_SETTLED = """() => {
    const table = document.getElementById("table");
    return document.readyState === "complete" && (!table || table.dataset.connection === "live")
        && !document.querySelector(".moment, .news, .recap.awaited");
}"""
# Chromium 69 has no setting for reduced motion, so this does what that would.
_STOP_ANIMATIONS = """() => {
    const sheet = document.styleSheets[0];
    sheet.insertRule("*, ::before, ::after { animation: none !important }", sheet.cssRules.length);
}"""
_COUNT_FRAMES = """() => {
    window.framesDrawn = 0;
    const count = () => ++window.framesDrawn < 5 && requestAnimationFrame(count);
    requestAnimationFrame(count);
}"""
_AWAIT_A_KEY = """() => {
    window.awaitsAKey = true;
    addEventListener("keyup", () => (window.awaitsAKey = false), {once: true});
}"""


def is_installed():
    if not all(map(shutil.which, (PYTHON, "xvfb-run", "xauth"))):
        return False
    return subprocess.run([PYTHON, "-c", _HAS_QT], capture_output=True).returncode == 0


class Television:
    """One page at a test's server. Its methods are named as Playwright's are."""

    def __init__(self, server, width=1280, height=720):
        self.base_url = server.url
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        # Older xvfb-run scripts join the two streams, so the log is split off inside it.
        browser = ["sh", "-c", 'exec "$0" -I "$1" 2>"$2"', PYTHON, _BROWSER, self._log]
        self._process = subprocess.Popen(
            ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24", *browser],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"XDG_RUNTIME_DIR": self._folder.name},
            text=True,
            start_new_session=True,
        )
        self._ask("resize", width, height)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with self._folder, self._process:
            self._process.stdin.close()
            try:
                self._process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                os.killpg(self._process.pid, signal.SIGKILL)

    def goto(self, path):
        assert self._ask("open", urljoin(self.base_url, path)), f"{path} did not load"

    def set_viewport_size(self, size):
        self._ask("resize", size["width"], size["height"])
        self.until("(size) => innerWidth === size.width && innerHeight === size.height", size)
        self._draw()

    def evaluate(self, function, argument=None):
        """Calls a function, which must be written for Chromium 68 and may not give a promise."""
        outcome = self._outcome(function, argument)
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def until(self, function, argument=None):
        """Waits for the function to give something true, if need be across a navigation."""
        eventually(lambda: self._outcome(function, argument).get("value"))

    def sees(self, text):
        """Waits for the text to be on the page, where the log for screen readers does not count."""
        self.until(
            """(text) => (document.getElementById("layout") || document.body).innerText
                .replace(/\\s+/g, " ").toLowerCase().includes(text.toLowerCase())""",
            text,
        )

    def settle(self):
        """Waits until the page is live and its moments are over, and stops its animations."""
        self.until(_IS_SETTLED)
        self.evaluate(_STOP_ANIMATIONS)

    def press(self, *keys):
        """Each is an arrow such as "ArrowUp", "Enter", or one character."""
        for key in keys:
            self.evaluate(_AWAIT_A_KEY)
            self._ask("press", key)
            # Keys and scripts reach the page by different ways, so a script could overtake it.
            self.until("() => !window.awaitsAKey")

    def screenshot(self, path):
        self._draw()
        assert self._ask("screenshot", str(path)), f"{path} was not written"

    @property
    def errors(self):
        """Every console error so far."""
        return self._ask("errors")

    def _draw(self):
        """On a busy machine the window is several frames behind the page."""
        self.evaluate(_COUNT_FRAMES)
        self.until("() => window.framesDrawn >= 5")

    def _outcome(self, function, argument):
        script = f"""(() => {{
            try {{ return JSON.stringify({{value: ({function})({json.dumps(argument)})}}); }}
            catch (error) {{ return JSON.stringify({{error: String(error)}}); }}
        }})()"""
        answer = self._ask("evaluate", script)
        return json.loads(answer) if answer else {"error": "The script did not run."}

    def _ask(self, *request):
        self._process.stdin.write(json.dumps(request) + "\n")
        self._process.stdin.flush()
        has_answered = select.select([self._process.stdout], [], [], PATIENCE)[0]
        line = has_answered and self._process.stdout.readline()
        assert line, f"QtWebEngine did not answer {request}:\n{self._log.read_text()}"
        return json.loads(line)


if __name__ == "__main__" and not is_installed():
    apt_install(DEBIAN)
