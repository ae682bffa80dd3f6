"""Redraws the icons, the link preview and the README's screenshot: `python -m scripts.images`."""

import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import launch_chromium
from tests.support.servers import REPOSITORY, Site

IMAGES = REPOSITORY / "static" / "images"
POSITION = "/analysis?board=..1.....a0ef9..c&hand=7"

ICON = '<body style="margin:0;padding:14vw;background:#e6d0a8">{svg}'
PREVIEW = """
<body style="margin:0;display:flex;gap:64px;align-items:center;height:630px;padding:0 56px;
             background:#faf6ee;color:#26211b;font:38px/1.35 sans-serif">
<style>svg {{ flex:none;width:520px;height:520px }}</style>{svg}
<div><b style="font:bold 112px/1.4 Georgia,serif">Quarto</b><br>
Four in a line, but your opponent picks your piece.</div>
"""


def draw(browser, html, width, height, name):
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_content(f"<!doctype html>{html}")
    page.screenshot(path=IMAGES / name)


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        browser = launch_chromium(driver)
        for size in (192, 512):
            icon = ICON.format(svg=(IMAGES / "icon.svg").read_text())
            draw(browser, icon, size, size, f"icon-{size}.png")

        page = browser.new_page(viewport={"width": 1280, "height": 660}, reduced_motion="reduce")
        board = page.request.get(site.url + POSITION.replace("?", ".svg?")).text()
        draw(browser, PREVIEW.format(svg=board), 1200, 630, "preview.png")

        site.wait_for_engine()
        page.goto(f"{site.url}/analysis?moves=1+c1+a+a3+0+b3+e+c3+f+d3+9+a4+c+d4+7")
        expect(page.locator(".badge").first).to_be_visible()
        page.screenshot(path=REPOSITORY / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
