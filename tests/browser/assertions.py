"""Playwright's `expect`, for players and scenes, which also run in WebKit and Firefox."""

from playwright import sync_api

from tests.browser.webdriver.locators import Expectation, Locator


def expect(subject):
    return Expectation(subject) if isinstance(subject, Locator) else sync_api.expect(subject)
