"""One window of QtWebEngine, run by a Python that has PyQt5, and so not imported by the tests.

Each line of its input is a request in JSON, and is answered by a line of its output.
"""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, Qt, QTimer, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import (
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineSettings,
    QWebEngineView,
)
from PyQt5.QtWidgets import QApplication

KEYS = {
    "ArrowUp": Qt.Key_Up,
    "ArrowDown": Qt.Key_Down,
    "ArrowLeft": Qt.Key_Left,
    "ArrowRight": Qt.Key_Right,
    "Enter": Qt.Key_Return,
}
MILLISECONDS_TO_PAINT = 300
errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):  # noqa: N802
        if level == self.ErrorMessageLevel:
            errors.append(f"{message} ({source}:{line})")


class Window(QWebEngineView):
    def on_open(self, url):
        def loaded(succeeded):
            self.loadFinished.disconnect(loaded)
            self.activateWindow()
            self.setFocus()
            answer(succeeded)

        self.loadFinished.connect(loaded)
        self.load(QUrl(url))

    def on_resize(self, width, height):
        self.setFixedSize(width, height)
        self.show()
        answer(None)

    def on_evaluate(self, script):
        self.page().runJavaScript(script, answer)

    def on_press(self, key):
        QTest.keyClick(self.focusProxy(), KEYS.get(key, key))
        answer(None)

    def on_screenshot(self, path):
        QTimer.singleShot(MILLISECONDS_TO_PAINT, lambda: answer(self.grab().save(path)))

    def on_errors(self):
        answer(errors)


def answer(value):
    sys.stdout.write(json.dumps(value) + "\n")
    sys.stdout.flush()


def main():
    # The sandbox cannot start as root, and the only pages are those of the test's own server.
    app = QApplication(["television", "--no-sandbox", "--no-proxy-server", "--disable-gpu"])
    # A profile with no name keeps nothing on disk.
    profile, window = QWebEngineProfile(app), Window()
    window.setPage(Page(profile, window))
    # Chromium's own default, so that words take as much room as they do there.
    window.settings().setFontFamily(QWebEngineSettings.SerifFont, "Times New Roman")

    def obey():
        line = sys.stdin.readline()
        if line:
            name, *arguments = json.loads(line)
            getattr(window, f"on_{name}")(*arguments)
        else:
            app.quit()

    requests = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
    requests.activated.connect(obey)
    app.exec_()


if __name__ == "__main__":
    main()
