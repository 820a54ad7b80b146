"""Starts WebKit and Firefox. Run as a module, it installs whatever they lack, if it can."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver

from tests.support.services import apt_install

GECKODRIVER = Path.home() / ".cache" / "midnight" / "geckodriver"
DEBIAN = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "firefox-esr": "firefox-esr"}
GTK = {
    "settings.ini": "[Settings]\ngtk-enable-animations=false\n",
    # The toolbar would otherwise keep the window wider than a phone.
    "gtk.css": "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }",
}


def find(program):
    return shutil.which(program) or shutil.which(program, path=GECKODRIVER / "bin")


class WebKit:
    """WebKitGTK's MiniBrowser, on an X server of its own."""

    programs = ("WebKitWebDriver", "Xvfb")

    def __init__(self):
        with ExitStack() as running:
            folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
            (folder / "gtk-3.0").mkdir()
            for name, text in GTK.items():
                (folder / "gtk-3.0" / name).write_text(text)
            self.log, self.display = folder / "log", self._display(running)
            variables = {
                "DISPLAY": self.display,
                "XDG_CONFIG_HOME": str(folder),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk*/MiniBrowser")))
            options.add_argument("--automation")
            options.add_argument("--enable-write-console-messages-to-stdout=true")
            service = webdriver.WebKitGTKService(
                find("WebKitWebDriver"), log_output=str(self.log), env=os.environ | variables
            )
            self.driver = running.enter_context(webdriver.WebKitGTK(options, service))
            self.running = running.pop_all()

    def _display(self, running):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1200x24", "-nolisten", "tcp"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        running.enter_context(server)
        running.callback(server.terminate)
        return f":{int(server.stdout.readline())}"

    def resize(self, driver, width, height):
        self.toolbar = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_rect(0, 0, width, height + self.toolbar)

    def screenshot(self, driver, path, width, height):
        """From the X server, because WebDriver's own can hang."""
        driver.execute_script("return new Promise(drawn => setTimeout(drawn, 300))")
        page = (0, self.toolbar, width, self.toolbar + height)
        ImageGrab.grab(page, xdisplay=self.display).save(path)

    def quit(self):
        with self.running:
            return [line for line in self.log.read_text().splitlines() if "JS ERROR" in line]


class Firefox:
    """FIREFOX in the environment names another than Debian's."""

    programs = (os.environ.get("FIREFOX", "firefox-esr"), "geckodriver")

    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.binary_location, geckodriver = map(find, self.programs)
        options.add_argument("--headless")
        options.set_preference("ui.prefersReducedMotion", 1)
        options.enable_bidi = True
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))
        self.errors = []
        self.driver.script.add_javascript_error_handler(self.errors.append)

    def resize(self, driver, **size):
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)

    def screenshot(self, driver, path, **size):
        driver.save_screenshot(path)

    def quit(self):
        self.driver.quit()
        return self.errors


ENGINES = {"webkit": WebKit, "firefox": Firefox}


def install():
    """A failure is left for the tests to report."""
    apt_install([package for program, package in DEBIAN.items() if not find(program)])
    # Debian has no geckodriver.
    if not find("geckodriver") and find("micromamba"):
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", GECKODRIVER]
        subprocess.run([*create, "--channel", "conda-forge", "geckodriver"])


if __name__ == "__main__":
    install()
