"""A browser's windows. WebDriver speaks to one at a time, so a page switches to its own."""

from urllib.parse import urljoin

from tests.browser.webdriver.locators import Keyboard, Locator


class Context:
    """One run of a browser, with cookies of its own."""

    def __init__(self, engine, base_url, viewport):
        self.engine, self.base_url, self.viewport = engine, base_url, viewport
        self.pages, self.front, self.listeners = [], None, []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def new_page(self):
        if self.pages:
            self.pages[0].driver.switch_to.new_window("window")
        self.front = Page(self, self.engine.driver.current_window_handle)
        self.pages.append(self.front)
        self.front.set_viewport_size(self.viewport)
        return self.front

    def cookies(self):
        return self.pages[0].driver.get_cookies()

    def close(self):
        """The scripts' errors are told only now, because WebKit has them only in its log."""
        for error in self.engine.quit():
            for listener in self.listeners[:1]:
                listener(error)


class Page(Locator):
    def __init__(self, context, handle):
        super().__init__(self)
        self.context, self.handle, self.keyboard = context, handle, Keyboard(self)

    @property
    def driver(self):
        driver = self.context.engine.driver
        if self.context.front is not self:
            driver.switch_to.window(self.handle)
            self.context.front = self
        return driver

    @property
    def url(self):
        return self.driver.current_url

    def on(self, event, listener):
        if event == "pageerror":
            self.context.listeners.append(listener)

    def goto(self, address):
        self.driver.get(urljoin(self.context.base_url, address))

    def reload(self):
        self.driver.refresh()

    def evaluate(self, source):
        script = f"const it = ({source}); return typeof it === 'function' ? it() : it;"
        return self.driver.execute_script(script)

    def set_viewport_size(self, size):
        self.context.engine.resize(self.driver, **size)
        self.viewport_size = size
        self.until("() => innerWidth === {width} && innerHeight === {height}".format(**size))

    def screenshot(self, path):
        self.context.engine.screenshot(self.driver, path, **self.viewport_size)

    def close(self):
        self.driver.close()
        self.context.pages.remove(self)
        self.context.pages[0].set_viewport_size(self.context.pages[0].viewport_size)
