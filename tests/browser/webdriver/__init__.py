"""WebKit and Firefox, driven through WebDriver behind the part of Playwright's API that we use.

Playwright drives only its own patched builds of them, and these are the ones that people install.
"""
