"""Saves the site's bitmaps from pictures.html. Needs chromium and pngquant on PATH."""

import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
ART = HERE.parents[1] / "midnight/static/art"

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto((HERE / "pictures.html").as_uri())
    for picture in page.locator("body > div").all():
        file = ART / str(picture.get_attribute("id"))
        if file.suffix == ".jpg":
            picture.screenshot(path=file, quality=76)
        else:
            picture.screenshot(path=file, omit_background=True)
            squeeze = ["pngquant", "--force", "--strip", "--nofs", "--ext", ".png", "64", str(file)]
            subprocess.run(squeeze, check=True)
