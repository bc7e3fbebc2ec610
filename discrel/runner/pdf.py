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
# With these, the browser asks the network for nothing of its own accord.
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
FOOTER = '<div style="font-size: 8px; width: 100%; text-align: center"><span class="pageNumber"></span></div>'
NO_BROWSER = (
    "A PDF needs the browser extra and Chromium: install 'discrel[browser]', then run `playwright install "
    "chromium`."
)
_MARGIN = "20mm"
_FOR_THE_SCREEN = ".//details | .//a[@class='headerlink'] | .//*[contains(@class, 'toctree-wrapper')]"


def require_browser() -> None:
    """Refuse to go on without the extra that prints."""
    if not find_spec("playwright"):
        raise DiscrelError(NO_BROWSER)


def print_pages(site: Path, pages: Sequence[str], target: Path) -> None:
    """Print pages of a built book, named as in its table of contents, as one PDF.

    A link to any other page becomes plain text.
    """
    book = _empty_book(site)
    with draft_folder(target.parent) as draft:
        joined = draft.resolve() / "book.html"
        for page in pages:
            article = _article(site, page)
            _relink(article, page, pages, joined.as_uri())
            book.body.append(article)
        joined.write_bytes(html.tostring(book, doctype="<!DOCTYPE html>"))
        _print(joined, draft / "book.pdf")
        (draft / "book.pdf").replace(target)


def _empty_book(site: Path) -> html.HtmlElement:
    """Return the first page with its styles and its formulas' script, and nothing in its body."""
    book = html.parse(site / "index.html").getroot()
    for script in book.xpath("//script[not(contains(@src, 'mathjax'))]"):
        script.drop_tree()
    book.head.insert(0, html.Element("base", href=f"{site.resolve().as_uri()}/"))
    book.find(".//title").text = TITLE
    book.set("data-theme", "light")
    book.body.clear()
    book.body.set("class", "bd-content printed")
    return book


def _article(site: Path, page: str) -> html.HtmlElement:
    """Return a page's text, ready to be joined with that of others."""
    (article,) = html.parse(site / f"{page}.html").xpath("//article")
    # Paper cannot be unfolded, so the folded numbers are printed, and the code is not.
    for numbers in article.xpath(".//details/div[contains(@class, 'cell_output')]"):
        numbers.getparent().addnext(numbers)
    for element in article.xpath(_FOR_THE_SCREEN):
        element.drop_tree()
    # Two pages may use the same id.
    for element in article.xpath(".//*[@id]"):
        element.set("id", f"{page}:{element.get('id')}")
    article.set("id", f"{page}:")
    for image in article.iter("img"):
        image.set("src", _from_the_root(page, image.get("src")))
    return article


def _relink(article: html.HtmlElement, page: str, pages: Sequence[str], joined_address: str) -> None:
    """Point each link within the book at its place among the joined pages, or make it plain text."""
    for link in article.xpath(".//a[@href]"):
        address = urlsplit(link.get("href"))
        if address.scheme:
            continue
        linked_page = _from_the_root(page, address.path).removesuffix(".html") if address.path else page
        if linked_page in pages:
            link.set("href", f"{joined_address}#{linked_page}:{address.fragment}")
        else:
            link.drop_tag()


def _from_the_root(page: str, relative_path: str) -> str:
    return normpath(join(dirname(page), relative_path))


def _print(page: Path, target: Path) -> None:
    # Playwright is an extra.
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        except Error as error:
            raise DiscrelError(NO_BROWSER) from error
        tab = browser.new_context(offline=True).new_page()
        tab.goto(page.as_uri())
        # This waits until the formulas are set.
        tab.evaluate("window.MathJax?.startup?.promise")
        tab.pdf(
            path=target,
            format="A4",
            margin={"top": _MARGIN, "bottom": _MARGIN, "left": _MARGIN, "right": _MARGIN},
            print_background=True,
            outline=True,
            tagged=True,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template=FOOTER,
        )
