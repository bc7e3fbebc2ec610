"""The main line of the built book as one PDF, printed by a browser."""

import shutil
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from posixpath import dirname, join, normpath
from urllib.parse import urlsplit

from lxml import html

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError

TITLE = "discrel: can connectives teach a classifier implicit relations?"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
FOOTER = '<div style="font-size: 8px; width: 100%; text-align: center"><span class="pageNumber"></span></div>'
NO_BROWSER = (
    "A PDF needs the browser extra and Chromium: install 'discrel[browser]', then run `playwright install "
    "chromium`."
)


def require_browser() -> None:
    if not find_spec("playwright"):
        raise DiscrelError(NO_BROWSER)


def print_pages(site: Path, pages: Sequence[str], target: Path) -> None:
    """`pages` are named as in the table of contents. A link to any other page becomes plain text."""
    from playwright.sync_api import Error, sync_playwright

    book = html.parse(site / "index.html").getroot()
    for script in book.xpath("//script[not(contains(@src, 'mathjax'))]"):
        script.drop_tree()
    book.head.insert(0, html.Element("base", href=f"{site.resolve().as_uri()}/"))
    book.find(".//title").text = TITLE
    book.set("data-theme", "light")
    book.body.clear()
    book.body.set("class", "bd-content printed")
    with draft_folder(target.parent) as draft, sync_playwright() as driver:
        joined = draft.resolve() / "book.html"
        book.body.extend(_article(site, page, pages, joined.as_uri()) for page in pages)
        joined.write_bytes(html.tostring(book, doctype="<!DOCTYPE html>"))
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        except Error as error:
            raise DiscrelError(NO_BROWSER) from error
        tab = browser.new_context(offline=True).new_page()
        tab.goto(joined.as_uri())
        tab.evaluate("window.MathJax?.startup?.promise")
        margins = dict.fromkeys(["top", "bottom", "left", "right"], "20mm")
        footer = {
            "display_header_footer": True,
            "header_template": "<span></span>",
            "footer_template": FOOTER,
        }
        settings: dict = {"format": "A4", "margin": margins, "outline": True, "tagged": True, **footer}
        tab.pdf(path=draft / "book.pdf", print_background=True, **settings)
        (draft / "book.pdf").replace(target)


def _article(site: Path, page: str, pages: Sequence[str], address: str) -> html.HtmlElement:
    (article,) = html.parse(site / f"{page}.html").xpath("//article")
    # Paper cannot be unfolded, so the folded numbers are printed, and the code is not.
    for numbers in article.xpath(".//details/div[contains(@class, 'cell_output')]"):
        numbers.getparent().addnext(numbers)
    for folded in article.xpath(
        ".//details | .//a[@class='headerlink'] | .//*[contains(@class, 'toctree-wrapper')]"
    ):
        folded.drop_tree()
    for element in article.xpath(".//*[@id]"):
        element.set("id", f"{page}:{element.get('id')}")
    article.set("id", f"{page}:")
    for image in article.iter("img"):
        image.set("src", normpath(join(dirname(page), image.get("src"))))
    for link in article.xpath(".//a[@href]"):
        if not (to := urlsplit(link.get("href"))).scheme:
            other = normpath(join(dirname(page), to.path)).removesuffix(".html") if to.path else page
            if other in pages:
                link.set("href", f"{address}#{other}:{to.fragment}")
            else:
                link.drop_tag()
    return article
